"""Chooses the attributes to say, and the one that speaks for each role."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from phrasemill_core.columns import Column, is_placeholder
from phrasemill_core.columns.column import AMOUNTS
from phrasemill_core.columns.reading import loose
from phrasemill_core.columns.units import find_unit
from phrasemill_core.drafting.doubts import reason_to_skip
from phrasemill_core.drafting.kinds import Context, Guess, decimal_mark, guess_kind
from phrasemill_core.drafting.neighbours import hide_references, mark_price_unit, staff_columns
from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.drafting.said import Said, Selection, without_absent
from phrasemill_core.drafting.screening import KNOWN, Objection, confirm_role, objection_to
from phrasemill_core.drafting.style import Style
from phrasemill_core.exports.headers import (
    MEASURE_ROLES,
    ZERO_IS_UNKNOWN,
    Header,
)
from phrasemill_core.exports.prices import is_yes
from phrasemill_core.exports.shape import Shape
from phrasemill_core.exports.vocabulary import joined, listed, meanings, names

# With this many settings a table is a platform's export, where an unknown column may be another.
_PLATFORM_SETTINGS = 3
_IMPERIAL = ("mass-pound", "mass-ounce")


def select(
    profiles: Mapping[str, Profile],
    shape: Shape,
    style: Style,
    locale: str,
    headers: Sequence[Header],
) -> Selection:
    """`headers` are all the table's columns, filled or not."""
    kinds = ("a setting", "for search engines")
    others = (header for header in headers if header.name != shape.name)
    settings = sum(header.internal in kinds or header.role == "row kind" for header in others)
    selection = Selection(
        is_platform=settings >= _PLATFORM_SETTINGS,
        has_stock_column=any(header.internal == "a stock count" for header in headers),
    )
    mark_price_unit(profiles, headers, shape)
    backstage = set() if selection.is_platform else staff_columns(headers)
    kept, objections = [], {}
    for profile in profiles.values():
        name = profile.header.name
        confirm_role(profile, shape, style)
        objections[name] = objection_to(profile, shape)
        if name in backstage and not objections[name].reason:
            objections[name] = Objection("among the staff's columns", KNOWN)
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
        first = (
            Objection("a setting") if each.column.name in twins else objections[each.column.name]
        )
        if reason := reason_to_skip(each, first, selection, style):
            selection.skip(each, reason)
    _drop_foreign_grams(selection, profiles)
    hide_references(selection, profiles, shape)
    _settle_roles(selection, shape)
    for each in list(selection.said):
        _add_words(each, selection, style)
        each.places = _places(each)
    for twin in twins:
        selection.skipped.pop(twin, None)
    return selection


def _role(profile: Profile) -> str:
    if role := profile.header.role:
        return "" if role in ("name", "type") and profile.is_choice else role
    values = set(map(str.lower, profile.values))
    return next((role for role in names()["values"] if values <= set(listed("values", role))), "")


def _drop_foreign_grams(selection: Selection, profiles: Mapping[str, Profile]) -> None:
    """Shopify keeps grams for a shop that weighs in pounds, and says so in another column."""
    units = (each for each in profiles.values() if each.header.label.startswith("weight unit"))
    is_imperial = any(find_unit(each.values.most_common(1)[0][0]) in _IMPERIAL for each in units)
    for each in list(selection.said):
        if is_imperial and each.profile.header.unit == "mass-gram" and not each.profile.is_own:
            selection.skip(each, "not in the shop's unit")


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
    """A platform's weight may be the parcel's, and a colour that is no option only a filter."""
    is_own = each.profile.is_own and (each.column.kind == "measure" or each.role == "weight")
    is_first = is_own if each.role in MEASURE_ROLES else each.profile.is_choice
    return bool(each.needs), not is_first, each.profile.header.rank


def _add_words(each: Said, selection: Selection, style: Style) -> None:
    column, values = each.column, each.profile.values
    column = without_absent(each) if style.is_english else column
    words: dict[str, str] = {}
    if each.role == "availability":
        phrases = style["availability"]
        known = {v: phrase for phrase in phrases for v in style.words("availability", phrase)}
        words = _phrases(values, {loose(value): phrase for value, phrase in known.items()})
        if not words:
            selection.skip(each, "perhaps a stock count")
    elif each.role == "condition" and style["conditions"].keys() >= values.keys():
        words = {value: style["conditions"][value] for value in values}
    elif each.role == "audience" and style["audiences"]:
        people = {v: meanings("audiences").get(joined(v), "") for v in values}
        words = {value: style["audiences"][key] for value, key in people.items() if key}
        column = replace(column, missing=tuple(value for value in values if value not in words))
        if not words or (column.missing and each.profile.offers_several):
            selection.skip(each, "for nobody in particular")
    if each.role == "condition" and not each.profile.is_option:
        new = tuple(v for v in values if meanings("defaults").get(joined(v)) == each.role)
        # Where most things are new, only the others need a word.
        if each.profile.share(new) > 0.5:
            column = replace(column, missing=(*column.missing, *new))
    if words:
        column = Column(column.name, "choice", column.missing, words=words)
    if column.kind in AMOUNTS and each.role in ZERO_IS_UNKNOWN:
        column = replace(column, missing=("0",))
    if column.kind in ("text", "list"):
        unsaid = style.words("missing", each.role)
        is_picked = (
            each.profile.is_option if each.role == "pattern" else each.profile.offers_several
        )
        if is_picked and each.role != "size":
            # "Plain" or "Adult" is then one of the choices, and the rest would mislead without it.
            unsaid = []
        missing = (*column.missing, *(v for v in values if v.lower() in unsaid))
        column = replace(column, missing=missing)
        if each.role in style["cases"] and any(v != v.lower() for v in values):
            column = replace(column, case=style["cases"][each.role])
    each.column = column


def _places(each: Said) -> set[int]:
    column, values = each.column, each.profile.values
    if column.kind == "flag" and not each.profile.offers_several:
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
