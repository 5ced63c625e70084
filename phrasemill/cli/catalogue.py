"""`generate --input`: what a table's rows send, and how `--into` puts the texts back."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from phrasemill.api import Api
from phrasemill.arguments import GenerateOptions
from phrasemill.catalogue import Catalogue, TextColumn
from phrasemill.cli import bulk
from phrasemill.cli.terminal import print_note
from phrasemill_core.errors import NotFoundError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.records import type_key
from phrasemill_core.tables import Row, Table
from phrasemill_core.write_back import writing_into

_LISTED_ROWS = 10


@contextmanager
def describing(
    api: Api, options: GenerateOptions, source: Path, encoding: str, keeps_cells: bool
) -> Iterator[tuple[bulk.Job, Table]]:
    model = _generator(api, options["model"])
    catalogue = Catalogue(model, bool(options["template_id"]), print_note)
    with catalogue.opened(source, encoding) as table:
        table, read = catalogue.reading(table, keeps_cells)
        summary = _OmissionSummary(catalogue)
        job = bulk.Job(
            read=read,
            answer=lambda rows: api.generate_batch(rows, **options),
            columns={
                "generated_text": lambda reply: reply.text,
                "omitted": lambda reply: [omission.record.type for omission in reply.omitted],
            },
            warn=summary.add if catalogue.is_export else partial(_report_omissions, set()),
        )
        try:
            yield job, table
        finally:
            summary.print()


def _generator(api: Api, name: str) -> pb.Model:
    generators = [m for m in api.list_models().models if m.kind == pb.Model.KIND_GENERATOR]
    for model in generators:
        if model.name == name or (model.is_default and not name):
            return model
    names = ", ".join(model.name for model in generators)
    raise NotFoundError(
        f"no generator is named {name!r}; there are: {names}"
        if names
        else "no generator is loaded",
        "UNKNOWN_MODEL",
        field="model",
    )


def _report_omissions(reported: set[tuple[str, int]], row: Row, reply: pb.GenerateResponse) -> None:
    """A value that cannot be said is its row's matter. Anything else is told once a column."""
    for omission in reply.omitted:
        name = omission.record.type
        key = (type_key(name), omission.reason)
        if omission.reason == pb.Omission.REASON_UNKNOWN_VALUE:
            print_note(f"omitted {name} in row {row.number}: {omission.message}")
        elif key not in reported and omission.reason != pb.Omission.REASON_SKIPPED:
            reported.add(key)
            print_note(f"omitted {name} from row {row.number} on: {omission.message}")


class _OmissionSummary:
    """A line for each column and reason, since a price with no currency has none in any row."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._is_news = catalogue.is_news
        self._messages: dict[tuple[str, int], str] = {}
        self._rows: dict[tuple[str, int], list[int]] = {}

    def add(self, row: Row, reply: pb.GenerateResponse) -> None:
        for omission in filter(self._is_news, reply.omitted):
            key = omission.record.type, omission.reason
            self._messages.setdefault(key, omission.message)
            rows = self._rows.setdefault(key, [])
            if row.number not in rows[-1:]:
                rows.append(row.number)

    def print(self) -> None:
        for key, rows in self._rows.items():
            listed = ", ".join(map(str, rows[:_LISTED_ROWS]))
            more = f" and {len(rows) - _LISTED_ROWS:,} more" if rows[_LISTED_ROWS:] else ""
            where = f"row{'s' * (len(rows) > 1)} {listed}{more}"
            print_note(f"omitted {key[0]} in {where}: {self._messages[key]}")


@contextmanager
def writing_texts(
    table: Table, column: str, holds_html: bool | None, output: Path, force: bool
) -> Iterator[bulk.Emit]:
    place = TextColumn(table, column, holds_html)
    with writing_into(table, column, output, force=force) as put:
        if table.find_column([column]) is None:
            print_note(f"The table has no column {column}, so it is added.")

        def emit(row: Row, outcome: bulk.Outcome) -> None:
            if bulk.is_reply(outcome):
                put(row.number, place.cell(outcome.text, outcome.is_html))

        yield emit
