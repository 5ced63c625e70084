"""Opens a file as a table, whatever its format."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice, tee
from pathlib import Path
from typing import BinaryIO

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.notation import parse_records
from phrasemill_core.records import type_key
from phrasemill_core.tables.delimited import NO_SEPARATOR, SEPARATORS, Cells, split_rows
from phrasemill_core.tables.grids import Note, grid_rows
from phrasemill_core.tables.headers import HEAD_ROWS, Header, find_header, is_number
from phrasemill_core.tables.json_rows import JSON_SUFFIXES, is_list_of_objects, json_rows
from phrasemill_core.tables.rows import NOTATION_COLUMN, Origin, Row, Table, clean_cell
from phrasemill_core.text_files import decode_lines, file_error, open_bytes

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
TABLE_SUFFIXES = (*WORKBOOK_SUFFIXES, ".csv", ".tsv", *JSON_SUFFIXES)

# With no handler set, its warnings go to standard error.
_LOG = logging.getLogger(__name__)
_ZIP_SIGNATURE = b"PK\x03\x04"
_NO_TABLE = Table([], iter(()))


@contextmanager
def open_table(
    path: Path,
    expected: Iterable[str] = (),
    encoding: str = "utf-8",
    note: Note = _LOG.warning,
) -> Iterator[Table]:
    """Opens a file, or standard input for `-`. Empty rows are left out.

    The header is the row that names most of the `expected` columns, which also settles the
    separator and a workbook's sheet. `note` is told of each guess and each other row left out.
    """
    keys = {type_key(name) for name in expected}

    def note_of_file(message: str) -> None:
        note(file_error(path, message).message)

    with open_bytes(path) as file:
        if path.suffix.lower() in WORKBOOK_SUFFIXES or file.peek(4).startswith(_ZIP_SIGNATURE):
            table = _workbook_table(file, path, keys, note_of_file)
        else:
            origin = Origin(path, "delimited", encoding)
            table = _text_table(decode_lines(file, path, encoding), origin, keys, note_of_file)
        if not table.columns:
            raise file_error(path, "there are no rows")
        yield table


def _text_table(lines: Iterator[str], origin: Origin, keys: set[str], note: Note) -> Table:
    path, suffix = origin.path, origin.path.suffix.lower()
    head = list(islice(lines, HEAD_ROWS))
    first = next(filter(str.strip, head), "").strip()
    if first.count("\0") * 3 > len(first):
        raise file_error(path, f"this is not {origin.encoding} text. Try --encoding utf-16-le")
    lines = chain(head, lines)
    if suffix in JSON_SUFFIXES or (first.startswith(("{", "[")) and suffix not in TABLE_SUFFIXES):
        return _json_table(json_rows(lines, path), replace(origin, format="json"), note)
    lines, *trials = tee(lines, len(SEPARATORS) + 1)
    headers = {
        mark: find_header(list(islice(_cells(trial, mark), HEAD_ROWS)), keys)
        for mark, trial in zip(SEPARATORS, trials, strict=True)
    }
    separator = max(headers, key=lambda m: (headers[m].known, headers[m].fit, headers[m].size))
    header = headers[separator]
    if not header.known and _is_notation(first):
        numbered = ((number, line.strip()) for number, line in enumerate(lines, 1))
        rows = (Row(number, [(NOTATION_COLUMN, line)]) for number, line in numbered if line)
        return Table([NOTATION_COLUMN], rows)
    grid = _cells(lines, separator if len(header.columns) > 1 else NO_SEPARATOR)
    if len(header.columns) == 1 and suffix == ".tsv":
        separator = "\t"
    return replace(_grid_table(grid, header, origin, note), separator=separator)


def _cells(lines: Iterator[str], separator: str) -> Iterator[Cells]:
    return (cells for cells, _ in split_rows(lines, separator))


def _is_notation(line: str) -> bool:
    try:
        return bool(parse_records(line))
    except InvalidArgumentError:
        return False


def _workbook_table(file: BinaryIO, path: Path, keys: set[str], note: Note) -> Table:
    from phrasemill_core.tables.workbooks import Workbook

    workbook = Workbook(file, path)
    heads = {sheet: list(islice(workbook.rows(sheet), HEAD_ROWS)) for sheet in workbook.sheets}
    headers = {sheet: find_header(head, keys) for sheet, head in heads.items()}
    filled = [sheet for sheet in headers if headers[sheet].columns]
    if not filled:
        return _NO_TABLE
    sheet = max(filled, key=lambda each: (headers[each].known, headers[each].size))
    if len(filled) > 1 and not headers[sheet].known:
        note(f"of {len(filled)} sheets, {sheet.name!r} is read, since it has the most columns")
    origin = Origin(path, "workbook", sheet=sheet.part)
    return _grid_table(workbook.rows(sheet, note), headers[sheet], origin, note)


def _grid_table(grid: Iterator[Cells], header: Header, origin: Origin, note: Note) -> Table:
    if not header.columns:
        return _NO_TABLE
    number, columns = header.index + 1, list(header.columns)
    *above, _ = islice(grid, number)
    if not header.known and any(clean_cell("".join(cells)) for cells in above):
        note(f"row {number} is taken for the header, and what stands above it is left out")
    elif not header.known and any(map(is_number, columns)):
        note(f"row {number} is taken for the header, though it holds numbers. It must name columns")
    rows = grid_rows(columns, enumerate(grid, number + 1), note)
    return Table(columns, rows, origin=replace(origin, header_row=number))


def _json_table(rows: Iterator[Row], origin: Origin, note: Note) -> Table:
    head = list(islice(rows, HEAD_ROWS))
    columns = list(dict.fromkeys(name for row in head for name, _ in row.cells))
    if head and not columns:
        raise file_error(origin.path, f"row {head[0].number}: {head[0].problem}")
    for name, value in head[0].cells if len(head) == 1 else ():
        if is_list_of_objects(value):
            note(f"this is read as one row. If {name!r} lists the rows, remove the keys beside it")
    return Table(columns, chain(head, rows), origin=origin)
