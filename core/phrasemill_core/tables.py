"""Rows from CSV, TSV, JSON, JSON Lines and xlsx, read one at a time and never retyped."""

import csv
import json
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.notation import parse_records
from phrasemill_core.records import Record, type_key
from phrasemill_core.text_files import decode_lines, file_error, open_bytes

NOTATION_COLUMN = "mr"
TEXT_COLUMNS = ("text", "ref")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
DELIMITED_SUFFIXES = (".csv", ".tsv")
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
TABLE_SUFFIXES = WORKBOOK_SUFFIXES + DELIMITED_SUFFIXES + JSON_SUFFIXES
SPREADSHEET_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!")

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_HEADER_SEARCH_ROWS = 50
_ZIP_SIGNATURE = b"PK\x03\x04"

# A row's cells, or what is wrong with it.
_Cells = list[str] | str


class JsonNumber(str):
    """A number as its file spells it."""


@dataclass(frozen=True, slots=True)
class Row:
    # As a spreadsheet counts: a title, the header and empty rows have numbers too.
    number: int
    # Column and value. Values from JSON keep their structure.
    cells: Sequence[tuple[str, object]] = ()
    problem: str = ""

    def fields(self) -> list[Record]:
        """The filled cells of named columns. Raises the row's problem, if it has one."""
        if self.problem:
            raise InvalidArgumentError(self.problem, "BAD_ROW")
        return [field for name, value in self.cells for field in _fields(name.strip(), value)]

    def records(self, skipped_keys: Collection[str] = TEXT_COLUMNS) -> list[Record]:
        records = []
        for field in self.fields():
            key = type_key(field.type)
            if key not in skipped_keys:
                records += parse_records(field.value) if key == NOTATION_COLUMN else [field]
        return records

    def values(self, column: str) -> list[str]:
        return [value for name, value in self.fields() if type_key(name) == type_key(column)]


@dataclass(frozen=True)
class Table:
    # Later rows of JSON may bring more columns.
    columns: list[str]
    rows: Iterator[Row]
    separator: str = ","

    def find_column(self, names: Iterable[str]) -> str | None:
        """The first of `names` that the table has, as the table spells it."""
        spellings = {type_key(column): column for column in self.columns}
        return next((spellings[key] for key in map(type_key, names) if key in spellings), None)

    def column_list(self) -> str:
        return ", ".join(column[:40] for column in self.columns[:40] if column)


@contextmanager
def open_table(path: Path, expected: Iterable[str], encoding: str = "utf-8") -> Iterator[Table]:
    """Opens a file, or standard input for `-`. Empty rows are left out.

    The header is the row that names most of the `expected` columns, which also settles the
    separator and a workbook's sheet.
    """
    keys = {type_key(name) for name in expected}
    suffix = path.suffix.lower()
    with open_bytes(path) as file:
        if suffix in WORKBOOK_SUFFIXES or file.peek(4).startswith(_ZIP_SIGNATURE):
            from phrasemill_core.workbooks import read_sheets

            table = _best_sheet(read_sheets(file, path), keys)
        else:
            table = _text_table(decode_lines(file, path, encoding), path, keys)
        if not table.columns:
            raise file_error(path, "there are no rows")
        if "\0" in "".join(table.columns):
            raise file_error(path, f"this is not {encoding} text. Try --encoding utf-16-le")
        yield table


def _fields(name: str, value: object) -> Iterator[Record]:
    if isinstance(value, str):
        if name and value.strip():
            yield Record(name, value.strip())
    elif isinstance(value, list):
        for item in value:
            yield from _fields(name, item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _fields(f"{name}.{key}", item)
    elif isinstance(value, bool):
        yield Record(name, str(value).lower())


def _text_table(lines: Iterator[str], path: Path, keys: set[str]) -> Table:
    head = list(islice(lines, _HEADER_SEARCH_ROWS))
    first = next((line.strip() for line in head if line.strip()), "")
    lines = chain(head, lines)
    suffix = path.suffix.lower()
    if suffix in JSON_SUFFIXES or (first.startswith(("{", "[")) and suffix not in TABLE_SUFFIXES):
        return _json_table(_json_rows(first, lines, path))
    ranks = {mark: _find_header(_split(iter(head), mark), keys)[0] for mark in _SEPARATORS}
    separator = max(_SEPARATORS, key=ranks.__getitem__)
    known_columns, width = ranks[separator]
    if not known_columns and _is_notation(first):
        numbered = ((number, line.strip()) for number, line in enumerate(lines, 1))
        rows = (Row(number, [(NOTATION_COLUMN, line)]) for number, line in numbered if line)
        return Table([NOTATION_COLUMN], rows)
    # In a lone column, a comma that nobody quoted belongs to the value.
    return _grid_table(_split(lines, separator if width > 1 else _NO_SEPARATOR), keys, separator)


def _is_notation(line: str) -> bool:
    try:
        return bool(parse_records(line))
    except InvalidArgumentError:
        return False


def _split(lines: Iterator[str], separator: str) -> Iterator[_Cells]:
    """Splits lines into cells. A stray quote spoils its own row and no other."""
    taken: list[str] = []
    unread: deque[str] = deque()

    def feed() -> Iterator[str]:
        while line := (unread.popleft() if unread else next(lines, "")):
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=separator, skipinitialspace=True, strict=True
            ):
                taken.clear()
                yield cells
            return
        except csv.Error as error:
            if separator in ("\t", _NO_SEPARATOR):
                # Such files are often written with no quoting at all.
                yield taken[0].removesuffix("\n").split(separator)
            else:
                yield f'a quoted cell is not closed properly ({error}); write " inside one as ""'
            unread.extendleft(reversed(taken[1:]))
            taken.clear()


def _find_header(head: Iterable[_Cells], keys: set[str]) -> tuple[tuple[int, int], int]:
    """The best row's rank (expected names, filled cells) and its index."""
    best, best_index = (0, 0), 0
    for index, cells in enumerate(head):
        if isinstance(cells, list):
            names = [type_key(cell) for cell in cells if cell.strip()]
            rank = (len(keys.intersection(names)), len(names))
            if rank > best:
                best, best_index = rank, index
    return best, best_index


def _best_sheet(sheets: Iterable[Iterator[list[str]]], keys: set[str]) -> Table:
    tables = [_grid_table(sheet, keys) for sheet in sheets] or [Table([], iter(()))]
    return max(tables, key=lambda t: (len(keys & set(map(type_key, t.columns))), bool(t.columns)))


def _grid_table(grid: Iterator[_Cells], keys: set[str], separator: str = ",") -> Table:
    head = list(islice(grid, _HEADER_SEARCH_ROWS))
    (_, width), index = _find_header(head, keys)
    if not width:
        return Table([], iter(()))
    columns = [cell.strip() for cell in head[index]]
    rows = enumerate(chain(head[index + 1 :], grid), index + 2)
    return Table(columns, _grid_rows(columns, rows), separator)


def _grid_rows(columns: list[str], grid: Iterable[tuple[int, _Cells]]) -> Iterator[Row]:
    width = len(columns)
    for number, cells in grid:
        if isinstance(cells, str):
            yield Row(number, problem=cells)
            continue
        stripped = [cell.strip() for cell in cells]
        # Joined files repeat their header.
        if not any(stripped) or (stripped == columns and width > 1):
            continue
        problem = ""
        if any(stripped[width:]):
            problem = (
                f"the row has {len(cells)} cells and the header {width}: "
                "name every column, and quote a value that holds the separator"
            )
        yield Row(number, list(zip(columns, chain(cells, [""] * width), strict=False)), problem)


def _json_table(rows: Iterator[Row]) -> Table:
    head = list(islice(rows, _HEADER_SEARCH_ROWS))
    columns = list(dict.fromkeys(name for row in head for name, _ in row.cells))
    if head and not columns:
        raise InvalidArgumentError(f"row {head[0].number}: {head[0].problem}", "BAD_FILE")
    return Table(columns, chain(head, rows))


def _parse_json(text: str) -> object:
    try:
        value = json.loads(
            text, parse_int=JsonNumber, parse_float=JsonNumber, parse_constant=lambda _: None
        )
        if "\\ud" in text.lower():
            # Half a surrogate pair is valid JSON, but no text.
            json.dumps(value, ensure_ascii=False).encode()
    except RecursionError as error:
        raise ValueError("nested too deeply") from error
    return value


def _json_rows(first: str, lines: Iterator[str], path: Path) -> Iterator[Row]:
    line_per_row = first.startswith("{") and first.endswith("}")
    if path.suffix.lower() != ".json" and not line_per_row:
        line_per_row = path.suffix.lower() in JSON_SUFFIXES and first not in ("[", "{")
    if line_per_row:
        for number, line in enumerate(lines, 1):
            try:
                yield from _json_items(_parse_json(line), number) if line.strip() else ()
            except ValueError as error:
                yield Row(number, problem=f"this is not JSON: {getattr(error, 'msg', error)}")
    elif first:
        try:
            yield from _json_items(_parse_json("".join(lines)), 1)
        except ValueError as error:
            raise file_error(path, f"this is not JSON: {error}") from error


def _json_items(value: object, first_number: int) -> Iterator[Row]:
    """An object is a row, and a list holds rows, bare or as in {"products": [...]}."""
    if isinstance(value, dict) and len(value) == 1:
        (inner,) = value.values()
        if isinstance(inner, list) and inner and isinstance(inner[0], dict):
            value = inner
    for number, item in enumerate(value if isinstance(value, list) else [value], first_number):
        if not isinstance(item, dict):
            yield Row(number, problem='a row must be a JSON object, such as {"name": "Ada"}')
        elif item:
            yield Row(number, list(item.items()))
