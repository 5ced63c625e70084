"""Writes values as a locale does. Babel gives each shape once, and it is then filled in."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache

from babel import Locale, UnknownLocaleError
from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.numbers import (
    format_currency,
    format_decimal,
    get_currency_precision,
    get_decimal_symbol,
    get_group_symbol,
)
from babel.units import format_unit

from phrasemill_core.columns.column import AMOUNTS, Column, Day, Value
from phrasemill_core.columns.units import SPELLED_OUT, is_babel_unit
from phrasemill_core.dictionary import in_prose
from phrasemill_core.english import join_list, word_set

# What stands between a range's ends. Other languages get a dash.
_RANGE_WORDS = {"de": " bis ", "en": " to ", "es": " a ", "fr": " à ", "it": " a ", "nl": " tot "}
_DIGITS = re.compile(r"\d(?:.*\d)?")
# Capitals that are no shouted word: they have no vowel, hold a digit, or are a known abbreviation.
_ABBREVIATION = re.compile(r"^[^AEIOUYÀ-ÝΑ-Я]+$|[\d®™]|-[A-Z]$")
# Names of materials and standards that are written like any capitalised word.
_TRADEMARKS = word_set(
    "alcantara cordura gore-tex kevlar lycra plexiglas pyrex teflon tencel velcro vibram "
    "alexa android bluetooth ethernet lightning matter thunderbolt wi-fi wifi z-wave zigbee"
)
_ACRONYMS = word_set("ABS ATV EU EVA HDMI HEPA LED OLED PU RAM SUV TPU UK US USA USB UV")


def cased(text: str, case: str) -> str:
    if case == "prose":
        return in_prose(text)
    if case == "upper":
        return text.upper()
    if case == "lower" and text == text.lower():
        return text
    is_shouted = text.isupper()
    change = str.lower if case == "lower" else str.capitalize
    return " ".join(
        word if _is_name(word, is_shouted) else change(word) for word in text.split(" ")
    )


def _is_name(word: str, is_shouted: bool) -> bool:
    """Whether its capitals are part of it, as in "LumaTech", "Lycra®", "XL" and "with USB-C"."""
    if word.lower().strip(",") in _TRADEMARKS:
        return True
    if word.isupper():
        return not is_shouted or word in _ACRONYMS or bool(_ABBREVIATION.search(word))
    return bool(re.search(r"[a-z][A-Z]|[®™]", word))


class Formats:
    def __init__(self, locale: str = "en_US") -> None:
        """Raises ValueError for a locale that Babel does not know."""
        try:
            self._locale = Locale.parse(locale.replace("-", "_"))
        except (ValueError, UnknownLocaleError):
            raise ValueError(f"{locale!r} is not a locale such as en_US or de_DE") from None
        self.locale, self.language = str(self._locale), self._locale.language
        self.is_english = self.language == "en"
        self._marks = str.maketrans(
            {".": get_decimal_symbol(self._locale), ",": get_group_symbol(self._locale)}
        )
        self._groups_by_three = self._locale.decimal_formats[None].grouping == (3, 3)
        self._money_shape = lru_cache(maxsize=256)(self._find_money_shape)
        self._joints = lru_cache(maxsize=2)(self._find_joints)
        self._date = lru_cache(maxsize=4096)(self._write_date)
        self._unit_shapes: dict[tuple[str, str], tuple[str, str]] = {}

    def say(self, column: Column, values: Sequence[Value], joint: str = "and") -> str:
        """One value, a range of amounts, or a list joined by `joint`: "and" or "or"."""
        if len(values) == 1:
            return self.item(column, values[0])
        if column.kind in AMOUNTS and joint == "and" and len({one.unit for one in values}) == 1:
            low, high = min(values), max(values)
            if low == high:
                return self.item(column, low)
            first = self.item(column, low if column.kind == "money" else Value(low.content))
            return first + _RANGE_WORDS.get(self.language, "–") + self.item(column, high)
        return self.join(list(dict.fromkeys(self.item(column, one) for one in values)), joint)

    def item(self, column: Column, value: Value) -> str:
        content, unit = value
        if isinstance(content, str):
            if column.words:
                return column.words.get(content, "")
            return cased(content, column.case) if column.case else content
        if isinstance(content, Day):
            return self._date(content)
        if column.kind == "money":
            return self._money(content, unit)
        return self._measure(content, unit) if unit else self._number(content)

    def join(self, items: Sequence[str], joint: str = "and") -> str:
        if len(items) > 1 and self.is_english:
            return join_list(items, self._joints(joint))
        return format_list(items, "or" if joint == "or" else "standard", self._locale)

    def _find_joints(self, joint: str) -> list[str]:
        style = self._locale.list_patterns["or" if joint == "or" else "standard"]
        return [style[place].format("", "") for place in ("2", "end")]

    def _number(self, number: Decimal, decimals: int = 0) -> str:
        """With at least that many decimals, and all that the number has."""
        whole, _, part = f"{number:,f}".partition(".")
        part = "." + part.ljust(decimals, "0") if part else ""
        if self._groups_by_three:
            return (whole + part).translate(self._marks)
        grouped = format_decimal(abs(int(number)), locale=self._locale)
        return "-" * (number < 0) + grouped + part.translate(self._marks)

    def _money(self, amount: Decimal, currency: str) -> str:
        before, after, decimals = self._money_shape(currency, amount < 0)
        return before + self._number(amount.copy_abs(), decimals) + after

    def _find_money_shape(self, currency: str, is_negative: bool) -> tuple[str, str, int]:
        sample = format_currency(-1 if is_negative else 1, currency, locale=self._locale)
        before, after = _DIGITS.split(sample)
        # CLDR parts a code from its digits ("CHF 5"), and Babel leaves that out.
        return before + "\u00a0" * before[-1:].isalpha(), after, get_currency_precision(currency)

    def _measure(self, amount: Decimal, unit: str) -> str:
        if not is_babel_unit(unit):
            return f"{self._number(amount)} {unit}"
        key = unit, self._locale.plural_form(amount)
        if key not in self._unit_shapes:
            is_long = unit.startswith(SPELLED_OUT)
            sample = format_unit(amount, unit, "long" if is_long else "short", "0", self._locale)
            number = re.search(r"[-−]?[0-9]+", sample)
            if not number:
                return sample  # Arabic has a word for "two years".
            self._unit_shapes[key] = sample[: number.start()], sample[number.end() :]
        before, after = self._unit_shapes[key]
        return before + self._number(amount) + after

    def _write_date(self, day: Day) -> str:
        if day.day:
            return format_date(date(*day), "long", self._locale)
        if day.month:
            first = date(day.year, day.month, 1)
            return format_skeleton("yMMMM", first, locale=self._locale)
        return str(day.year)
