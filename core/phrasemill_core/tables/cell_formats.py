"""A cell stores 7, 1.5 and 0.15 where a person typed 007, 1.50 and 15%."""

import datetime
import decimal
import math
import re
from functools import cache, lru_cache
from typing import Any

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format

_ISO_DATE = "yyyy-mm-dd"
# The file does not say how these look: each computer shows them in its own order.
_LOCAL_FORMATS = {
    **dict.fromkeys([14, *range(27, 32), 36, *range(50, 59)], _ISO_DATE),
    22: f"{_ISO_DATE} hh:mm",
}
# A day, a month and a year in digits, in any order, and perhaps a time.
_DIGITS_DATE = re.compile(
    r"(?:\[.*?\])?(?:(?:d{1,2}|m{1,2}|y+)(?![dmy])[\\/. -]*){3}(?P<time>h[^;]*)?(?:;@)?", re.I
)
_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|E[+-]|(?P<word>[a-z]+)|(?P<dot>\.(?!0))', re.I)


def built_in_format(number: int) -> str:
    return _LOCAL_FORMATS.get(number) or BUILTIN_FORMATS.get(number, "General")


@lru_cache(maxsize=1 << 16)
def shown_number(stored: str, cell_format: str, from_1904: bool = False) -> str:
    """A number or date as its format shows it. With no format, it keeps every digit."""
    number = float(stored)
    plain = stored if stored.isdecimal() else f"{decimal.Decimal(f'{number:.15g}'):f}"
    if cell_format.lower() in ("general", "@") or not math.isfinite(number):
        return plain
    # The cell knows its day and month, and 01/02/2026 would not. Midnight stands for no time.
    if date := _DIGITS_DATE.fullmatch(cell_format):
        has_time = date["time"] and not number.is_integer()
        cell_format = f"{_ISO_DATE} {date['time']}" if has_time else _ISO_DATE
    # 1.005 is stored as slightly less, and a spreadsheet still rounds it up.
    value = int(number) if number.is_integer() else math.nextafter(number, number * 2)
    explicit = _explicit(cell_format, decimals=len(plain.partition(".")[2]))
    # ssf sets its own rounding for the whole thread.
    with decimal.localcontext(rounding=decimal.ROUND_HALF_UP):
        formatter = _formatter(from_1904)
        try:
            shown: str = formatter.format(explicit, value)
        except (ArithmeticError, LookupError, TypeError, ValueError):
            # As a spreadsheet marks a cell that it cannot show. The bare number could mislead.
            return "#VALUE!"
    # Formats pad with spaces, to line a column up.
    return re.sub(" +", " ", shown).strip()


@lru_cache(maxsize=1024)
def _explicit(cell_format: str, decimals: int) -> str:
    """Spells out what ssf misreads: General beside a unit, a bare unit, and a date's dots."""
    has_digits = bool(re.search(r"[#0?]", re.sub(r"\.0+", "", _TOKEN.sub("", cell_format))))
    is_date = not has_digits and is_date_format(cell_format)

    def spelled(token: re.Match[str]) -> str:
        if token[0].lower() == "general":
            return f"0.{'0' * decimals}".rstrip(".")
        return f'"{token[0]}"' if token["dot" if is_date else "word"] else token[0]

    return _TOKEN.sub(spelled, cell_format)


@cache
def _formatter(from_1904: bool) -> Any:
    from ssf import SSF

    # Its locales need an older Babel. Without them, names of months are English.
    return SSF(tzinfo=datetime.UTC, date1904=from_1904, locale_support=False, errors="raise")
