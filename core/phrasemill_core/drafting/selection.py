"""Chooses the attributes to say, and the one that speaks for each role."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from phrasemill_core.columns import Column, is_placeholder
from phrasemill_core.columns.amounts import split_amount
from phrasemill_core.columns.column import AMOUNTS
from phrasemill_core.columns.reading import loose
from phrasemill_core.columns.units import find_unit, quantity_of
from phrasemill_core.dictionary import is_common
from phrasemill_core.drafting.clauses import Leeway, word_clause
from phrasemill_core.drafting.frames import frames_for, spelled
from phrasemill_core.drafting.kinds import Context, Guess, decimal_mark, guess_kind
from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.drafting.screening import KNOWN, Objection, objection_to
from phrasemill_core.drafting.style import Style
from phrasemill_core.drafting.suiting import is_absent
from phrasemill_core.exports.grouping import row_kind
from phrasemill_core.exports.headers import (
    MEASURE_ROLES,
    MONEY_ROLES,
    SIDES,
    ZERO_IS_UNKNOWN,
    Header,
)
from phrasemill_core.exports.prices import is_yes
from phrasemill_core.exports.shape import Shape
from phrasemill_core.exports.vocabulary import joined, listed, meanings, names, words_of

# With this many settings a table is a platform's export, where an unknown column may be another.
_PLATFORM_SETTINGS = 3
# A value that so many products share, with no exception, is a default and not a fact.
_DEFAULT_PRODUCTS = 10
_QUANTITIES = {**dict.fromkeys(SIDES, "length"), "weight": "mass"}
# A column with one of these roles may be an attribute that has the same name.
_ALSO_FACTS = ("copy", "handle", "attributes")
_LONGEST_FACT, _LONGEST_JARGON = 80, 6
_NUMBERED = re.compile(r"[\d,;| ]+|[\da-f|]{32,}")


@dataclass
class Said:
    profile: Profile
    column: Column
    role: str = ""
    needs: str = ""
    # The steps of `tidying` that its sentence needs.
    steps: tuple[str, ...] = ()
    # The sampled products of which it will be said.
    places: set[int] = field(default_factory=set)

    @property
    def key(self) -> str:
        """What stands for it among a sentence's roles."""
        return self.role or f"column {self.column.name}"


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
    kept, objections = [], {}
    for profile in profiles.values():
        name = profile.header.name
        _confirm_role(profile, shape, style)
        objections[name] = Objection() if name == shape.name else _objection(profile, shape)
        if objections[name].reason and not objections[name].unless:
            selection.skipped[name] = objections[name].reason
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
        objection = objections[each.column.name]
        if each.column.name in twins:
            objection = Objection("a setting")
        elif not objection.reason or _is_known(each, objection, style):
            objection = _doubt(each, selection, style)
        if objection.reason and not _is_known(each, objection, style):
            selection.skip(each, objection.reason)
    _settle_roles(selection, shape)
    for each in list(selection.said):
        _add_words(each, selection, style)
        each.places = _places(each)
    for twin in twins:
        selection.skipped.pop(twin, None)
    return selection


def _confirm_role(profile: Profile, shape: Shape, style: Style) -> None:
    """Takes away a role that the values belie: a wine's body, a film's length, a paper's weight."""
    header, role = profile.header, profile.header.role
    unit = header.unit or find_unit(split_amount(next(iter(profile.values)))[1])
    wanted = _QUANTITIES.get(role)
    is_other_measure = bool(wanted and unit and quantity_of(unit) != wanted)
    is_carrier = header.name in (shape.handle, *shape.ids, *shape.packed) and not profile.is_named
    is_brief = max(map(len, profile.values)) < _LONGEST_FACT
    is_fact = role in _ALSO_FACTS and is_brief and not is_carrier and style.is_english
    if is_other_measure or (is_fact and frames_for(header.label)[0].found_by != "form"):
        profile.header = replace(header, role="")
    elif header.name == shape.variation:
        profile.header, profile.is_choice = replace(header, role="", label=role), True


def _objection(profile: Profile, shape: Shape) -> Objection:
    name, role = profile.header.name, profile.header.role
    if name == shape.prices.get("price"):
        return Objection()
    if role == "type" and not profile.is_named and all(map(row_kind, profile.values)):
        return Objection("a setting")
    if role == "type" and max(map(len, profile.values)) < 2:
        return Objection("a setting")
    if role in ("price", "net price", "sale price", "former price"):
        return Objection("" if name in shape.prices.values() else "another price")
    if role in ("name", "variation") and not profile.is_choice:
        return Objection("another name")
    if role in ("category", "brand") and all(map(_NUMBERED.fullmatch, profile.values)):
        return Objection("an id")
    return objection_to(profile)


def _role(profile: Profile) -> str:
    if role := profile.header.role:
        return "" if role in ("name", "type") and profile.is_choice else role
    values = set(map(str.lower, profile.values))
    return next((role for role in names()["values"] if values <= set(listed("values", role))), "")


def _is_known(each: Said, objection: Objection, style: Style) -> bool:
    if not (objection.unless and style.is_english):
        return False
    clause = word_clause(each.profile, _without_absent(each), each.role, Leeway())
    return clause is not None and clause.frame.found_by in objection.unless


def _doubt(each: Said, selection: Selection, style: Style) -> Objection:
    profile, kind = each.profile, each.column.kind
    label = words_of(spelled(profile.header.label))
    is_default = len(profile.values) == 1 and len(profile.products) >= _DEFAULT_PRODUCTS
    if each.role in MONEY_ROLES and kind != "money":
        return Objection("not an amount of money")
    if kind == "number" and "date" in label:
        return Objection("a date that was saved as a number")
    if kind in AMOUNTS and profile.has_several and not profile.is_choice:
        return Objection("a list of numbers")
    if each.role == "availability" and any(v.isdigit() and int(v[:9]) > 1 for v in profile.values):
        return Objection("a stock count")
    if set(map(joined, profile.values)) == {names()["defaults"].get(each.role)}:
        return Objection("a setting")
    is_switch = kind == "flag" or (each.role == "availability" and "1" in profile.values)
    if is_default and is_switch and (selection.is_platform or each.role):
        return Objection("the same for every product", KNOWN)
    if each.role or profile.is_choice:
        return Objection()
    if kind == "money" or (kind == "number" and "price" in label):
        return Objection("a price that may be internal")
    if not set(listed("unit")).isdisjoint(label):
        return Objection("a setting", ("name",))
    if kind == "number" and style.is_english and _is_jargon(label):
        return Objection("perhaps an id", KNOWN)
    is_own = profile.is_named or profile.header.is_custom
    is_vague = kind in ("flag", "number", "date") or (kind != "measure" and len(profile.values) < 3)
    return Objection(
        "perhaps a setting" * (selection.is_platform and is_vague and not is_own), KNOWN
    )


def _is_jargon(label: Sequence[str]) -> bool:
    return not any(is_common(word) or len(word) > _LONGEST_JARGON for word in label)


def _settle_roles(selection: Selection, shape: Shape) -> None:
    """Leaves each role to one attribute. Another of like kind stands in where that is empty."""
    for each in selection.said:
        if each.role == "sale price" and each.column.name == shape.prices.get("price"):
            each.role = "price"
    for role in dict.fromkeys(each.role for each in selection.said if each.role):
        rivals = [each for each in selection.said if each.role == role]
        rivals.sort(key=_preference)
        first, *others = rivals
        for other in others:
            is_alike = {first.column.kind, other.column.kind} <= {"text", "list"}
            if other.profile.is_choice and not is_alike:
                other.role = ""
                continue
            selection.skip(other, f"like {first.column.name}")
            if is_alike and role != "category":
                selection.stand_ins[other.column.name] = first.column.name
                first.profile.products = other.profile.products | first.profile.products
                first.profile.is_choice |= other.profile.is_option
    audience = selection.of("audience")
    # "Male" is not "for men" among things for children.
    if audience and selection.of("age"):
        selection.skip(audience, "for nobody in particular")


def _preference(each: Said) -> tuple[bool, bool, int]:
    """The platform's own weight may be the parcel's, so an attribute of that name comes first."""
    is_own = each.profile.is_named or each.profile.header.is_custom
    return bool(each.needs), each.role in MEASURE_ROLES and not is_own, each.profile.header.rank


def _without_absent(each: Said) -> Column:
    """With "None" and its like as missing, unless a shopper may pick them."""
    if each.column.kind not in ("text", "list") or each.profile.is_option:
        return each.column
    worded = {key for frame in frames_for(each.profile.header.label) for key in frame.values}
    values = (value for value in each.profile.values if joined(value) not in worded)
    return replace(each.column, missing=tuple(v for v in values if is_absent(v)))


def _add_words(each: Said, selection: Selection, style: Style) -> None:
    column, values = each.column, each.profile.values
    column = _without_absent(each) if style.is_english else column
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
    if words:
        column = Column(column.name, "choice", column.missing, words=words)
    if column.kind in AMOUNTS and each.role in ZERO_IS_UNKNOWN:
        column = replace(column, missing=("0",))
    if column.kind in ("text", "list"):
        unsaid = style.words("missing", each.role)
        if each.role == "pattern" and each.profile.is_option:
            unsaid = []  # "Plain" is then one of the choices.
        missing = (*column.missing, *(v for v in values if v.lower() in unsaid))
        column = replace(column, missing=missing)
        if each.role in style["cases"] and any(v != v.lower() for v in values):
            column = replace(column, case=style["cases"][each.role])
    each.column = column


def _places(each: Said) -> set[int]:
    column, values = each.column, each.profile.values
    if column.kind == "flag" and not each.profile.is_option:
        unsaid = {value for value in values if not is_yes(value)}
    else:
        unsaid = set(column.missing)
    products = each.profile.products
    return {
        p
        for p, cells in products.items()
        if not all(c in unsaid or is_placeholder(c) for c in cells)
    }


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
