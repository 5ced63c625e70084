"""Reads a date strictly."""

import re
from datetime import date
from functools import cache

from babel.dates import get_date_format, get_month_names

from phrasemill_core.columns.column import Day, UnreadableError

_TIME = re.compile(
    r"(?:T|,? )\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[AP]M|Z|UTC|[-+]\d\d:?\d\d)?$", re.I
)
_YEAR_FIRST = re.compile(r"([12]\d{3})(?:([-/.])(\d\d?)(?:\2(\d\d?))?)?")
_COMPACT = re.compile(r"([12]\d{3})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
_WORD = re.compile(r"(\d+)(?:st|nd|rd|th|er)?|([^\W\d_]+)")


@cache
def _months(locale: str) -> dict[str, int]:
    return {"sept": 9} | {
        name.lower().rstrip("."): number
        for source in ("en", locale)
        for names in (
            get_month_names("wide", "format", source),
            get_month_names("wide", "stand-alone", source),
            get_month_names("abbreviated", "format", source),
            get_month_names("abbreviated", "stand-alone", source),
        )
        for number, name in names.items()
    }


@cache
def _writes_day_dot(locale: str) -> bool:
    return bool(re.match(r"d+\.", get_date_format("short", locale).pattern))


def _exists(parts: tuple[int, ...]) -> bool:
    try:
        date(*(*parts, 1, 1)[:3])
    except ValueError:
        return False
    return True


def _readings(text: str, order: str, locale: str) -> set[tuple[int, ...]]:
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return {tuple(int(part) for part in match.groups() if part and part.isdigit())}
    if match := _YEAR_LAST.fullmatch(text):
        if len(match[4]) == 2:
            raise UnreadableError(f"{text} has no century: write its year with four digits")
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        order = order or ("dmy" if match[2] == "." and _writes_day_dot(locale) else "")
        by_order = {"dmy": (year, second, first), "mdy": (year, first, second)}
        return {parts for name, parts in by_order.items() if order in ("", name)}
    words = _WORD.findall(text.lower())
    names = [name for _, name in words if name and name not in ("of", "de")]
    numbers = sorted((digits for digits, _ in words if digits), key=len, reverse=True)
    has_year = 1 <= len(numbers) <= 2 and len(numbers[0]) == 4
    if has_year and len(names) == 1 and names[0] in _months(locale):
        return {(int(numbers[0]), _months(locale)[names[0]], *map(int, numbers[1:]))}
    return set()


def read_date(cell: str, order: str = "", locale: str = "en_US") -> Day:
    """A day, a month or a year. `order` settles 3/4/2025, and a time of day is ignored."""
    text = _TIME.sub("", cell[:80])
    readings = [Day(*parts) for parts in _readings(text, order, locale) if _exists(parts)]
    if len(readings) > 1:
        raise UnreadableError(f"{text} can be read in two ways: set order to dmy or mdy", "order")
    if not readings and len(text) == 5 and text.isdigit():
        raise UnreadableError(f"{text} is a spreadsheet's count of days: format it as a date")
    if not readings:
        raise UnreadableError(f"{text} is not a date" + (f" in {order} order" if order else ""))
    return readings[0]
