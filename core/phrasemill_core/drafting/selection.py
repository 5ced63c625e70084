"""Chooses the attributes to say, and the one that speaks for each role."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from phrasemill_core.columns import Column
from phrasemill_core.columns.amounts import split_amount
from phrasemill_core.columns.column import AMOUNTS
from phrasemill_core.columns.reading import loose, read_flag
from phrasemill_core.columns.units import find_unit, quantity_of
from phrasemill_core.drafting.kinds import Context, Guess, decimal_mark, guess_kind
from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.drafting.screening import reason_to_skip
from phrasemill_core.drafting.style import Style
from phrasemill_core.exports.grouping import row_kind
from phrasemill_core.exports.headers import (
    MEASURE_ROLES,
    MONEY_ROLES,
    SIDES,
    ZERO_IS_UNKNOWN,
    Header,
)
from phrasemill_core.exports.shape import Shape
from phrasemill_core.exports.vocabulary import joined, listed, meanings, names, words_of
from phrasemill_core.wording.grammar import NO, YES

# With this many settings a table is a platform's export, where an unknown column may be another.
_PLATFORM_SETTINGS = 3
# A value that so many products share, with no exception, is a default and not a fact.
_DEFAULT_PRODUCTS = 10


@dataclass
class Said:
    profile: Profile
    column: Column
    role: str = ""
    needs: str = ""


@dataclass
class Selection:
    said: list[Said] = field(default_factory=list)
    # Each attribute that is left out, and why.
    skipped: dict[str, str] = field(default_factory=dict)
    stand_ins: dict[str, str] = field(default_factory=dict)
    is_platform: bool = False

    def of(self, role: str) -> Said | None:
        return next((each for each in self.said if each.role == role), None)

    def skip(self, each: Said, reason: str) -> None:
        self.said.remove(each)
        self.skipped[each.column.name] = reason


def select(
    profiles: Mapping[str, Profile],
    shape: Shape,
    style: Style,
    locale: str,
    headers: Iterable[Header],
) -> Selection:
    """`headers` are all the table's columns, filled or not."""
    kinds = ("a setting", "for search engines")
    settings = sum(header.internal in kinds or header.role == "row kind" for header in headers)
    selection = Selection(is_platform=settings >= _PLATFORM_SETTINGS)
    kept = []
    for profile in profiles.values():
        name = profile.header.name
        if reason := "" if name == shape.name else _reason(profile, shape):
            selection.skipped[name] = reason
        else:
            kept.append(profile)
    decimal = decimal_mark(value for each in kept for value in list(each.values)[:100])
    context = Context(locale, shape.currency, decimal, profiles, shape.prices.get("currency", ""))
    if context.currency_column not in selection.skipped:
        context = replace(context, currency_column="")
    for profile in kept:
        is_name = profile.header.name == shape.name
        guess = Guess(Column(shape.name, "name")) if is_name else guess_kind(profile, context)
        each = Said(profile, guess.column, "name" if is_name else _role(profile), guess.needs)
        selection.said.append(each)
    twins = {each.column.twin for each in selection.said}
    for each in list(selection.said):
        if each.column.name in twins or _is_unit(each):
            selection.skip(each, "a setting")
        elif doubt := _doubt(each, selection):
            selection.skip(each, doubt)
    _settle_roles(selection, shape)
    for each in list(selection.said):
        _add_words(each, selection, style)
    for twin in twins:
        selection.skipped.pop(twin, None)
    return selection


def _reason(profile: Profile, shape: Shape) -> str:
    name, role = profile.header.name, profile.header.role
    if name == shape.prices.get("price"):
        return ""
    if role == "type" and not profile.is_named and all(map(row_kind, profile.values)):
        return "a setting"
    if role == "type" and max(map(len, profile.values)) < 2:
        return "a setting"
    if role in ("price", "net price", "sale price", "former price"):
        return "" if name in shape.prices.values() else "another price"
    if role == "name" and not profile.is_choice:
        return "another name"
    if role in ("category", "brand") and all(map(str.isdigit, profile.values)):
        return "an id"
    return reason_to_skip(profile)


def _role(profile: Profile) -> str:
    if role := profile.header.role:
        unit = profile.header.unit or find_unit(split_amount(next(iter(profile.values)))[1])
        if role in SIDES and unit and quantity_of(unit) != "length":
            return ""  # Such as the length of a film.
        return "" if role in ("name", "type") and profile.is_choice else role
    values = set(map(str.lower, profile.values))
    return next((role for role in names()["values"] if values <= set(listed("values", role))), "")


def _is_unit(each: Said) -> bool:
    return not (each.role or each.profile.is_choice) and "unit" in words_of(each.column.name)


def _doubt(each: Said, selection: Selection) -> str:
    profile, kind = each.profile, each.column.kind
    is_default = len(profile.values) == 1 and len(profile.products) >= _DEFAULT_PRODUCTS
    if each.role in MONEY_ROLES and kind != "money":
        return "not an amount of money"
    if kind == "number" and "date" in words_of(profile.header.label):
        return "a date that was saved as a number"
    if kind in AMOUNTS and profile.has_several and not profile.is_choice:
        return "a list of numbers"
    if each.role == "availability" and any(v.isdigit() and int(v[:9]) > 1 for v in profile.values):
        return "a stock count"
    if set(map(joined, profile.values)) == {names()["defaults"].get(each.role)}:
        return "a setting"
    is_switch = kind == "flag" or (each.role == "availability" and "1" in profile.values)
    if is_default and is_switch and (selection.is_platform or each.role):
        return "the same for every product"
    if each.role or profile.is_choice:
        return ""
    if kind == "money" or (kind == "number" and "price" in words_of(profile.header.label)):
        return "a price that may be internal"
    is_quality = kind == "flag" and joined(profile.header.label).endswith(listed("qualities"))
    is_own = profile.is_named or profile.header.is_custom or is_quality
    # "Sleeve length" and "Frame colour" end like what they describe.
    head = meanings("roles").get(joined(profile.header.label.rpartition(" ")[2]), "")
    is_described = head in ("color", "material", "size", "style", "pattern", *MEASURE_ROLES)
    is_vague = kind in ("flag", "number", "date") or (
        kind != "measure" and len(profile.values) < 3 and not is_described
    )
    return "perhaps a setting" if selection.is_platform and is_vague and not is_own else ""


def _settle_roles(selection: Selection, shape: Shape) -> None:
    """Leaves each role to one attribute. Another of like kind stands in where that is empty."""
    for each in selection.said:
        if each.role == "sale price" and each.column.name == shape.prices.get("price"):
            each.role = "price"
    for role in dict.fromkeys(each.role for each in selection.said if each.role):
        rivals = [each for each in selection.said if each.role == role]
        rivals.sort(key=lambda each: (bool(each.needs), each.profile.header.rank))
        first, *others = rivals
        for other in others:
            is_alike = {first.column.kind, other.column.kind} <= {"text", "list"}
            if other.profile.is_choice and not is_alike:
                other.role = ""
                continue
            selection.skip(other, f"like {first.column.name}")
            if is_alike and role != "category":
                selection.stand_ins[other.column.name] = first.column.name
                first.profile.products |= other.profile.products
                first.profile.is_choice |= other.profile.is_option
    audience = selection.of("audience")
    # "Male" is not "for men" among things for children.
    if audience and selection.of("age"):
        audience.role = ""


def _add_words(each: Said, selection: Selection, style: Style) -> None:
    column, values = each.column, each.profile.values
    words: dict[str, str] = {}
    if each.role == "availability":
        phrases = style["availability"]
        known = {v: phrase for phrase in phrases for v in style.words("availability", phrase)}
        words = _phrases(values, {loose(value): phrase for value, phrase in known.items()})
        if not words:
            selection.skip(each, "perhaps a stock count")
    elif each.role == "audience" and style["audiences"]:
        people = {v: meanings("audiences").get(joined(v), "") for v in values}
        words = {value: style["audiences"][key] for value, key in people.items() if key}
        column = replace(column, missing=tuple(value for value in values if value not in words))
        if not words:
            selection.skip(each, "for nobody in particular")
    elif column.kind == "flag" and each.profile.is_option and style["with or without"]:
        phrases = style["with or without"]
        words = {v: phrases[read_flag(v)] for v in values if v.lower() in YES | NO}
    if words:
        column = Column(column.name, "choice", column.missing, words=words)
    if column.kind in AMOUNTS and each.role in ZERO_IS_UNKNOWN:
        column = replace(column, missing=("0",))
    if column.kind in ("text", "list"):
        unsaid = style.words("missing", each.role)
        if each.role == "pattern" and each.profile.is_option:
            unsaid = []  # "Plain" is then one of the choices.
        column = replace(column, missing=tuple(v for v in values if v.lower() in unsaid))
        if each.role in style.words("lower") and any(v != v.lower() for v in values):
            column = replace(column, case="lower")
    each.column = column


def _phrases(values: Iterable[str], known: Mapping[str, str]) -> dict[str, str]:
    """Each value that was seen, and the usual spelling of every phrase that was not."""
    seen = {value: known[loose(value)] for value in values if loose(value) in known}
    if not seen:
        return {}
    is_binary = all(len(value) < 6 or value == "backorder" for value in seen)
    for spelling, phrase in known.items():
        if phrase not in seen.values() and not is_binary:
            seen[spelling] = phrase
    return seen
