"""Splits the lines of a CSV or TSV file into rows and cells."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from functools import cache

SEPARATORS = ",;\t|"
# In a lone column, a comma that nobody quoted belongs to the value.
NO_SEPARATOR = "\x1f"
MAX_CELL_CHARS = 10_000_000

_OFTEN_UNQUOTED = ("\t", NO_SEPARATOR)
_UNCLOSED = (
    f"a quoted cell is not closed properly, or is over {MAX_CELL_CHARS:,} characters long; "
    'write " inside one as ""'
)

# A row's cells, or what is wrong with it.
Cells = list[str] | str


def split_rows(lines: Iterator[str], separator: str) -> Iterator[tuple[Cells, str]]:
    """Each row's cells and its text. A stray quote spoils its own row and no other."""
    csv.field_size_limit(max(MAX_CELL_CHARS, csv.field_size_limit()))
    taken: list[str] = []
    unread: deque[str] = deque()

    def feed() -> Iterator[str]:
        while line := (unread.popleft() if unread else next(lines, "")):
            taken.append(line)
            # Joined files have a byte-order mark at the start of each.
            yield line.removeprefix("\ufeff")

    # The strict reader is faster, but refuses the spaces that pad a quoted cell.
    is_strict = True
    while True:
        try:
            rows = csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=is_strict)
            for cells in rows:
                text = "".join(taken)
                if not (is_strict or _is_well_quoted(text, separator)):
                    raise csv.Error
                taken.clear()
                yield cells, text
            return
        except csv.Error:
            if not is_strict:
                line = taken.pop(0)
                is_bare = separator in _OFTEN_UNQUOTED
                yield line.rstrip("\r\n").split(separator) if is_bare else _UNCLOSED, line
            is_strict = False
            unread.extendleft(reversed(taken))
            taken.clear()


def cell_span(row: str, separator: str, index: int) -> tuple[int, int]:
    """Where a cell lies, with its quotes and padding, in a row that `split_rows` could split."""
    is_bare = '"' not in row or (
        separator in _OFTEN_UNQUOTED and not _is_well_quoted(row, separator)
    )
    found = _cell_pattern(separator, index, is_bare).match(row)
    assert found
    return found.span(1)


def _is_well_quoted(row: str, separator: str) -> bool:
    return '"' not in row or bool(_row_pattern(separator).fullmatch(row))


def _cell(separator: str, is_bare: bool = False) -> str:
    bare = rf"[^{separator}\r\n]*+"
    return bare if is_bare else rf' *+(?:"[^"]*+(?:""[^"]*+)*+" *+|(?!"){bare})'


@cache
def _cell_pattern(separator: str, index: int, is_bare: bool) -> re.Pattern[str]:
    cell = _cell(separator, is_bare)
    return re.compile(rf"\ufeff?+(?:{cell}[{separator}]){{{index}}}({cell})")


@cache
def _row_pattern(separator: str) -> re.Pattern[str]:
    cell = _cell(separator)
    return re.compile(rf"\ufeff?+{cell}(?:[{separator}]{cell})*+\r?\n?")
