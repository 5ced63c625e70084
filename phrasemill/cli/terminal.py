"""Prints users' text so that it cannot move the cursor or forge a line."""

import json
import re
import sys
from collections.abc import Iterable

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]")
_LINE_BREAKS = re.compile(r"[\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]+")


def visible(text: str) -> str:
    """Spells out control characters other than tab and line feed, as JSON does."""
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def one_line(text: str) -> str:
    return _LINE_BREAKS.sub(" ", text)


def print_result(text: str) -> None:
    """A pipe gets the text byte for byte."""
    print(visible(text) if sys.stdout.isatty() else text)


def print_json(content: object) -> None:
    print(visible(json.dumps(content, ensure_ascii=False)))


def print_note(note: str) -> None:
    print(visible(one_line(note)), file=sys.stderr)


def print_columns(rows: Iterable[tuple[str, ...]]) -> None:
    lines = [list(map(one_line, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print_result("  ".join(map(str.ljust, line, widths)).rstrip())
