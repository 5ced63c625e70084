"""Finds the header among the first rows of a sheet or a delimited file."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from phrasemill_core.records import type_key
from phrasemill_core.tables.delimited import Cells
from phrasemill_core.tables.rows import clean_cell

HEAD_ROWS = 50

_NUMBER = re.compile(r"\W{0,3}\d[\d\W]*")
_FIELD_NAME = re.compile(r"[a-z:]\S*")


@dataclass(frozen=True)
class Header:
    # Its place among the rows, from 0.
    index: int = 0
    columns: Sequence[str] = ()
    # How many of the expected columns it names.
    known: int = 0
    # The share of the first rows that have several cells and fit under it.
    fit: float = 0

    @property
    def size(self) -> int:
        return _size(self.columns)


def is_number(cell: str) -> bool:
    """A number, an amount, a date or a time, written without letters."""
    return bool(_NUMBER.fullmatch(cell))


def number_columns(rows: Sequence[Sequence[str]]) -> set[int]:
    """The columns in which most filled cells are numbers."""
    balance: Counter[int] = Counter()
    for cells in rows:
        for place, cell in enumerate(cells):
            if cell:
                balance[place] += 1 if is_number(cell) else -1
    return {place for place, lead in balance.items() if lead > 0}


def find_header(head: Sequence[Cells], keys: Collection[str]) -> Header:
    """The row that names most of the expected `keys`, or else the one that looks the part."""
    cleaned = [list(map(clean_cell, cells)) if isinstance(cells, list) else [] for cells in head]
    rows = {index: cells for index, cells in enumerate(cleaned) if any(cells)}
    if not rows:
        return Header()
    known = {i: len({type_key(cell) for cell in rows[i]}.intersection(keys)) for i in rows}
    index = max(rows, key=lambda i: (known[i], _size(rows[i])))
    shaped = _by_shape(rows)
    # A product's row may hold a few such names as values, as in Color, Red, Size, 42.
    is_data = (
        any(map(is_number, rows[index]))
        and not any(map(is_number, rows[shaped]))
        and 2 * _size(rows[shaped]) > _size(rows[index])
    )
    if is_data or not known[index]:
        index = shaped
    if _are_field_names(rows.get(index + 1, []), rows[index]):
        index += 1
    fitting = sum(1 < len(cells) <= len(rows[index]) for i, cells in rows.items() if i >= index)
    broken = sum(isinstance(cells, str) for cells in head)
    return Header(index, rows[index], known[index], fitting / (len(rows) + broken))


def _are_field_names(cells: Sequence[str], above: Sequence[str]) -> bool:
    """As Amazon's files have under the names that are meant for people."""
    pairs = zip(cells, above, strict=False)
    echoes = sum(cell != name and type_key(cell) == type_key(name) for cell, name in pairs)
    return echoes > 1 and all(map(_FIELD_NAME.fullmatch, filter(None, cells)))


def _size(cells: Sequence[str]) -> int:
    return len(set(cells) - {""})


def _by_shape(rows: dict[int, list[str]]) -> int:
    """The first row, unless there is evidence that it only stands above a later one."""
    lengths = Counter(map(len, rows.values()))
    usual_length = max(lengths, key=lambda length: length * lengths[length])
    best = min(rows)
    for index, cells in rows.items():
        above = rows[best]
        # A row with a stray separator is longer than the rest, and is still no header.
        if index == best or usual_length <= len(above) < len(cells):
            continue
        if _size(cells) >= 2 * _size(above):
            best = index
        elif _size(cells) > 1 and not any(map(is_number, cells)):
            numbers = number_columns([row for i, row in rows.items() if i > index])
            names_more = _size(cells) > _size(above)
            names_numbers = any(cell and place in numbers for place, cell in enumerate(cells))
            starts_anew = index - 1 not in rows and len(above) != usual_length == len(cells)
            if names_more + names_numbers + starts_anew >= 2:
                best = index
    return best
