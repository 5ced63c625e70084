"""The rows under a header, less those that describe the table: units, totals and footers."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, repeat

from phrasemill_core.tables.delimited import Cells
from phrasemill_core.tables.headers import HEAD_ROWS, number_columns
from phrasemill_core.tables.rows import Row, clean_cell

Note = Callable[[str], None]

# A brand or a place may be called one of these.
_TOTAL_OR_NAME = ("total", "totale", "sum", "suma", "summa", "somme", "average", "razem")
_TOTAL_WORDS = (
    *_TOTAL_OR_NAME,
    *("totals", "grand total", "subtotal", "sub-total", "total général", "sous-total"),
    *("summe", "gesamt", "gesamtsumme", "zwischensumme", "gesamtergebnis"),
    *("totaal", "totalt", "итого", "合計", "合计"),
)
_TOTAL = re.compile(rf"(?:{'|'.join(_TOTAL_WORDS)})(?: \(.*\))? ?:?", re.IGNORECASE)
_AMOUNT = re.compile(r"(?:[A-Z]{3})?\W{0,3}\d[\d\W]*+[^\W\d]{0,5}|[A-Z]{3}|\W+")
_UNIT = re.compile(r"\D{1,12}[23]?\W?")
# What a row of units holds above a column of text.
_NO_UNIT = re.compile(r"\W*|\W?(?:units?|text)\W?", re.IGNORECASE)
_RULE = re.compile(r"```|[-=_*~]{3,}")
_REMARK = re.compile(r".*: .*|(?:\S+ ){3}.*")

_Numbered = Iterable[tuple[int, Cells]]


def grid_rows(columns: list[str], grid: _Numbered, note: Note) -> Iterator[Row]:
    width = len(columns)
    filled = _filled(columns, grid)
    if width > 1:
        filled = _without_totals(_without_units(filled, note), width, note)
    has_met_even_row = False
    for number, cells in filled:
        if isinstance(cells, str):
            yield Row(number, problem=cells)
            continue
        problem = ""
        if len(cells) > width and any(map(clean_cell, cells[width:])):
            problem = (
                f"the row has {len(cells)} cells and the header {width}: "
                "name every column, and quote a value that holds the separator"
            )
        elif len(cells) > width and has_met_even_row:
            note(f"row {number} has more cells than the header: is a separator in it unquoted?")
        has_met_even_row |= len(cells) == width
        yield Row(number, list(zip(columns, chain(cells, repeat("")), strict=False)), problem)


def _first_filled(cells: Sequence[str]) -> str:
    return next(filter(None, map(clean_cell, cells)), "")


def _filled(columns: list[str], grid: _Numbered) -> Iterator[tuple[int, Cells]]:
    first_name = _first_filled(columns)
    for number, cells in grid:
        if isinstance(cells, list):
            first = _first_filled(cells)
            # Joined files repeat their header, and pasted ones have rules and fences.
            if not first or (
                len(columns) > 1
                and (first == first_name or _RULE.fullmatch(first))
                and _is_decoration(list(map(clean_cell, cells)), columns)
            ):
                continue
        yield number, cells


def _is_decoration(cells: list[str], columns: list[str]) -> bool:
    return cells == columns or all(map(_RULE.fullmatch, filter(None, cells)))


def _without_units(grid: Iterator[tuple[int, Cells]], note: Note) -> Iterator[tuple[int, Cells]]:
    head = list(islice(grid, HEAD_ROWS))
    rows = [list(map(clean_cell, cells)) if isinstance(cells, list) else [] for _, cells in head]
    if rows and _is_units(rows[0], number_columns(rows[1:])):
        note(
            f"row {head.pop(0)[0]} is left out as a row of units. "
            "To have a unit said, put it in the header, as in Weight (kg)"
        )
    yield from chain(head, grid)


def _is_units(cells: list[str], numbers: set[int]) -> bool:
    """Short words above numbers, and nothing that could name a thing."""
    units = {place for place, cell in enumerate(cells) if place in numbers and cell}
    return bool(units) and all(
        (_UNIT if place in units else _NO_UNIT).fullmatch(cell) for place, cell in enumerate(cells)
    )


def _without_totals(grid: _Numbered, width: int, note: Note) -> Iterator[tuple[int, Cells]]:
    """A row that only might be a total or a footer is one if no ordinary row follows it."""
    doubtful: list[tuple[int, Cells, str]] = []
    last_number = 0
    last_cells: list[str] = []
    for number, cells in grid:
        doubt = ""
        if isinstance(cells, list) and last_number:
            label = _first_filled(cells)
            if _is_total(label, cells, last_cells):
                doubt = (
                    f"row {number} is left out as a row of totals. If {label[:40]!r} "
                    "is a name, fill in another of the row's text cells"
                )
                is_sparse = _count_filled(cells) < _count_filled(last_cells)
                if is_sparse or label.lower() not in _TOTAL_OR_NAME:
                    note(doubt)
                    continue
            elif (doubtful or number > last_number + 1) and width > 2 and _is_remark(cells):
                doubt = f"row {number} is left out as a remark under the table"
        if doubt:
            doubtful.append((number, cells, doubt))
            continue
        if doubtful:
            yield from (held[:2] for held in doubtful)
            doubtful.clear()
        yield number, cells
        last_number, last_cells = number, cells if isinstance(cells, list) else []
    for _, _, doubt in doubtful:
        note(doubt)


def _count_filled(cells: Sequence[str]) -> int:
    return sum(map(bool, map(clean_cell, cells)))


def _is_total(label: str, cells: Sequence[str], above: Sequence[str]) -> bool:
    # A spreadsheet labels the subtotal of a group "Chairs Total".
    ends_group = label.endswith(" Total") and label.removesuffix(" Total") in above
    if not (ends_group or _TOTAL.fullmatch(label)):
        return False
    _, *others = filter(None, map(clean_cell, cells))
    return all(map(_AMOUNT.fullmatch, others))


def _is_remark(cells: Sequence[str]) -> bool:
    return _count_filled(cells) == 1 and bool(_REMARK.match(_first_filled(cells)))
