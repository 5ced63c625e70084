"""`--output`: the input's columns plus the result, in a file that is whole or absent."""

import csv
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from phrasemill_core.records import type_key
from phrasemill_core.safe_files import (
    MAX_SHEET_CELL_CHARS,
    MAX_SHEET_ROWS,
    inert,
    replacing,
    sheet_text,
    spool_beside,
)
from phrasemill_core.tables import JsonNumber
from phrasemill_core.text_files import file_error

Cells = Sequence[tuple[str, object]]
WriteRow = Callable[[Cells, Sequence[object]], None]
# A name and how often it came before, since a table may repeat a name or leave it empty.
_Column = tuple[str, int]

SUFFIXES = (".csv", ".tsv", ".xlsx", ".json", ".jsonl")


@contextmanager
def writing_results(
    path: Path, input_columns: Sequence[str], result_columns: Sequence[str], separator: str
) -> Iterator[WriteRow]:
    """Yields a function that takes a row's cells and its results.

    Rows wait in a nameless file, since JSON may bring a new column in its last row.
    """
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES or path.is_dir():
        raise file_error(path, f"--output must be a file that ends in {', '.join(SUFFIXES)}")
    columns = dict.fromkeys(_numbered(input_columns))
    render = _json_text if suffix.startswith(".json") else _cell_text
    spool = spool_beside(path)

    def write_row(cells: Cells, results: Sequence[object]) -> None:
        names = _numbered(name for name, _ in cells)
        columns.update(dict.fromkeys(names))
        values = [render(value) for _, value in cells]
        print(json.dumps([names, values, list(map(render, results))]), file=spool)

    with spool:
        yield write_row
        spool.seek(0)
        added = [_unused_name(name, columns) for name in result_columns]
        with replacing(path) as staging:
            if render is _json_text:
                _write_json(staging, _json_objects(spool, added), as_array=suffix == ".json")
            elif suffix == ".xlsx":
                _write_workbook(staging, _grid(spool, list(columns), added), path)
            else:
                mark = "\t" if suffix == ".tsv" else ";" if separator == ";" else ","
                _write_delimited(staging, _grid(spool, list(columns), added), mark)


def _numbered(names: Iterable[str]) -> list[_Column]:
    seen: Counter[str] = Counter()
    columns = []
    for name in names:
        columns.append((name, seen[name]))
        seen[name] += 1
    return columns


def _unused_name(name: str, columns: Iterable[_Column]) -> str:
    taken = {type_key(column) for column, _ in columns}
    candidate, number = name, 1
    while type_key(candidate) in taken:
        number += 1
        candidate = f"{name}_{number}"
    return candidate


def _json_text(value: object) -> str:
    """Like json.dumps, but a number read from JSON is spelled as it was."""
    if isinstance(value, JsonNumber):
        return value
    if isinstance(value, list):
        return f"[{', '.join(map(_json_text, value))}]"
    if isinstance(value, dict):
        return _json_object((key, _json_text(item)) for key, item in value.items())
    return json.dumps(value, ensure_ascii=False)


def _json_object(members: Iterable[tuple[str, str]]) -> str:
    return "{" + ", ".join(f"{_json_text(key)}: {text}" for key, text in members) + "}"


def _cell_text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_cell_text, value))
    return value if isinstance(value, str) else "" if value is None else _json_text(value)


def _json_objects(spool: IO[str], added: list[str]) -> Iterator[str]:
    for names, values, results in map(json.loads, spool):
        keys = [f"{name}_{repeat + 1}" if repeat else name for name, repeat in names]
        yield _json_object(zip(keys + added, values + results, strict=True))


def _grid(spool: IO[str], columns: list[_Column], added: list[str]) -> Iterator[list[str]]:
    yield [name for name, _ in columns] + added
    for names, values, results in map(json.loads, spool):
        cells = dict(zip(map(tuple, names), values, strict=True))
        yield [cells.get(column, "") for column in columns] + results


def _write_json(path: Path, objects: Iterable[str], as_array: bool) -> None:
    with path.open("w", encoding="utf-8") as file:
        if as_array:
            file.write("[")
            file.writelines(f"{',' if n else ''}\n{text}" for n, text in enumerate(objects))
            file.write("\n]\n")
        else:
            file.writelines(f"{text}\n" for text in objects)


def _write_delimited(path: Path, grid: Iterable[list[str]], separator: str) -> None:
    # Without a byte-order mark, Excel misreads accents.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(map(inert, row) for row in grid)


def _write_workbook(staging: Path, grid: Iterable[list[str]], path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Results")
    try:
        for number, row in enumerate(grid, 1):
            if number > MAX_SHEET_ROWS or max(map(len, row)) > MAX_SHEET_CELL_CHARS:
                raise file_error(
                    path,
                    f"row {number} does not fit: a sheet holds {MAX_SHEET_ROWS:,} rows and "
                    f"{MAX_SHEET_CELL_CHARS:,} characters a cell. Write a .csv file instead",
                )
            cells = [WriteOnlyCell(sheet, sheet_text(text)) if text else None for text in row]
            for cell in filter(None, cells):
                # openpyxl would take =1+1 for a formula and #N/A for an error.
                cell.data_type = "s"
            sheet.append(cells)
    finally:
        workbook.save(staging)
