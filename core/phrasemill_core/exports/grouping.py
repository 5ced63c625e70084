"""Which rows of an export make one product."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.exports.cells import unpacked
from phrasemill_core.exports.shape import Shape
from phrasemill_core.exports.vocabulary import joined, meanings
from phrasemill_core.records import type_key
from phrasemill_core.tables import NOTATION_COLUMN, Row, clean_cell


class Line(NamedTuple):
    """A row's filled cells, by the `type_key` of their columns."""

    number: int
    cells: dict[str, str]
    problem: str = ""


class LineReader:
    """Reads rows as lines, leaving out the columns in `unwanted`."""

    def __init__(self, columns: Sequence[str], unwanted: Iterable[str] = ()) -> None:
        self._hidden = _hidden_twins(columns)
        shown = [column for column in columns if column and column not in self._hidden]
        keys = list(map(type_key, shown))
        self._is_grid = len(set(keys)) == len(keys) and NOTATION_COLUMN not in keys
        self._unwanted = {"", *unwanted} - {NOTATION_COLUMN}
        self._keys = dict.fromkeys(columns, "")
        self._keys |= {c: type_key(c) for c in shown if type_key(c) not in self._unwanted}
        # How the file spells each key that was met.
        self.names: dict[str, str] = {}
        for column in shown:
            self.names.setdefault(type_key(column), column)

    def __call__(self, row: Row) -> Line:
        if self._is_grid:
            keys = self._keys
            try:
                cells = {
                    key: text
                    for name, value in row.cells
                    if value != "" and (key := keys[name]) and (text := clean_cell(value))  # type: ignore[arg-type]
                }
                return Line(row.number, cells, row.problem)
            except (AttributeError, KeyError):
                pass  # JSON has values that are not text, and columns that come late.
        try:
            return Line(row.number, self._structured(row))
        except InvalidArgumentError as error:
            return Line(row.number, {}, error.message)

    def _structured(self, row: Row) -> dict[str, str]:
        values: dict[str, list[str]] = {}
        for name, value in row.records(self._unwanted):
            if name not in self._hidden:
                self.names.setdefault(type_key(name), name)
                values.setdefault(type_key(name), []).append(value)
        return {key: json.dumps(all) if all[1:] else all[0] for key, all in values.items()}


def _hidden_twins(columns: Sequence[str]) -> set[str]:
    """WordPress keeps a key in `Meta: _warranty` for the value in `Meta: warranty`."""
    hidden = {column for column in columns if column.startswith("_") or " _" in column}
    shown = {type_key(column) for column in columns if column not in hidden}
    return {column for column in hidden if type_key(column) in shown}


def row_kind(cell: str) -> str:
    """ "product", "variant" or "extra", for a cell such as `simple, virtual` or `Image`."""
    return meanings("row kinds").get(joined(cell.partition(",")[0]), "")


def group_lines(lines: Sequence[Line], shape: Shape) -> list[list[Line]]:
    """Each product's rows, with the one that takes its text first. They need not be adjacent."""
    above = dict(_ties(lines, shape))
    groups: dict[int, list[Line]] = {}
    for index, line in enumerate(lines):
        lead = _top(above, index)
        group = groups.setdefault(lead, [lines[lead]])
        if lead != index:
            group.append(line)
    return [groups[lead] for lead in sorted(groups)]


def _top(above: dict[int, int], index: int) -> int:
    """An image row may hang on a variant, and that on its parent. Rows in a circle stand alone."""
    top = index
    for _ in range(4):
        if top not in above:
            return top
        top = above[top]
    del above[index]
    return index


def _ties(lines: Sequence[Line], shape: Shape) -> Iterator[tuple[int, int]]:
    """Each row that belongs to another, and that other."""
    name, handle, parent, children, kind, translation = map(
        type_key,
        (shape.name, shape.handle, shape.parent, shape.children, shape.row_kind, shape.translation),
    )
    own = [type_key(column) for column in shape.own]
    by_id: dict[str, int] = {}
    by_handle: dict[str, int] = {}
    for key in map(type_key, shape.ids if parent or children else ()):
        for index, line in enumerate(lines):
            by_id.setdefault(line.cells.get(key, ""), index)
    by_id.pop("", None)
    parents = {}
    for index, (_, cells, _) in enumerate(lines):
        is_product = row_kind(cells.get(kind, "")) in ("", "product") and translation not in cells
        if handle in cells and name in cells and is_product:
            by_handle.setdefault(cells[handle], index)
        for child in _children(cells[children]) if children in cells else ():
            if child in by_id:
                parents[by_id[child]] = index

    last = -1
    for index, (_, cells, problem) in enumerate(lines):
        lead = parents.get(index, index)
        if parent in cells:
            # WooCommerce writes "id:741" for a parent that has no SKU.
            lead = by_id.get(cells[parent], by_id.get(cells[parent].removeprefix("id:"), lead))
        is_below = kind in cells and row_kind(cells[kind]) in ("variant", "extra")
        if lead == index and handle in cells and (cells[handle] in by_handle or not is_below):
            first = by_handle.setdefault(cells[handle], index)
            is_same = cells.get(name) in (None, lines[first].cells.get(name))
            lead = first if is_same or is_below or translation in cells else index
        elif lead == index and parent not in cells and last >= 0 and not problem:
            is_nameless = shape.by_position and name not in cells
            if is_below or (is_nameless and not any(key in cells for key in own)):
                lead = last
        if lead != index:
            yield index, lead
        last = lead


def _children(cell: str) -> list[str]:
    """The SKUs in `sku=A-S,size=S|sku=A-M,size=M`, or in a plain list."""
    if pairs := unpacked(cell):
        return [value for name, value in pairs if name == pairs[0].type]
    return [item.strip() for item in cell.replace("|", ",").split(",")]
