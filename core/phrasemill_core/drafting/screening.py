"""Why an attribute is not for a shopper. In doubt it is left out, since an editor can add it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.exports.cells import has_markup
from phrasemill_core.exports.vocabulary import joined, spellings

_LINK = re.compile(
    r"://|^www\.|^/\S+/|\S@\S+\.\w|\.(?:jpe?g|png|gif|webp|svg|pdf|html?|zip)\b", re.I
)
_TIMESTAMP = re.compile(r"\d[T ]\d\d?:\d\d:\d\d")
_NUMBERS = re.compile(r"\[?[\d.]+(?:(?:[|;]|, )\s?[\d.]+)+\]?|\[[\d.]*\]|[\[{].*[\]}]")
_CODE = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[\w#./-]{5,}|[A-Z]{1,3}-?\d+|0\d{2,}|\d{7,}")
_MEASURED = re.compile(r"[\d.,x×/-]+ ?[^\W\d]{1,4}")
_LONGEST_VALUE = 120

# The roles that are never said, and what they are.
_UNSAID = {
    **dict.fromkeys(("handle", "id", "parent", "children"), "an id"),
    **dict.fromkeys(("row kind", "translation", "attributes", "options", "tags"), "a setting"),
    **dict.fromkeys(("on sale", "sale date", "discount", "surcharge", "currency"), "a setting"),
    "copy": "existing copy",
}


class Objection(NamedTuple):
    reason: str = ""
    # It is dropped if the attribute is known in one of these ways, and its values bear that out.
    unless: tuple[str, ...] = ()


KNOWN = ("name", "end")


def objection_to(profile: Profile) -> Objection:
    header = profile.header

    def mostly(test: Callable[[str], object], share: float = 0.5) -> bool:
        return profile.share([value for value in profile.values if test(value)]) > share

    if mostly(_LINK.search, 0.2):
        return Objection(header.internal or "a link or a picture")
    if mostly(has_markup, 0.2):
        return Objection("existing copy")
    if header.role in _UNSAID:
        return Objection(_UNSAID[header.role])
    # A shopper picks an option, so "Gift wrap" or "Pack quantity" is no setting there.
    if profile.is_choice:
        return Objection()
    if header.internal and header.is_of_variant:
        return Objection(header.internal)
    if header.internal:
        is_qualified = header.is_doubtful and " " in header.label
        return Objection(header.internal, KNOWN if is_qualified else ("name",))
    if header.role not in ("category", "type") and mostly(_is_prose, 0.2):
        return Objection("existing copy", ("name",))
    if header.role:
        return Objection()
    is_switch = all(joined(value) in spellings("setting values") for value in profile.values)
    if is_switch or mostly(_TIMESTAMP.search):
        return Objection("a setting")
    if header.name.lower().endswith("id") and mostly(str.isdigit):
        return Objection("an id")
    is_code = mostly(lambda value: _CODE.fullmatch(value) and not _MEASURED.fullmatch(value))
    if mostly(_NUMBERS.fullmatch):
        return Objection("an id")
    return Objection("an id" * (is_code or _counts_rows(profile)), KNOWN)


def _is_prose(value: str) -> bool:
    words = value.count(" ") + 1
    return len(value) > _LONGEST_VALUE or (words > 5 and value.endswith((".", "!")))


def _counts_rows(profile: Profile) -> bool:
    """1, 2, 3 and so on."""
    if len(profile.values) < max(10, len(profile.products)):
        return False
    if not all(value.isascii() and value.isdigit() and len(value) < 20 for value in profile.values):
        return False
    numbers = list(map(int, profile.values))
    return max(numbers) - min(numbers) < 1.2 * len(numbers)
