"""`phrasemill generate`."""

from pathlib import Path
from typing import Annotated

import typer

from phrasemill.arguments import GenerateOptions
from phrasemill.cli import bulk
from phrasemill.cli.catalogue import describing, writing_texts
from phrasemill.cli.target import Target, with_target
from phrasemill.cli.terminal import print_json, print_note, print_result
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.notation import parse_records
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
    into: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN",
            help="Put each text in this column, and leave the rest of the file as it is.",
        ),
    ] = None,
    html: Annotated[
        bool | None,
        typer.Option(
            "--html/--no-html",
            help="Whether that column holds HTML. By default its name and cells tell.",
            show_default=False,
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Let --into change the input file itself.")
    ] = False,
    encoding: bulk.EncodingOption = "utf-8",
) -> None:
    """Describes records in prose.

    Examples:
      phrasemill generate 'name[Blue Spice], eatType[pub]'
      phrasemill generate --model shop --input catalogue.xlsx --output described.xlsx --seed 1
      phrasemill generate --model shop --input products.csv --into Description --output upload.csv
    """
    bulk.check_source(records, "RECORDS", source, output if into is None else None)
    _check_into(into, source, output, force, html, target.as_json)
    if source and alternatives and not target.as_json:
        raise InvalidArgumentError("with --input, --alternatives needs --json")
    options = GenerateOptions(
        model=target.model_name,
        template_id=template,
        seed=seed,
        max_chars=max_chars,
        num_alternatives=alternatives,
        text_only=not target.as_json,
    )
    with target.open("generator") as api:
        if source:
            bulk.collect_rarely()
            keeps_cells = bool(output) and not into
            with describing(api, options, source, encoding, keeps_cells) as (job, table):
                if into:
                    sink = writing_texts(table, into, html, output or source, force)
                    bulk.run_into(job, table, sink, output or source)
                else:
                    bulk.run_job(job, table, output, target.as_json)
            return
        reply = api.generate(parse_records(records or ""), **options)
    if target.as_json:
        print_json(to_json(reply))
        return
    for text in [reply.text, *(alternative.text for alternative in reply.alternatives)]:
        print_result(text)
    for omission in reply.omitted:
        print_note(f"omitted {omission.record.type}: {omission.message}")


def _check_into(
    into: str | None,
    source: Path | None,
    output: Path | None,
    force: bool,
    html: bool | None,
    as_json: bool,
) -> None:
    if into is None:
        problem = "--force, --html and --no-html need --into" if force or html is not None else ""
    elif not into.strip():
        problem = "--into needs the name of a column"
    elif not source:
        problem = "--into needs --input"
    elif as_json:
        problem = "--into writes texts, so it cannot go with --json"
    elif not output and not force:
        problem = f"--into needs --output FILE, or --force to change {source} itself"
    else:
        problem = ""
    if problem:
        raise InvalidArgumentError(problem, field="into")
