"""A table as a generator's requests, and its replies as cells, for the commands and the page."""

import html
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.exports.cells import is_html, unescaped
from phrasemill_core.exports.grouping import group_lines
from phrasemill_core.exports.products import ProductReader
from phrasemill_core.exports.reading import ReadRow, read_products
from phrasemill_core.exports.shape import Shape
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import MAX_VALUE_CHARS
from phrasemill_core.records import Record, type_key
from phrasemill_core.tables import NOTATION_COLUMN, SPREADSHEET_ERRORS, Row, Table, open_table
from phrasemill_core.tables.grids import Note
from phrasemill_core.text_files import file_error


class Catalogue:
    """How one generator reads a table. `note` is told of each guess and each row left out."""

    def __init__(self, model: pb.Model, has_template: bool, note: Note) -> None:
        self._types = [record_type.name for record_type in model.record_types]
        self._note = note
        settings = json.loads(model.export_settings or "{}")
        self.is_export, self.shape = bool(settings), Shape.from_settings(settings)
        self._too_little = frozenset(() if has_template else map(type_key, self.shape.too_little))
        # No news: a title leaves most of a product out, and a shop seldom says what one lacks.
        self._optional = {
            type_key(each.name)
            for each in model.record_types
            if has_template or each.kind == "flag" or each.name == self.shape.pronoun
        }

    @contextmanager
    def opened(self, source: Path, encoding: str) -> Iterator[Table]:
        """Refuses a table that is not for this generator."""
        types, name = self._types, self.shape.name
        expected = [*types, *self.shape.seen, NOTATION_COLUMN]
        with open_table(source, expected, encoding, self._note) as table:
            if table.find_column([*types, NOTATION_COLUMN]) is None:
                raise file_error(
                    source,
                    f"no column is one that the model knows ({', '.join(types)}) or is called "
                    f"{NOTATION_COLUMN}. The columns are: {table.column_list()}",
                )
            if name and table.find_column([name, NOTATION_COLUMN]) is None:
                raise file_error(
                    source,
                    f"no column is called {name}, which names a product for this model. "
                    f"The columns are: {table.column_list()}",
                )
            yield table

    def reading(self, table: Table, keeps_cells: bool) -> tuple[Table, ReadRow]:
        """The table, and what gives each row's records: None for a row that gets no text."""
        if not self.is_export:
            return table, partial(_row_records, set(map(type_key, self._types)))
        table, read = read_products(table, self.shape, self._types, keeps_cells)
        return table, lambda row: self._if_enough(read(row), row)

    def products(self, columns: list[str], rows: list[Row]) -> list[list[Row]]:
        """Each product's rows, with the one that takes its text first."""
        if not self.shape.ties_rows:
            return [[row] for row in rows]
        lines = list(map(ProductReader(self.shape, columns, self._types).line, rows))
        row_of = dict(zip(map(id, lines), rows, strict=True))
        return [[row_of[id(line)] for line in group] for group in group_lines(lines, self.shape)]

    def product_reader(self, columns: list[str]) -> Callable[[list[Row]], list[Record] | None]:
        """As `reading`, for any of `products` at any time."""
        if not self.is_export:
            known = set(map(type_key, self._types))
            return lambda rows: _row_records(known, rows[0])
        reader = ProductReader(self.shape, columns, self._types)
        return lambda rows: self._if_enough(reader.records(list(map(reader.line, rows))), rows[0])

    def is_news(self, omission: pb.Omission) -> bool:
        is_unplaced = omission.reason == pb.Omission.REASON_NOT_IN_TEMPLATE
        return omission.reason != pb.Omission.REASON_SKIPPED and not (
            is_unplaced and type_key(omission.record.type) in self._optional
        )

    def _if_enough(self, records: list[Record] | None, row: Row) -> list[Record] | None:
        if records and all(type_key(record.type) in self._too_little for record in records):
            names = " and ".join(
                dict.fromkeys(r.type for r in records if r.type != self.shape.pronoun)
            )
            self._note(f"row {row.number} gets no text: there is nothing to say but its {names}")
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


class TextColumn:
    """A column of a table's file, as the place for the texts."""

    def __init__(self, table: Table, column: str, holds_html: bool | None = None) -> None:
        self._table, self._column, self._is_told = table, column, holds_html

    def cell(self, text: str, is_html: bool) -> str:
        marked = text if is_html else html.escape(text, quote=False).replace("\n", "<br>\n")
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
