"""Infers an attribute's kind from its header and its values, or asks what is missing."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from phrasemill_core.columns import Column, UnreadableError, read_cell
from phrasemill_core.columns.amounts import read_number, split_amount
from phrasemill_core.columns.units import find_currency, find_unit, quantity_of
from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.english import singular
from phrasemill_core.exports.headers import MEASURE_ROLES, MONEY_ROLES, SIDES
from phrasemill_core.exports.vocabulary import joined, listed

# The share of values that must fit a kind. The rest are omitted, with the reason.
_FITTING = 0.7
_COUNT_ROLES = ("bedrooms", "bathrooms", "guests", "pages")
_DATE_ROLES = ("year", "built", "released", "start", "end")
_UNIT_ROLES = (*MEASURE_ROLES, "voltage", "runtime", "warranty", "coverage", "memory", "mileage")
_LIST_ROLES = (
    *("color", "size", "material", "pattern", "style", "climate", "activity", "features"),
    *("ingredients", "compatibility", "connectivity", "platform", "genre", "flavor", "scent"),
)
# These are copied even where they look like a number or a date.
_TEXT_ROLES = (
    "availability",
    "brand",
    "category",
    "model",
    "trim",
    "series",
    "size",
    "color",
    "address",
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
    is_count = role in (*_COUNT_ROLES, *_UNIT_ROLES, *MONEY_ROLES) or counted(header.label)
    flag = Column(name, "flag")
    if not (is_binary and (is_count or header.unit)) and _fit(flag, profile, context)[0] >= 0.9:
        return Guess(flag)
    return _date(profile, context) or _amount(profile, context) or Guess(_text(profile))


def counted(label: str) -> str:
    """What a column counts: "stops" for "number of stops", and "pockets" for "pockets"."""
    if match := re.fullmatch(r"(?:number|num|no)(?: of)? (.+s)|(.+) count", label):
        return match[1] or match[2]
    return label if " " not in label and singular(label) != label else ""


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
    # A price that is copied as typed would pass "abc" or "1.2E+03" on to a shopper.
    least = 1e-9 if header.role in MONEY_ROLES else _FITTING
    if profile.share([value for value, (numbers, _) in parts.items() if numbers]) < least:
        return None
    marks = {mark for numbers, mark in parts.values() if numbers}
    decimal = decimal_mark(profile.values) or context.decimal
    column = Column(header.name, "number", decimal=decimal)
    twin = ""
    is_priced = any(find_currency(mark) and not find_unit(mark) for mark in marks - {""})
    if header.role in MONEY_ROLES or header.currency or is_priced:
        own = find_currency(header.currency, context.locale, context.currency)
        twin = "" if own else context.currency_column
        currency = own or ("" if twin else context.currency)
        column = replace(column, kind="money", currency=currency, currency_column=twin)
    elif profile.is_choice and not header.unit:
        return None  # "8GB or 16GB" is best as the shop wrote it.
    elif header.unit or marks != {""} or header.role in _UNIT_ROLES or _unit_twin(profile, context):
        twin = "" if header.unit else _unit_twin(profile, context)
        column = replace(column, kind="measure", unit=header.unit, unit_column=twin)
    sample = next((p for p in context.profiles.values() if p.header.name == twin), None)
    written = sample.values.most_common(1)[0][0] if sample else ""
    share, needs = _fit(column, profile, context, written)
    # Text says every value as it is typed, so it is the better kind for a mixed column.
    is_lossy = share < 1 and "" not in marks and column.kind == "measure"
    if share < least or is_lossy:
        return None
    if not any(re.search(r"\d[.,]\d{3}(?!\d)", value) for value in profile.values):
        column = replace(column, decimal=decimal.strip("."))
    if needs in ("unit", "currency") and profile.share([v for v in parts if parts[v][1]]) > 0.5:
        needs = ""
    return Guess(column, needs)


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
    is_one = header.role and header.role not in _LIST_ROLES
    # "WiFi + App" is two items, and "HDR10+" is one.
    has_pluses = bool(header.role) and all("+" not in v.replace(" + ", "") for v in profile.values)
    for mark in "" if profile.is_named or is_one else "|;," + "+" * has_pluses:
        pattern = r"(?<![\\\d]),|,(?=\s)" if mark == "," else re.escape(mark)
        cells = [value for value in profile.values if re.search(pattern, value)]
        items = [item.strip() for cell in profile.values for item in re.split(pattern, cell)]
        repeats = len(set(items)) < 0.8 * len(items) and max(map(len, items)) < 40
        is_plural = singular(header.label) != header.label
        # "Portland, Oregon" repeats its parts too, but they never change places.
        later = {item.strip() for cell in cells for item in re.split(pattern, cell)[1:]}
        trade = later & {re.split(pattern, cell)[0].strip() for cell in profile.values}
        if cells and (mark == "|" or header.role or is_plural or (repeats and trade)):
            return Column(header.name, "list", separator=mark)
    return Column(header.name)
