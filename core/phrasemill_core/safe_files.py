"""Writing for a user: a file is whole or absent, and a text stays text in a spreadsheet."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from phrasemill_core.destinations import scratch_beside
from phrasemill_core.text_files import file_error

MAX_SHEET_ROWS = 1_048_576
MAX_SHEET_CELL_CHARS = 32_767

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_SIGNED_NUMBER = re.compile(r"[+-]\d[\d.,]*%?")
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def spool_beside(path: Path) -> IO[str]:
    """A nameless file for rows that wait. Opening it shows early that `path` can be written."""
    try:
        return tempfile.TemporaryFile("w+", encoding="ascii", dir=path.parent)
    except OSError as error:
        raise file_error(path.parent, f"cannot write here: {error.strerror}") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write, which becomes `path` only if the block succeeds."""
    path = path.resolve()
    with scratch_beside(path) as scratch:
        staging = scratch / f"next{path.suffix}"
        yield staging
        if path.exists():
            shutil.copymode(path, staging)
        staging.replace(path)


def inert(cell: str) -> str:
    """A leading apostrophe makes a spreadsheet take a CSV file's cell for text."""
    return f"'{cell}" if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell


def sheet_text(text: str) -> str:
    """With a workbook's escapes for what XML cannot hold."""
    return _NOT_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
