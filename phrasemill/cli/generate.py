"""`phrasemill generate`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from phrasemill.api import Api
from phrasemill.arguments import GenerateOptions
from phrasemill.cli import bulk
from phrasemill.cli.target import Target, with_target
from phrasemill.cli.terminal import print_json, print_note, print_result
from phrasemill_core.errors import InvalidArgumentError, NotFoundError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import MAX_VALUE_CHARS
from phrasemill_core.notation import parse_records
from phrasemill_core.records import Record, type_key
from phrasemill_core.tables import NOTATION_COLUMN, SPREADSHEET_ERRORS, Row, open_table
from phrasemill_core.text_files import file_error
from phrasemill_handlers.outcomes import to_json


@with_target
def generate(
    target: Target,
    records: Annotated[
        str | None, typer.Argument(metavar="RECORDS", help="Records as 'type[value], type[value]'.")
    ] = None,
    template: Annotated[
        str, typer.Option(metavar="ID", help="Follow this template, by id or name.")
    ] = "",
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Pick among good wordings, repeatably.")
    ] = None,
    max_chars: Annotated[int | None, typer.Option(metavar="N", help="The longest text.")] = None,
    alternatives: Annotated[
        int, typer.Option(metavar="N", help="Also print up to N other wordings.")
    ] = 0,
    source: bulk.InputOption = None,
    output: bulk.OutputOption = None,
    encoding: bulk.EncodingOption = "utf-8",
) -> None:
    """Describes records in prose.

    Examples:
      phrasemill generate 'name[Blue Spice], eatType[pub]'
      phrasemill generate --model shop --input catalogue.xlsx --output described.xlsx --seed 1
    """
    bulk.check_source(records, "RECORDS", source, output)
    if source and alternatives and not target.as_json:
        raise InvalidArgumentError("with --input, --alternatives needs --json")
    options = GenerateOptions(
        model=target.model_name,
        template_id=template,
        seed=seed,
        max_chars=max_chars,
        num_alternatives=alternatives,
    )
    with target.open("generator") as api:
        if source:
            _generate_file(api, options, source, encoding, output, target.as_json)
            return
        reply = api.generate(parse_records(records or ""), **options)
    if target.as_json:
        print_json(to_json(reply))
        return
    for text in [reply.text, *(alternative.text for alternative in reply.alternatives)]:
        print_result(text)
    for omission in reply.omitted:
        print_note(f"omitted {omission.record.type}: {omission.message}")


def _generate_file(
    api: Api,
    options: GenerateOptions,
    source: Path,
    encoding: str,
    output: Path | None,
    as_json: bool,
) -> None:
    types = _record_types(api, options["model"])
    with open_table(source, [*types, NOTATION_COLUMN], encoding) as table:
        if table.find_column([*types, NOTATION_COLUMN]) is None:
            raise file_error(
                source,
                f"no column is one that the model knows ({', '.join(types)}) or is called "
                f"{NOTATION_COLUMN}. The columns are: {table.column_list()}",
            )
        job = bulk.Job(
            read=partial(_row_records, {type_key(name) for name in types}),
            answer=lambda rows: api.generate_batch(rows, **options),
            columns={
                "generated_text": lambda reply: reply.text,
                "omitted": lambda reply: [omission.record.type for omission in reply.omitted],
            },
            warn=partial(_report_omissions, set()),
        )
        bulk.run_job(job, table, output, as_json)


def _record_types(api: Api, name: str) -> list[str]:
    generators = [m for m in api.list_models().models if m.kind == pb.Model.KIND_GENERATOR]
    for model in generators:
        if model.name == name or (model.is_default and not name):
            return [record_type.name for record_type in model.record_types]
    names = ", ".join(model.name for model in generators)
    raise NotFoundError(
        f"no generator is named {name!r}; there are: {names}"
        if names
        else "no generator is loaded",
        "UNKNOWN_MODEL",
        field="model",
    )


def _row_records(known_keys: set[str], row: Row) -> list[Record]:
    records = []
    for name, value in row.records():
        if type_key(name) not in known_keys:
            # A column that will not be said, such as long notes, must not fail its row.
            value = value[:MAX_VALUE_CHARS]
        elif value in SPREADSHEET_ERRORS:
            raise InvalidArgumentError(f"{name} holds the spreadsheet error {value}", "BAD_ROW")
        records.append(Record(name, value))
    return records


def _report_omissions(reported: set[tuple[str, int]], row: Row, reply: pb.GenerateResponse) -> None:
    """A value that cannot be said is its row's matter. Anything else is told once a column."""
    for omission in reply.omitted:
        name = omission.record.type
        key = (type_key(name), omission.reason)
        if omission.reason == pb.Omission.REASON_UNKNOWN_VALUE:
            print_note(f"omitted {name} in row {row.number}: {omission.message}")
        elif key not in reported:
            reported.add(key)
            print_note(f"omitted {name} from row {row.number} on: {omission.message}")
