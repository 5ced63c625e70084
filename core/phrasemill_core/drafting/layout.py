"""Finds how an export is laid out: its name column, what ties its rows, and its packed cells."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from phrasemill_core.exports.attributes import pair_columns
from phrasemill_core.exports.cells import unpacked
from phrasemill_core.exports.grouping import Line, row_kind
from phrasemill_core.exports.headers import Header, find_pairs
from phrasemill_core.exports.shape import Shape
from phrasemill_core.records import type_key

_PRICE_ROLES = ("sale price", "former price", "on sale", "discount", "surcharge", "currency")
_LONGEST_NAME = 200


class _Columns:
    def __init__(self, headers: Sequence[Header], lines: Sequence[Line]) -> None:
        self.headers, self.lines = headers, lines
        self._cells: dict[str, list[str]] = {}
        for line in lines:
            for key, cell in line.cells.items():
                self._cells.setdefault(key, []).append(cell)

    def cells(self, name: str) -> list[str]:
        return self._cells.get(type_key(name), [])

    def all(self, *roles: str) -> list[str]:
        """The columns of those roles: filled before empty, and a product's before a variant's."""
        found = [header for header in self.headers if header.role in roles]
        found.sort(key=lambda h: (not self.cells(h.name), h.is_of_variant, h.rank))
        return [header.name for header in found]

    def first(self, *roles: str) -> str:
        return next(iter(self.all(*roles)), "")


def find_layout(headers: Sequence[Header], lines: Sequence[Line], currency: str) -> Shape:
    """`headers` leave out the columns in other languages and currencies."""
    columns = _Columns(headers, lines)
    pairs = find_pairs([header.name for header in headers])
    name = columns.first("name") or _likely_name(columns, pair_columns(pairs))
    packed = [h for h in headers if h.name != name and _is_packed(h, columns.cells(h.name))]
    prices = {role: columns.first(role) for role in _PRICE_ROLES}
    prices["price"] = columns.first("price") or columns.first("net price")
    if not columns.cells(prices["price"]):
        prices["price"] = next(filter(columns.cells, columns.all("net price", "sale price")), "")
    shape = Shape(
        name=name,
        ids=columns.all("id", "handle"),
        parent=columns.first("parent"),
        children=columns.first("children"),
        translation=columns.first("translation"),
        packed=[header.name for header in packed],
        packed_choices=[header.name for header in packed if header.role == "options"],
        prices={role: column for role, column in prices.items() if column},
        sale_dates=columns.all("sale date"),
        currency=currency,
    )
    if shape.prices.get("sale price") == shape.prices.get("price"):
        shape.prices.pop("sale price", None)
    has_options = any(pair.is_choice for pair in pairs) or bool(shape.packed_choices)
    return _with_ties(shape, columns, has_options) if name else shape


def _likely_name(columns: _Columns, taken: set[str]) -> str:
    """The first column, ids aside, if it tells the rows apart and holds words."""
    roles = {header.role for header in columns.headers}
    for header in columns.headers:
        if header.internal or header.role in ("id", "handle") or header.name in taken:
            continue
        cells = columns.cells(header.name)
        is_wordy = all(len(cell) < _LONGEST_NAME and any(map(str.isalpha, cell)) for cell in cells)
        is_distinct = len(set(cells)) >= max(2, 0.8 * len(columns.lines))
        is_product = header.label == "product" and not any(map(str.islower, cells))
        if is_wordy and (is_product or (header.role in ("", "model") and is_distinct)):
            return header.name
        break
    named = [h.name for h in columns.headers if h.label.endswith(("name", "title"))]
    if "make" not in roles:
        named += columns.all("model")
    distinct = (name for name in named if len(set(columns.cells(name))) > len(columns.lines) / 2)
    return next((name for name in distinct if name not in taken), "")


def _is_packed(header: Header, cells: Sequence[str]) -> bool:
    is_expected = header.role in ("attributes", "options") or header.label.startswith("feature")
    if not is_expected and (header.role or header.internal):
        return False
    parsed = [unpacked(cell) for cell in cells[:200]]
    if sum(map(bool, parsed)) < 0.8 * len(parsed):
        return False
    # "Note: keep dry" is one pair too, so an unexpected column must show several, and repeat them.
    keys = Counter(name for pairs in parsed for name in {pair.type for pair in pairs})
    has_several = any(len({pair.type for pair in pairs}) > 1 for pairs in parsed)
    return is_expected or (has_several and (len(parsed) < 3 or max(keys.values()) > 1))


def _with_ties(shape: Shape, columns: _Columns, has_options: bool) -> Shape:
    key = type_key(shape.name)
    named = [line.cells for line in columns.lines if key in line.cells]
    nameless = [line.cells for line in columns.lines if key not in line.cells and line.cells]
    kinds = (name for name in columns.all("row kind", "type") if _tells_rows(columns.cells(name)))
    shape = replace(shape, row_kind=next(kinds, ""), handle=_handle(shape, columns))
    if shape.row_kind and not any(map(_is_below, columns.cells(shape.row_kind))):
        is_expected = shape.row_kind in columns.all("row kind")
        shape = shape if is_expected else replace(shape, row_kind="")
    # What every product has, and the rows with no name lack.
    own = [
        header.name
        for header in columns.headers
        if header.name != shape.name
        and sum(type_key(header.name) in cells for cells in named) >= 0.9 * len(named)
        and sum(type_key(header.name) in cells for cells in nameless) <= 0.1 * len(nameless)
    ]
    # One row that lacks its name is a mistake, and must not lend its facts to the row above.
    is_pattern = len(nameless) > 1 and bool(own) and not shape.parent
    if not nameless:
        own = columns.all("brand", "category", "copy")
    if has_options or is_pattern:
        return replace(shape, by_position=True, own=own)
    return shape


def _tells_rows(cells: Sequence[str]) -> bool:
    return bool(cells) and all(map(row_kind, set(cells)))


def _is_below(cell: str) -> bool:
    return row_kind(cell) != "product"


def _handle(shape: Shape, columns: _Columns) -> str:
    """A column named as one, or else an id that rows of one product repeat."""
    name = type_key(shape.name)
    for column in columns.all("handle") + columns.all("id"):
        key = type_key(column)
        names: dict[str, set[str]] = {}
        for _, cells, _ in columns.lines:
            if key in cells and type_key(shape.translation) not in cells:
                names.setdefault(cells[key], set()).update(filter(None, [cells.get(name)]))
        repeats = len(columns.cells(column)) > len(names)
        is_key = all(len(each) == 1 for each in names.values())
        if (repeats and is_key) or (names and column in columns.all("handle")):
            return column
    return ""
