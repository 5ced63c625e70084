"""An xlsx workbook's cells as text, as the spreadsheet shows them."""

import datetime
import io
import re
import warnings
import zlib
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Context, Decimal
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import BadZipFile

from openpyxl import load_workbook

from phrasemill_core.text_files import file_error

_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, OSError, SyntaxError, ValueError)
_NUMBER_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|[#0?][#0?,]*(?:\.[#0?]*)?|\.[#0?]+|.')
_DATE_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.|y+|m+|d+|.', re.IGNORECASE)
_WIDE_ENOUGH = Context(prec=400, rounding=ROUND_HALF_UP)


def read_sheets(file: BinaryIO, path: Path) -> Iterator[Iterator[list[str]]]:
    """The rows of each visible sheet, empty ones included."""
    # They are about features that reading values does not need, such as data validation.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        seekable = file if file.seekable() else io.BytesIO(file.read())
        workbook = load_workbook(seekable, read_only=True, data_only=True)
    except _DAMAGE as error:
        raise _unreadable(path) from error
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            yield _read_sheet(sheet, path)


def _unreadable(path: Path) -> Exception:
    return file_error(path, "this is not a readable xlsx workbook. Save it again as xlsx or CSV")


def _read_sheet(sheet: Any, path: Path) -> Iterator[list[str]]:
    # Some programs record a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    try:
        for row in sheet.iter_rows():
            yield [shown_text(cell.value, cell.number_format or "") for cell in row]
    except _DAMAGE as error:
        raise _unreadable(path) from error


def shown_text(value: object, cell_format: str) -> str:
    """A cell stores 7, 1.5 and 0.15 where a person typed 007, 1.50 and 15%."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _shown_number(value, cell_format)
    if isinstance(value, datetime.datetime | datetime.time):
        return _shown_moment(value, cell_format)
    return str(value)


def _shown_number(value: float, cell_format: str) -> str:
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    tokens = _NUMBER_TOKEN.findall(cell_format.split(";")[0])
    places = [token for token in tokens if token.lstrip(".").startswith(("#", "0", "?"))]
    # General, and formats such as fractions and exponents, give the plain number.
    if len(places) != 1 or places[0].endswith(","):
        return f"{number:f}"
    magnitude = abs(number) * 100 ** tokens.count("%")
    parts = [_digits(magnitude, token) if token in places else _literal(token) for token in tokens]
    return ("-" if number < 0 else "") + "".join(parts).strip()


def _digits(number: Decimal, places: str) -> str:
    before, _, after = places.partition(".")
    rounded = number.quantize(Decimal(1).scaleb(-len(after)), context=_WIDE_ENOUGH)
    whole, _, fraction = f"{rounded:{',' if ',' in before else ''}f}".partition(".")
    fraction = fraction.rstrip("0").ljust(after.count("0"), "0")
    return whole.zfill(before.count("0")) + (f".{fraction}" if fraction else "")


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "[_*" else token.removeprefix("\\").strip('"')


def _shown_moment(moment: datetime.datetime | datetime.time, cell_format: str) -> str:
    clock = moment.strftime("%H:%M:%S" if moment.second else "%H:%M")
    if isinstance(moment, datetime.time):
        return clock
    if clock != "00:00":
        return f"{moment.date()} {clock}"
    # The order of an all-digit date depends on the computer that shows it.
    if "mmm" not in cell_format.lower() or re.search("h+:", cell_format, re.IGNORECASE):
        return str(moment.date())
    codes = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "d": str(moment.day)}
    codes |= {"dd": "%d", "ddd": "%a", "dddd": "%A"}
    return "".join(
        moment.strftime(codes[token.lower()]) if token.lower() in codes else _literal(token)
        for token in _DATE_TOKEN.findall(cell_format.split(";")[0])
    )
