"""Keeps out of a text what would read as a dump of tags, or as the same thing twice."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from phrasemill_core.columns.echoes import is_echo
from phrasemill_core.drafting.said import Said, Selection
from phrasemill_core.drafting.style import Style
from phrasemill_core.drafting.subjects import Subject
from phrasemill_core.drafting.suiting import traits_of

_NAMES_READ = 300
_CONTENTS = {"mass", "volume"}
# As "30ml Bottle" is.
_FILLED = re.compile(r"[\d.]+ ?(?:k?g|lbs?|(?:fl )?oz|[mc]?l|gal) \w", re.I)
_MASS = re.compile(r"\d ?(?:k?g|lbs?|oz)\b")


def avoid_repeats(selection: Selection, subject: Subject, style: Style) -> None:
    name, material, end = map(selection.of, ("name", "material", "end"))
    titles = name.profile.products if name and subject.kind == "goods" else {}
    for each in list(selection.said):
        is_warning = not set(style.words("warnings")).isdisjoint(each.profile.header.label.split())
        echoes = set() if each.role == "name" or is_warning else _echoes(each, titles)
        is_likely = titles and each.role in style.words("in names")
        # A measure's cell may lack the unit that the name must have too.
        each.places -= echoes if each.column.kind != "measure" else set()
        if each.role in style.words("filters") and _holds_tags(each):
            selection.skip(each, "tags to filter by")
        elif each.column.kind == "flag" and material and _is_among(each, material):
            selection.skip(each, f"like {material.column.name}")
        elif (
            each.role == "weight"
            and not each.profile.is_choice
            and (size := _other_amount(each, selection))
        ):
            selection.skip(each, f"like {size.column.name}")
        elif name and (echoes or is_likely):
            each.column = replace(each.column, unless_in=name.column.name)
        elif end and each.role == "start" and _holds_years(each):
            each.column = replace(each.column, unless_in=end.column.name)


def _echoes(each: Said, titles: Mapping[int, frozenset[str]]) -> set[int]:
    """The products whose names say their one value. A letter is chance."""
    kind, label = each.column.kind, each.profile.header.label

    def as_named(value: str) -> str:
        if kind in ("flag", "number"):
            return label if kind == "flag" else f"{value} {label.rpartition(' ')[2]}"
        return value if kind == "measure" or (kind != "money" and len(value) > 2) else ""

    return {
        place
        for place, values in islice(each.profile.products.items(), _NAMES_READ)
        if len(values) == 1
        if any(is_echo(as_named(min(values)), title) for title in titles.get(place, ()))
    }


def _other_amount(weight: Said, selection: Selection) -> Said | None:
    """What shows a weight to be the parcel's, if anything."""
    is_platform_s = selection.is_platform and not weight.profile.is_own
    others = (each for each in selection.said if each is not weight)
    return next((each for each in others if _outweighs(each, weight, is_platform_s)), None)


def _outweighs(each: Said, weight: Said, is_platform_s: bool) -> bool:
    """A size such as 250 g does. A platform's weight also gives way to one of the shop's own, and
    to names that hold one."""
    profile, label = each.profile, each.profile.header.label
    if "weight" in label and (is_platform_s or label in ("weight", "weight option")):
        return True
    if is_platform_s:
        # One weight cannot be that of every pack.
        is_pack = profile.offers_several and all(value[0].isdigit() for value in profile.values)
        if is_pack and each.column.kind != "money" and not weight.profile.varies:
            return True
        if each.role == "name" and profile.share(filter(_MASS.search, profile.values)) > 0.1:
            return True
    elif 2 * len(profile.products.keys() & weight.profile.products) < len(weight.profile.products):
        return False
    is_size = each.role == "size" or profile.is_choice
    kinds = _CONTENTS | {"length"} if is_size and is_platform_s else _CONTENTS
    amounts = (v for v in profile.values if traits_of(v) & kinds or _FILLED.match(v))
    return (is_size or label.endswith("size")) and profile.share(amounts) > 0.25


def _holds_tags(each: Said) -> bool:
    return not each.profile.is_option and (each.profile.has_several or each.column.kind == "list")


def _holds_years(each: Said) -> bool:
    return each.profile.share([value for value in each.profile.values if value.isdigit()]) > 0.5


def _is_among(flag: Said, other: Said) -> bool:
    return any(is_echo(flag.profile.header.label, value) for value in other.profile.values)
