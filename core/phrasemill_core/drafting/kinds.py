"""Infers an attribute's kind from its header and its values, or asks what is missing."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from statistics import fmean

from phrasemill_core.columns import Column, UnreadableError, read_cell
from phrasemill_core.columns.amounts import read_number, split_amount
from phrasemill_core.columns.units import find_currency, find_unit, quantity_of
from phrasemill_core.dictionary import is_common, is_plural
from phrasemill_core.drafting.frames import counted, frames_for, takes_figures
from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.drafting.suiting import YEARS
from phrasemill_core.exports.headers import MEASURE_ROLES, MONEY_ROLES, SIDES, Header
from phrasemill_core.exports.vocabulary import joined, listed, meanings

# The share of values that must fit a kind. The rest are omitted, with the reason.
_FITTING = 0.7
_COUNT_ROLES = ("bedrooms", "bathrooms", "guests", "pages")
_DATE_ROLES = ("year", "built", "released", "start", "end")
_UNIT_ROLES = (*MEASURE_ROLES, "warranty", "mileage")
_LIST_ROLES = ("age", "color", "size", "material", "pattern", "style", "climate", "genre")
_LONGEST_ITEM = 60
# These are copied even where they look like a number or a date.
_TEXT_ROLES = (
    "availability",
    "condition",
    "brand",
    "category",
    "model",
    "trim",
    "series",
    "size",
    "color",
    "address",
    "price unit",
)


@dataclass(frozen=True)
class Context:
    locale: str
    currency: str
    # The decimal mark that the table's other columns show.
    decimal: str
    # The table's other attributes, by `type_key`.
    profiles: Mapping[str, Profile]
    currency_column: str


@dataclass(frozen=True)
class Guess:
    column: Column
    # What must be set before the column can be said: "currency", "unit", "order" or "decimal".
    needs: str = ""


def guess_kind(profile: Profile, context: Context) -> Guess:
    header = profile.header
    name, role = header.name, header.role
    if role in _TEXT_ROLES and not header.unit:
        return Guess(_text(profile))
    is_binary = set(profile.values) <= {"0", "1"}
    is_count = (
        role in (*_COUNT_ROLES, *_UNIT_ROLES, *MONEY_ROLES)
        or bool(counted(header.label))
        or takes_figures(header.label)
    )
    is_count = is_count and not header.label.startswith(("has ", "is "))
    flag = Column(name, "flag")
    if not (is_binary and (is_count or header.unit)) and _fit(flag, profile, context)[0] >= 0.9:
        return Guess(flag)
    # Years that are taken for numbers gain a comma.
    are_years = not header.unit and all(map(YEARS.fullmatch, profile.values)) and not role
    guess = _date(profile, context) or (None if are_years else _amount(profile, context))
    return guess or Guess(_text(profile))


def decimal_mark(values: Iterable[str]) -> str:
    """The one mark with which all the numbers can be read, if there is just one."""
    numbers = [number for value in values for number in split_amount(value)[0]]
    counts = dict.fromkeys(".,", 0)
    for number in numbers:
        for mark in counts if "." in number or "," in number else ():
            try:
                read_number(number, mark)
                counts[mark] += 1
            except UnreadableError:
                continue
    return "" if counts["."] == counts[","] else max(counts, key=counts.__getitem__)


def _fit(column: Column, profile: Profile, context: Context, twin: str = "") -> tuple[float, str]:
    """The share of values that can be read, and the key that would let more be."""
    fitting, needs = [], ""
    common = [value for value, _ in profile.values.most_common(300)]
    for value in common:
        try:
            read_cell(column, value, context.locale, twin)
            fitting.append(value)
        except UnreadableError as error:
            if error.key:
                fitting.append(value)
                needs = needs or error.key
    return profile.share(fitting) / profile.share(common), needs


def _date(profile: Profile, context: Context) -> Guess | None:
    header = profile.header
    is_dated = header.role in _DATE_ROLES or header.label.lower().endswith(("year", "date", "jahr"))
    # A year that is taken for a number gains a comma. A number taken for a year stays as typed.
    is_dated = is_dated or (
        not (header.role or header.unit)
        and all(re.fullmatch(r"(18|19|20)\d\d", value) for value in profile.values)
    )
    if not is_dated and any(re.fullmatch(r"[\d.]{1,7}|\d{8}", v) for v in profile.values):
        return None
    column = Column(header.name, "date")
    share, needs = _fit(column, profile, context)
    if share < _FITTING:
        return None
    orders = [replace(column, order=order) for order in ("dmy", "mdy")]
    day_first, month_first = (_fit(each, profile, context)[0] for each in orders)
    if day_first != month_first and max(day_first, month_first) == share:
        return Guess(orders[month_first > day_first])
    return Guess(column, needs)


def _amount(profile: Profile, context: Context) -> Guess | None:
    header = profile.header
    parts = {value: split_amount(value) for value in profile.values}
    # A price or a weight that is copied as typed would pass "abc" or "1.2E+03" on to a shopper.
    is_money = header.role in MONEY_ROLES or header.is_rate
    is_sure = is_money or (header.role in MEASURE_ROLES and header.unit)
    # Cone 06 is not cone 6, and the 1980s are no seconds.
    if not is_sure and any(re.match(r"0\d|(?:1[5-9]|20)?\d0['’]?s$", value) for value in parts):
        return None
    least = 1e-9 if is_sure else _FITTING
    if profile.share([value for value, (numbers, _) in parts.items() if numbers]) < least:
        return None
    marks = {mark for numbers, mark in parts.values() if numbers}
    decimal = decimal_mark(profile.values) or context.decimal
    column = Column(header.name, "number", decimal=decimal)
    twin = ""
    is_priced = any(find_currency(mark) and not find_unit(mark) for mark in marks - {""})
    # A gauge of 12 AWG is not in florins.
    is_priced = is_priced and not takes_figures(header.label)
    if is_money or header.currency or is_priced:
        own = find_currency(header.currency, context.locale, context.currency)
        twin = "" if own else context.currency_column
        currency = own or ("" if twin else context.currency)
        column = replace(column, kind="money", currency=currency, currency_column=twin)
    elif "gr" in marks and not header.role:
        return None  # Grains, perhaps, and not grams.
    elif profile.is_choice or (_is_picked(profile) and not _unit_twin(profile, context)):
        return None  # "6 or 20 mm" is no "6 to 20 mm".
    elif header.unit or marks != {""} or _wants_unit(header) or _unit_twin(profile, context):
        twin = "" if header.unit else _unit_twin(profile, context)
        column = replace(column, kind="measure", unit=header.unit, unit_column=twin)
    sample = next((p for p in context.profiles.values() if p.header.name == twin), None)
    written = sample.values.most_common(1)[0][0] if sample else ""
    share, needs = _fit(column, profile, context, written)
    # Text says every value as it is typed, so it is the better kind for a mixed column.
    is_mixed = "" not in marks or any(re.search(r"\d/\d", value) for value in parts)
    is_lossy = share < 1 and is_mixed and column.kind == "measure"
    if share < least or is_lossy:
        return None
    if not any(re.search(r"\d[.,]\d{3}(?!\d)", value) for value in profile.values):
        column = replace(column, decimal=decimal.strip("."))
    if needs in ("unit", "currency") and profile.share([v for v in parts if parts[v][1]]) > 0.5:
        needs = ""
    return Guess(column, needs)


def _is_picked(profile: Profile) -> bool:
    """A weight or a side only follows from what the shopper picks."""
    follows = profile.header.role in ("weight", *SIDES) and not profile.is_named
    return profile.is_choice or (profile.varies and not follows)


def _wants_unit(header: Header) -> bool:
    """As a length does, and so a sleeve length."""
    last = joined(header.label.rpartition(" ")[2])
    return header.role in _UNIT_ROLES or meanings("roles").get(last) in MEASURE_ROLES


def _unit_twin(profile: Profile, context: Context) -> str:
    """`weight_unit` for `weight`, and `dimensions_unit` for each side."""
    header = profile.header
    stems = [joined(header.label)]
    if header.role in SIDES:
        stems += ["dimensions", "dimension", "size", "length"]
    for stem in stems:
        wanted = {stem + joined(word) for word in listed("unit")}
        for other in context.profiles.values():
            if joined(other.header.label) in wanted:
                return other.header.name
    for other in context.profiles.values():
        # A column called just "Unit" serves the one measure that its values suit.
        units = {quantity_of(find_unit(value)) for value in other.values}
        suits = {"weight": "mass", "capacity": "volume"}.get(header.role)
        if other.header.label in listed("unit") and units == {suits}:
            return other.header.name
    return ""


def _text(profile: Profile) -> Column:
    header = profile.header
    slots = {
        frame.text for frame in frames_for(header.label, header.role) if frame.found_by != "form"
    }
    # "Rioja, Spain" is one place, and "Wash cold, dry flat" one sentence.
    is_whole = any("{place}" in text for text in slots) or "{order}" in slots
    is_whole = is_whole or any(", or " in value for value in profile.values)
    is_one = is_whole or (header.role and header.role not in _LIST_ROLES)
    is_parted = profile.is_named and (profile.has_several or profile.is_choice)
    for mark in "" if is_parted or is_one else "|;,":
        pattern = r"(?<![\\\d]),|,(?=\s)" if mark == "," else re.escape(mark)
        cells = [re.split(pattern, value) for value in profile.values]
        items = [item.strip() for cell in cells for item in cell]
        # "Portland, Oregon" repeats its parts too, but they never change places.
        trade = {item.strip() for cell in cells for item in cell[1:]} & {
            c[0].strip() for c in cells
        }
        are_words = fmean(all(map(is_common, item.lower().split())) for item in items) > _FITTING
        is_likely = slots or trade or are_words or is_plural(header.label.rpartition(" ")[2])
        is_likely = is_likely or any(re.search(",[A-Z][a-z]", value) for value in profile.values)
        is_short = max(map(len, items)) < _LONGEST_ITEM or header.role
        if len(items) > len(cells) and (mark == "|" or (is_likely and is_short)):
            return Column(header.name, "list", separator=mark)
    return Column(header.name)
