"""Attributes that no column holds by itself: from category paths, and from tags."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.exports.categories import read_categories, tagged
from phrasemill_core.exports.headers import Header
from phrasemill_core.exports.shape import Shape
from phrasemill_core.exports.vocabulary import names
from phrasemill_core.records import type_key

_LEVEL_MARKS = ("->", ">", "»", "/")
# Below this share of products, a tag such as "Wood" is not the shop's way to give a material.
_TAGGED_SHARE = 0.6


def with_derived(shape: Shape, profiles: dict[str, Profile], products: int) -> Shape:
    """Adds to `profiles` what the returned shape will derive."""
    categories = {}
    people: Counter[str] = Counter()
    for profile in profiles.values():
        role, mark = profile.header.role, _level_mark(profile)
        if role == "category" or (role == "type" and mark and not profile.is_choice):
            categories[profile.header.name] = mark
            found = {value: read_categories((value,), mark) for value in profile.values}
            people.update(person for _, persons in found.values() for person in persons)
            profile.values = Counter(leaf for leaf, _ in found.values() if leaf)
            profile.header = replace(profile.header, role="category")
    for key in [key for key, profile in profiles.items() if not profile.values]:
        del profiles[key]
    audience = _attribute(profiles, "audience", list(people), products) if people else ""
    tags = next((profile for profile in profiles.values() if profile.header.role == "tags"), None)
    from_tags = {}
    for role in names()["tags"] if tags else ():
        assert tags
        cells = [cell for cell in tags.values if tagged(cell, role)]
        if tags.share(cells) * len(tags.products) >= _TAGGED_SHARE * products:
            values = [tag for cell in cells for tag in tagged(cell, role)]
            from_tags[role] = _attribute(profiles, role, values, products)
    tag_column = tags.header.name if tags else ""
    return replace(
        shape, categories=categories, audience=audience, tags=tag_column, from_tags=from_tags
    )


def _level_mark(profile: Profile) -> str:
    for mark in _LEVEL_MARKS:
        paths = [value for value in profile.values if mark in value]
        # "Hats/Caps" is one name, so a slash counts only where most cells have it.
        if paths and (mark != "/" or profile.share(paths) > 0.5):
            return mark
    return ""


def _attribute(
    profiles: dict[str, Profile], role: str, values: Sequence[str], products: int
) -> str:
    """The name of the attribute of that role, which is made if the table has none."""
    rivals = [profile for profile in profiles.values() if profile.header.role == role]
    if not rivals:
        rivals = [
            profiles.setdefault(type_key(role), Profile(Header(role, role, role), is_named=True))
        ]
    profile = min(rivals, key=lambda each: each.header.rank)
    profile.values.update(values)
    profile.products.update(range(products))
    return profile.header.name
