"""Attributes that no column holds by itself: from category paths, tags and the rows' kinds."""

import re
from collections import Counter
from dataclasses import replace

from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.exports.categories import read_categories, tagged
from phrasemill_core.exports.grouping import row_kind
from phrasemill_core.exports.headers import Header
from phrasemill_core.exports.shape import Shape
from phrasemill_core.exports.tidying import is_download, tidied
from phrasemill_core.exports.vocabulary import joined, names
from phrasemill_core.records import type_key

# As `Profile.products`.
Values = dict[int, frozenset[str]]

_LEVEL_MARKS = ("->", ">", "»", "/")
# Below this share of products, a tag such as "Wood" is not the shop's way to give a material.
_TAGGED_SHARE = 0.6
# Words with no space between them, and at most a short number such as the 18 of `18k_gold`.
_CODED = re.compile(r"(?:[^\W\d]|[-,|]|; ?|(?<!\d)\d\d?(?!\d))+")


def with_derived(shape: Shape, profiles: dict[str, Profile], products: int) -> Shape:
    """Adds to `profiles` what the returned shape will derive."""
    categories = {}
    people: Values = {}
    for profile in profiles.values():
        role, mark = profile.header.role, _level_mark(profile)
        if role == "category" or (role == "type" and mark and not profile.is_choice):
            categories[profile.header.name] = mark
            found = {
                p: read_categories(tuple(sorted(c)), mark) for p, c in profile.products.items()
            }
            people |= {
                place: frozenset(persons) for place, (_, persons) in found.items() if persons
            }
            profile.products = {p: frozenset([leaf]) for p, (leaf, _) in found.items() if leaf}
            profile.values = _counted(profile.products)
            profile.header = replace(profile.header, role="category")
    for key in [key for key, profile in profiles.items() if not profile.values]:
        del profiles[key]
    for profile in profiles.values():
        _decode(profile)
        _mark_downloads(profile)
    audience = _attribute(profiles, "audience", people) if people else ""
    tags = next((profile for profile in profiles.values() if profile.header.role == "tags"), None)
    from_tags = {}
    for role in names()["tags"]:
        values = {
            place: own
            for place, cells in (tags.products if tags else {}).items()
            if (own := frozenset(tag for cell in cells for tag in tagged(cell, role)))
        }
        if values and len(values) >= _TAGGED_SHARE * products:
            from_tags[role] = _attribute(profiles, role, values)
    tag_column = tags.header.name if tags else ""
    return replace(
        shape, categories=categories, audience=audience, tags=tag_column, from_tags=from_tags
    )


def _mark_downloads(profile: Profile) -> None:
    """Of a row's kind, a shopper needs to know only that nothing comes by post."""
    header, kinds = profile.header, profile.values
    is_kind = header.role in ("type", "row kind") and not profile.is_named
    # A type that is "Digital" throughout may be that of watches.
    if not (is_kind and all(map(row_kind, kinds))) or set(map(joined, kinds)) == {"digital"}:
        return
    places = [place for place, own in profile.products.items() if all(map(is_download, own))]
    if places:
        profile.header = Header(header.name, "digital download", is_custom=True)
        profile.products = dict.fromkeys(places, frozenset(["yes"]))
        profile.values, profile.varies = _counted(profile.products), False
        profile.steps = ("downloads",)


def _counted(products: Values) -> Counter[str]:
    return Counter(value for values in products.values() for value in sorted(values))


def _level_mark(profile: Profile) -> str:
    for mark in _LEVEL_MARKS:
        paths = [value for value in profile.values if mark in value]
        # "Hats/Caps" is one name, so a slash counts only where most cells have it.
        stems = Counter(value.partition(mark)[0] for value in profile.values)
        is_branch = any(stems[path.partition(mark)[0]] > 1 for path in paths)
        if is_branch or (
            paths and (mark != "/" or profile.share(paths) > 0.5 or " / " in paths[0])
        ):
            return mark
    return ""


def _attribute(profiles: dict[str, Profile], role: str, products: Values) -> str:
    """The name of the attribute of that role, which is made if the table has none."""
    rivals = [profile for profile in profiles.values() if profile.header.role == role]
    if not rivals:
        rivals = [
            profiles.setdefault(type_key(role), Profile(Header(role, role, role), is_named=True))
        ]
    profile = min(rivals, key=lambda each: each.header.rank)
    profile.values.update(_counted(products))
    profile.products = products | profile.products
    return profile.header.name


def _decode(profile: Profile) -> None:
    """`cast_iron` and `wall-art`, in a column where no value has a space of its own."""
    values, header = profile.values, profile.header
    is_slugged = header.role in ("category", "type") or header.holds_slugs
    is_slugged = is_slugged and all(map(str.islower, values))
    mark, step = ("-", "slugs") if is_slugged else ("_", "codes")
    is_coded = any(mark in value for value in values) and all(map(_CODED.fullmatch, values))
    if is_coded and header.role not in ("name", "model", "brand", "availability"):
        profile.steps, profile.values = (step,), Counter()
        for value, count in values.items():
            profile.values[tidied(profile.steps, (value,))[0]] += count
