"""The lines of a user's file or of standard input, with failures that name their cause."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from phrasemill_core.errors import InvalidArgumentError

STANDARD_INPUT = Path("-")


def file_error(path: Path, problem: str) -> InvalidArgumentError:
    name = "standard input" if path == STANDARD_INPUT else path
    return InvalidArgumentError(f"{name}: {problem}", "BAD_FILE")


@contextmanager
def open_bytes(path: Path) -> Iterator["io.BufferedReader[io.FileIO]"]:
    try:
        from_pipe = path == STANDARD_INPUT
        raw = io.FileIO(sys.stdin.fileno() if from_pipe else path, closefd=not from_pipe)
    except OSError as error:
        raise file_error(path, str(error.strerror)) from error
    with io.BufferedReader(raw) as file:
        yield file


def decode_lines(file: BinaryIO, path: Path, encoding: str) -> Iterator[str]:
    """Lines that end in a line feed, whatever ended them in the file."""
    try:
        with io.TextIOWrapper(file, encoding) as text:
            for line in text:
                yield line.removeprefix("\ufeff")
    except LookupError as error:
        raise InvalidArgumentError(
            f"--encoding {encoding} is no text encoding: try utf-8, cp1252 or utf-16",
            field="encoding",
        ) from error
    except UnicodeError as error:
        raise file_error(
            path,
            f"this is not {encoding} text. Name its encoding with --encoding "
            "(Windows programs often save cp1252 or utf-16)",
        ) from error


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """Every line without its end, empty ones included. `-` is standard input."""
    with open_bytes(path) as file:
        for line in decode_lines(file, path, encoding):
            yield line.removesuffix("\n")
