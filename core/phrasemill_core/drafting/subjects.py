"""What a table's rows are, and how a text may speak of one."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from phrasemill_core.columns import Column
from phrasemill_core.dictionary import is_adjective
from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.drafting.said import Said, Selection
from phrasemill_core.drafting.style import Style
from phrasemill_core.english import singular
from phrasemill_core.exports.tidying import head_word, pronoun_for
from phrasemill_core.exports.vocabulary import spaced

_TITLES = ("name", "type", "category")


@dataclass(frozen=True)
class Subject:
    # "goods", "home", "vehicle", "event", "work" or "thing".
    kind: str
    # Such as "exhibition", where the table says so.
    noun: str
    # Whether some names are plural, as "Trail Boots" is.
    has_plurals: bool


def find_subject(selection: Selection, style: Style, noun: str) -> Subject:
    """Also decides whether the type is a noun ("is a jacket") or a range ("our Indoor range")."""
    roles = {each.role or "price" * (each.column.kind == "money") for each in selection.said}
    kinds = (
        kind
        for kind in style["subjects"]
        if any(roles.issuperset(signs.split(" + ")) for signs in style.words("subjects", kind))
    )
    kind = next(kinds, "thing")
    if kind == "event" and (selection.is_platform or roles & {"brand", "color", "material"}):
        # In a shop, such dates are those of the listing.
        kind = "goods"
        for each in filter(None, map(selection.of, ("start", "end"))):
            selection.skip(each, "perhaps a setting")
    name = selection.of("name")
    names = name.profile.values if name and kind == "goods" and style.is_english else ()
    has_plurals = any(map(_is_plural, names))
    _settle_type(selection, style, kind, has_plurals)
    _settle_others(selection, kind, style)
    return Subject(kind, noun if noun in style.words("events") else "", has_plurals)


def _settle_others(selection: Selection, kind: str, style: Style) -> None:
    """For roles whose sense depends on what the rows are."""
    name, make, model, year, audience = map(
        selection.of, ("name", "make", "model", "year", "audience")
    )
    if kind == "goods" and name and model and not make:
        selection.skip(model, "another name")
    if year and kind in ("goods", "work"):
        year.role = "year made"
    category = selection.of("category")
    if category and style.is_english and _is_sentence_case(category.profile):
        category.column = replace(category.column, case="prose")
    # A person is a woman, and not for women.
    if audience and kind == "thing":
        audience.role, audience.column = "", Column(audience.column.name)


def _is_sentence_case(profile: Profile) -> bool:
    """ "Metal detectors" has a capital only because it opens its cell."""
    longer = [value.split() for value in profile.values if " " in value]
    return bool(longer) and all(words[-1].islower() for words in longer)


def own_nouns(each: Said, selection: Selection) -> frozenset[str]:
    """What most of the products with this attribute are called: "lens", in a shop of lenses."""
    titles = [one.profile.products for one in selection.said if one.role in _TITLES]
    places = list(each.profile.products)[:200]
    counts = Counter(
        word
        for place in places
        for word in {singular(head_word(t)) for title in titles for t in title.get(place, ())}
    )
    return frozenset(word for word, count in counts.items() if word and 2 * count > len(places))


def _is_plural(name: str) -> bool:
    return bool(pronoun_for(name))


def is_noun(profile: Profile, needs_lower_case: bool = True) -> bool:
    """Whether "is a" can stand before its values."""
    nouns = [
        value
        for value in profile.values
        if not _is_plural(value)
        and not re.search(r"ing$|wear$|[>/,|]", value, re.I)
        and not (needs_lower_case and value[:1].isupper())
    ]
    return profile.share(nouns) > 0.9


def _describes(profile: Profile) -> bool:
    """A tea's kind is "black", and it is no black, nor part of a black range."""
    return profile.share(v for v in profile.values if v.islower() and is_adjective(v)) > 0.5


def _settle_type(selection: Selection, style: Style, kind: str, has_plurals: bool) -> None:
    stated, typed = selection.of("noun"), selection.of("type")
    if stated and typed:
        selection.skip(typed, f"like {stated.column.name}")
    each = stated or typed
    if each is None:
        return
    can_be_noun = stated or is_noun(each.profile, needs_lower_case=kind == "goods")
    if kind == "goods" and (name := selection.of("name")):
        # "The Scree Parka is a parka" says nothing.
        titles = " ".join(name.profile.values).lower()
        can_be_noun = (
            can_be_noun
            and each.profile.share(
                [value for value in each.profile.values if f" {value.lower()}" in titles]
            )
            <= 0.5
        )
    can_be_noun = can_be_noun and (bool(stated) or not _describes(each.profile))
    if style.is_english and can_be_noun and not has_plurals and each.column.kind == "text":
        each.role = "type"
        if any(value != value.lower() for value in each.profile.values):
            each.column = replace(each.column, case="prose")
    elif style.is_english and (kind != "goods" or each.profile.is_own or _describes(each.profile)):
        each.role = ""
    elif each.profile.steps:
        selection.skip(each, "a marketplace's code")
    elif category := selection.of("category"):
        # A shop's ranges are its own types, and no branch of a platform's taxonomy.
        is_taxonomy = "product category" in spaced(category.column.name).lower()
        lost, kept = (category, each) if is_taxonomy else (each, category)
        selection.skip(lost, f"like {kept.column.name}")
        kept.role = "category"
    else:
        each.role = "category"
