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

    is_well_quoted = _row_pattern(separator).fullmatch
    while True:
        try:
            # The strict reader would refuse the spaces that pad a quoted cell.
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True):
                text = "".join(taken)
                if '"' in text and not is_well_quoted(text):
                    raise csv.Error
                taken.clear()
                yield cells, text
            return
        except csv.Error:
            line = taken[0]
            # Such files are often written with no quoting at all.
            is_bare = separator in ("\t", NO_SEPARATOR)
            yield line.rstrip("\r\n").split(separator) if is_bare else _UNCLOSED, line
            unread.extendleft(reversed(taken[1:]))
            taken.clear()


def written_cells(text: str, separator: str) -> list[str]:
    """A row's cells with their quotes and padding. `text` has no line end."""
    if '"' not in text or not _row_pattern(separator).fullmatch(text):
        return text.split(separator)
    return _cell_pattern(separator).findall(text + separator)


def _cell(separator: str) -> str:
    return rf' *+(?:"[^"]*+(?:""[^"]*+)*+" *+|(?!")[^{separator}\r\n]*+)'


@cache
def _cell_pattern(separator: str) -> re.Pattern[str]:
    return re.compile(rf"({_cell(separator)})[{separator}]")


@cache
def _row_pattern(separator: str) -> re.Pattern[str]:
    cell = _cell(separator)
    return re.compile(rf"\ufeff?+{cell}(?:[{separator}]{cell})*+\r?\n?")
