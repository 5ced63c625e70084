"""Finds how an export is laid out: its name column, what ties its rows, and its packed cells."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from phrasemill_core.exports.cells import unpacked
from phrasemill_core.exports.grouping import Line, row_kind
from phrasemill_core.exports.headers import Header
from phrasemill_core.exports.pairs import find_pairs, pair_columns
from phrasemill_core.exports.prices import is_auction
from phrasemill_core.exports.shape import Shape
from phrasemill_core.exports.vocabulary import joined, spellings
from phrasemill_core.records import type_key

_PRICE_ROLES = (
    "sale price",
    "former price",
    "on sale",
    "discount",
    "surcharge",
    "markup",
    "currency",
)
_ID = re.compile(r"[A-Z]{0,4}[-_ ]?\d[\dA-Z_-]*|[\dA-Z]{1,5}(?:[-_][\dA-Z]{1,5})+")
_FIGURE = re.compile(r"\d")
_CHOICE_ROLES = ("options", "variation")
_LONGEST_NAME, _LONGEST_TITLE = 200, 80
# A stock list may name its rows in one of these.
_ALSO_NAMES = ("item", "product", "description")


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
    paired = pair_columns([header.name for header in headers])
    name = columns.first("name") or _likely_name(columns, paired)
    free = [h for h in headers if h.name not in (name, *paired) and columns.cells(h.name)]
    packed = [h for h in free if _is_packed(h, columns.cells(h.name))]
    free = [header for header in free if header not in packed]
    prices = {role: columns.first(role) for role in _PRICE_ROLES}
    prices["discount"] = prices["discount"] or _unknown_reduction(free, columns)
    prices["auction"] = _listing_format(free, columns)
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
        packed_choices=[header.name for header in packed if header.role in _CHOICE_ROLES],
        choices={header.name: header.label for header in free if header.is_choice},
        variation=next((header.name for header in free if header.role == "variation"), ""),
        overrides=_overrides(free, columns),
        sequels=_sequels(free, columns),
        prices={role: column for role, column in prices.items() if column},
        sale_dates=columns.all("sale date"),
        currency=currency,
    )
    if shape.prices.get("sale price") == shape.prices.get("price"):
        shape.prices.pop("sale price", None)
    has_options = any(pair.is_choice for pair in pairs)
    has_options = has_options or bool(shape.packed_choices or shape.choices or shape.variation)
    return _with_ties(shape, columns, has_options) if name else shape


def _unknown_reduction(headers: Sequence[Header], columns: _Columns) -> str:
    """A `Sale` of 20 may be the price, what comes off it, or a percentage."""
    for header in headers:
        cells = columns.cells(header.name)
        is_named = not header.role and joined(header.label) in spellings("reductions")
        if is_named and not {"0", "1"}.issuperset(cells) and any(map(_FIGURE.search, cells)):
            return header.name
    return ""


def _listing_format(headers: Sequence[Header], columns: _Columns) -> str:
    """The column that tells auctions from fixed prices, though the sample may hold none."""
    for header in headers:
        cells = columns.cells(header.name)
        if all(is_auction(cell) or joined(cell).startswith("fixedprice") for cell in cells):
            return header.name
    return ""


def _overrides(headers: Sequence[Header], columns: _Columns) -> dict[str, str]:
    own = (h for h in headers if h.is_of_variant and h.role in (*_PRICE_ROLES, "price", "weight"))
    # A weight that the shop added is the product's, and a platform's is the parcel's.
    custom = {header.name for header in headers if header.is_custom}
    return {
        h.name: columns.first(h.role) for h in own if columns.first(h.role) not in {h.name, *custom}
    }


def _sequels(headers: Sequence[Header], columns: _Columns) -> dict[str, str]:
    """`Feature 2` and `Feature 3`, where there is a `Feature 1` of words."""
    firsts = {
        header.name[:-1]: header.name
        for header in headers
        if re.search(r"\D1$", header.name)
        and not (header.internal or header.role in ("category", "copy"))
        and all(any(map(str.isalpha, cell)) for cell in columns.cells(header.name))
    }
    stems = {header.name: header.name.rstrip("0123456789") for header in headers}
    return {n: firsts[stem] for n, stem in stems.items() if firsts.get(stem, n) != n and stem != n}


def _likely_name(columns: _Columns, taken: set[str]) -> str:
    """One of the first columns, ids aside, if it tells the rows apart and holds words."""
    roles = {header.role for header in columns.headers}
    # A price list may open with a kind or a maker, and call its goods by their material.
    tries, naming = (3, ("", "model", "material")) if "price" in roles else (1, ("", "model"))
    # A column called Product comes first, wherever it stands.
    for header in sorted(columns.headers, key=lambda each: each.label != "product"):
        cells = columns.cells(header.name)
        is_id = header.internal or header.role in ("id", "handle") or _are_ids(cells)
        if is_id or header.name in taken:
            continue
        is_wordy = all(len(cell) < _LONGEST_NAME and any(map(str.isalpha, cell)) for cell in cells)
        is_distinct = len(set(cells)) >= max(2, 0.8 * len(columns.lines))
        is_product = header.label == "product" or (header.label == "item" and is_distinct)
        is_product = is_product and not any(cell.islower() or row_kind(cell) for cell in cells)
        if is_wordy and (is_product or (header.role in naming and is_distinct)):
            return header.name
        if not (tries := tries - 1):
            break
    named = [
        h.name
        for h in columns.headers
        if h.label in _ALSO_NAMES and _are_titles(columns.cells(h.name))
    ]
    named += [
        h.name for h in columns.headers if h.label.endswith(("name", "title")) and not h.internal
    ]
    if "make" not in roles:
        named += columns.all("model")
    distinct = (name for name in named if len(set(columns.cells(name))) > len(columns.lines) / 2)
    return next((name for name in distinct if name not in taken), "")


def _are_ids(cells: Sequence[str]) -> bool:
    return all(_ID.fullmatch(code) for cell in cells for code in cell.split(" / "))


def _are_titles(cells: Sequence[str]) -> bool:
    if _are_ids(cells):
        return False
    return all(
        len(cell) < _LONGEST_TITLE and cell[0].isalnum() and cell[-1] != "." for cell in cells
    )


def _is_packed(header: Header, cells: Sequence[str]) -> bool:
    is_expected = header.role in ("attributes", *_CHOICE_ROLES) or header.label.startswith(
        "feature"
    )
    if not is_expected and (header.role or header.internal):
        return False
    parsed = [unpacked(cell) for cell in cells[:200] if joined(cell) not in spellings("no value")]
    if not parsed or sum(map(bool, parsed)) < 0.8 * len(parsed):
        return False
    # "Note: keep dry" is one pair too, so an unexpected column must show several, and repeat them.
    keys = Counter(name for pairs in parsed for name in {pair.type for pair in pairs})
    has_several = any(len({pair.type for pair in pairs}) > 1 for pairs in parsed)
    return is_expected or (has_several and (len(parsed) < 3 or max(keys.values()) > 1))


def _with_ties(shape: Shape, columns: _Columns, has_options: bool) -> Shape:
    key = type_key(shape.name)
    named = [line.cells for line in columns.lines if key in line.cells]
    nameless = [line.cells for line in columns.lines if key not in line.cells and line.cells]
    shape = replace(shape, row_kind=_row_kind(columns), handle=_handle(shape, columns))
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
    repeats = len({cells[key] for cells in named}) < len(named)
    if has_options and repeats and (not shape.ties_rows or _is_handle_spotty(shape, named)):
        # A till repeats the name on each variant's row.
        shape = replace(shape, handle=shape.name)
    if has_options or is_pattern:
        return replace(shape, by_position=True, own=own)
    return shape


def _is_handle_spotty(shape: Shape, rows: Sequence[dict[str, str]]) -> bool:
    """A till gives a permalink only to what is sold online, so the name ties more rows."""
    name, handle = type_key(shape.name), type_key(shape.handle)
    if not (shape.variation and handle):
        return False
    pairs = {(cells[name], cells.get(handle, "")) for cells in rows}
    handles = dict(pairs)
    return len(handles) == len(pairs) and not all(handles.values())


def _row_kind(columns: _Columns) -> str:
    """A column that tells variants from products, or else one that is named as if it would."""
    kinds = {
        name: set(map(row_kind, set(columns.cells(name))))
        for name in columns.all("row kind", "type")
    }
    telling = [name for name, found in kinds.items() if found and "" not in found]
    parting = [name for name in telling if kinds[name] != {"product"}]
    return next(iter(parting + [name for name in telling if name in columns.all("row kind")]), "")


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
