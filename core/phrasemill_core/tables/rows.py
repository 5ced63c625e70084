"""A table, its rows, and where in a file it was found."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.notation import parse_records
from phrasemill_core.records import Record, type_key

NOTATION_COLUMN = "mr"
TEXT_COLUMNS = ("text", "ref")
SPREADSHEET_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!")

# NUL, terminal colours, the soft hyphen, the zero-width space, the word joiner, a byte-order mark.
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0\xad\u200b\u2060\ufeff]")
# Joiners and direction marks shape emoji and scripts inside a text, and do nothing at its ends.
_IDLE_AT_ENDS = " \xa0\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
# Text pasted from a web page has these between words. After a number, one is meant.
_STRAY_NO_BREAK = re.compile(r"\xa0(?<=[^\W\d]\xa0)(?=\w)")


class JsonNumber(str):
    """A number as its file spells it."""


def clean_cell(text: str) -> str:
    """What a person sees in a cell: no padding, nothing invisible, and one form of each accent."""
    if text.isascii() and text.isprintable():
        return text.strip()
    visible = _INVISIBLE.sub("", text).strip().strip(_IDLE_AT_ENDS)
    return unicodedata.normalize("NFC", _STRAY_NO_BREAK.sub(" ", visible))


@dataclass(frozen=True, slots=True)
class Row:
    # As a spreadsheet counts: a title, the header and empty rows have numbers too.
    number: int
    # Column and value, as they came. Values from JSON keep their structure.
    cells: Sequence[tuple[str, object]] = ()
    problem: str = ""

    def fields(self, clean: Callable[[str], str] = clean_cell) -> list[Record]:
        """The filled cells of named columns. Raises the row's problem, if it has one."""
        if self.problem:
            raise InvalidArgumentError(self.problem, "BAD_ROW")
        fields: list[Record] = []
        for name, value in self.cells:
            if name and value != "":
                _add_fields(fields, name, value, clean)
        return fields

    def records(self, skipped_keys: Collection[str] = TEXT_COLUMNS) -> list[Record]:
        records = []
        for field in self.fields():
            key = type_key(field.type)
            if key not in skipped_keys:
                records += parse_records(field.value) if key == NOTATION_COLUMN else [field]
        return records

    def values(self, column: str, clean: Callable[[str], str] = clean_cell) -> list[str]:
        return [value for name, value in self.fields(clean) if type_key(name) == type_key(column)]


def _add_fields(
    fields: list[Record], name: str, value: object, clean: Callable[[str], str]
) -> None:
    if isinstance(value, str):
        if text := clean(value):
            fields.append(Record(name, text))
    elif isinstance(value, list):
        for item in value:
            _add_fields(fields, name, item, clean)
    elif isinstance(value, dict):
        for key, item in value.items():
            _add_fields(fields, f"{name}.{key}", item, clean)
    elif isinstance(value, bool):
        fields.append(Record(name, str(value).lower()))


@dataclass(frozen=True)
class Origin:
    """What it takes to find a table's cells in its file again."""

    path: Path
    format: Literal["delimited", "json", "workbook"]
    encoding: str = "utf-8"
    header_row: int = 0
    # The sheet's file within a workbook.
    sheet: str = ""


@dataclass(frozen=True)
class Table:
    # Later rows of JSON may bring more columns.
    columns: list[str]
    rows: Iterator[Row]
    separator: str = ","
    origin: Origin | None = None

    def find_column(self, names: Iterable[str]) -> str | None:
        """The first of `names` that the table has, as the table spells it."""
        spellings = {type_key(column): column for column in self.columns}
        return next((spellings[key] for key in map(type_key, names) if key in spellings), None)

    def column_list(self) -> str:
        return ", ".join(column[:40] for column in self.columns[:40] if column)
