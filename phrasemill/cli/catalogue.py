"""`generate --input`: what a table's rows send, and how `--into` puts the texts back."""

import html
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path

from phrasemill.api import Api
from phrasemill.arguments import GenerateOptions
from phrasemill.cli import bulk
from phrasemill.cli.terminal import print_note
from phrasemill_core.errors import InvalidArgumentError, NotFoundError
from phrasemill_core.exports.cells import is_html, unescaped
from phrasemill_core.exports.reading import ReadRow, read_products
from phrasemill_core.exports.shape import Shape
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import MAX_VALUE_CHARS
from phrasemill_core.records import Record, type_key
from phrasemill_core.tables import NOTATION_COLUMN, SPREADSHEET_ERRORS, Row, Table, open_table
from phrasemill_core.text_files import file_error
from phrasemill_core.write_back import writing_into

_LISTED_ROWS = 10


@contextmanager
def describing(
    api: Api, options: GenerateOptions, source: Path, encoding: str, keeps_cells: bool
) -> Iterator[tuple[bulk.Job, Table]]:
    model = _generator(api, options["model"])
    types = [record_type.name for record_type in model.record_types]
    settings = json.loads(model.export_settings or "{}")
    shape = Shape.from_settings(settings)
    with open_table(source, [*types, *shape.seen, NOTATION_COLUMN], encoding, print_note) as table:
        if table.find_column([*types, NOTATION_COLUMN]) is None:
            raise file_error(
                source,
                f"no column is one that the model knows ({', '.join(types)}) or is called "
                f"{NOTATION_COLUMN}. The columns are: {table.column_list()}",
            )
        read: ReadRow = partial(_row_records, {type_key(name) for name in types})
        if settings:
            _check_name(table, shape, source)
            table, read = read_products(table, shape, types, keeps_cells)
            if shape.too_little and not options["template_id"]:
                read = partial(_if_enough, read, frozenset(map(type_key, shape.too_little)))
        summary = _OmissionSummary(model, bool(options["template_id"]))
        job = bulk.Job(
            read=read,
            answer=lambda rows: api.generate_batch(rows, **options),
            columns={
                "generated_text": lambda reply: reply.text,
                "omitted": lambda reply: [omission.record.type for omission in reply.omitted],
            },
            warn=summary.add if settings else partial(_report_omissions, set()),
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


def _check_name(table: Table, shape: Shape, source: Path) -> None:
    if shape.name and table.find_column([shape.name, NOTATION_COLUMN]) is None:
        raise file_error(
            source,
            f"no column is called {shape.name}, which names a product for this model. "
            f"The columns are: {table.column_list()}",
        )


def _if_enough(read: ReadRow, too_little: frozenset[str], row: Row) -> list[Record] | None:
    records = read(row)
    if records and all(type_key(record.type) in too_little for record in records):
        names = " and ".join(dict.fromkeys(record.type for record in records))
        print_note(f"row {row.number} gets no text: there is nothing to say but its {names}")
        return None
    return records


def _row_records(known_keys: set[str], row: Row) -> list[Record]:
    records = []
    for name, value in row.records():
        if type_key(name) not in known_keys:
            # A column that will not be said, such as long notes, must not fail its row.
            value = value[:MAX_VALUE_CHARS]
        elif value in SPREADSHEET_ERRORS:
            raise InvalidArgumentError(f"{name} holds the spreadsheet error {value}", "BAD_ROW")
        records.append(Record(name, unescaped(value)))
    return records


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

    def __init__(self, model: pb.Model, has_template: bool) -> None:
        # No news: a title leaves most of a product out, and a shop seldom says what one lacks.
        self._optional = {
            type_key(each.name)
            for each in model.record_types
            if has_template or each.kind == "flag"
        }
        self._messages: dict[tuple[str, int], str] = {}
        self._rows: dict[tuple[str, int], list[int]] = {}

    def add(self, row: Row, reply: pb.GenerateResponse) -> None:
        for omission in reply.omitted:
            name, reason = key = omission.record.type, omission.reason
            is_unplaced = reason == pb.Omission.REASON_NOT_IN_TEMPLATE
            if reason == pb.Omission.REASON_SKIPPED or (
                is_unplaced and type_key(name) in self._optional
            ):
                continue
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


class Into:
    """A column of a table's file, as the place for the texts."""

    def __init__(self, table: Table, column: str, holds_html: bool | None) -> None:
        self._table, self._column, self._is_told = table, column, holds_html

    @contextmanager
    def writing(self, output: Path, force: bool) -> Iterator[bulk.Emit]:
        with writing_into(self._table, self._column, output, force=force) as put:
            if self._table.find_column([self._column]) is None:
                print_note(f"The table has no column {self._column}, so it is added.")

            def emit(row: Row, outcome: bulk.Outcome) -> None:
                if bulk.is_reply(outcome):
                    put(row.number, outcome.text if outcome.is_html else self._cell(outcome.text))

            yield emit

    def _cell(self, text: str) -> str:
        marked = html.escape(text, quote=False).replace("\n", "<br>\n")
        return marked if marked != text and self._holds_html else text

    @cached_property
    def _holds_html(self) -> bool:
        """Reads the file a second time, so it is asked only when a text depends on it."""
        if self._is_told is not None:
            return self._is_told
        if "html" in self._column.lower():
            return True
        origin, column = self._table.origin, self._table.find_column([self._column])
        if origin is None or column is None:
            return False
        with open_table(origin.path, self._table.columns, origin.encoding, lambda _: None) as table:
            cells = (dict(row.cells).get(column) for row in table.rows)
            return any(isinstance(cell, str) and is_html(cell) for cell in cells)
