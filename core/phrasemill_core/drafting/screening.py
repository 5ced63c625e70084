"""Why an attribute is not for a shopper. In doubt it is left out, since an editor can add it."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from phrasemill_core.columns.amounts import split_amount
from phrasemill_core.columns.units import find_unit, quantity_of
from phrasemill_core.dictionary import is_common
from phrasemill_core.drafting.frames import is_listed
from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.drafting.style import Style
from phrasemill_core.exports.cells import has_markup
from phrasemill_core.exports.grouping import row_kind
from phrasemill_core.exports.headers import MEASURE_ROLES, SIDES
from phrasemill_core.exports.shape import Shape
from phrasemill_core.exports.vocabulary import joined, listed, spellings, words_of

_LINK = re.compile(
    r"://|^www\.|^/\S+/|\S@\S+\.\w|\.(?:jpe?g|png|gif|webp|svg|pdf|html?|zip)\b", re.I
)
_TIMESTAMP = re.compile(r"\d[T ]\d\d?:\d\d:\d\d|^[01]?\d/[0-3]?\d/\d\d$")
_NUMBERS = re.compile(r"\[?[\d.]+(?:(?:[|;]|, )\s?[\d.]+)+\]?|\[[\d.]*\]|[\[{].*[\]}]")
_CODE = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[\w#./-]{5,}|[A-Z]{1,3}-?\d+|0\d{2,}|\d{7,}")
_MEASURED = re.compile(r"[\d.,x×/-]+ ?[^\W\d]{1,4}")
_STATE = re.compile(r"[A-Za-z]{4,}ed")
# More than a colour's name: "navy - each one varies", "rust with mustard rays".
_REMARK = re.compile(r" - | w/|\b(?!and |or )(?:[^\W_]+ (?!and |or )){3}[^\W_]")
_FORM_ANSWER = re.compile(r"(?:yes|no)\b.+", re.I)
_LONGEST_VALUE = 120
_QUANTITIES = {**dict.fromkeys(SIDES, "length"), "weight": "mass"}
# A column with one of these roles may be an attribute that has the same name.
_ALSO_FACTS = ("copy", "handle", "attributes")
_LONGEST_FACT = 80
_NUMBERED = re.compile(r"[\d,;| ]+|[\da-f|]{32,}")


# The roles that are never said, and what they are.
_UNSAID = {
    **dict.fromkeys(("handle", "id", "parent", "children"), "an id"),
    **dict.fromkeys(("row kind", "translation", "attributes", "options", "tags"), "a setting"),
    **dict.fromkeys(("on sale", "sale date", "discount", "currency"), "a setting"),
    **dict.fromkeys(("surcharge", "markup"), "another price"),
    "copy": "existing copy",
}


class Objection(NamedTuple):
    reason: str = ""
    # It is dropped if the attribute is known in one of these ways, and its values bear that out.
    unless: tuple[str, ...] = ()


KNOWN = ("name", "end")


def confirm_role(profile: Profile, shape: Shape, style: Style) -> None:
    """Takes away a role that the values belie: a wine's body, a film's length, a paper's weight."""
    header, role = profile.header, profile.header.role
    unit = header.unit or find_unit(split_amount(next(iter(profile.values)))[1])
    wanted = _QUANTITIES.get(role)
    is_other_measure = bool(wanted and unit and quantity_of(unit) != wanted)
    has_figures = profile.share(value for value in profile.values if value[0].isdigit()) > 0.5
    is_other_measure |= role in MEASURE_ROLES and header.label != role and not has_figures
    # Nothing "comes in" 3, or in unfinished.
    is_other_measure |= role == "color" and (
        has_figures
        or any(map(_STATE.fullmatch, profile.values))
        or profile.share(filter(_REMARK.search, profile.values)) > 0.25
    )
    # "Size (ft)" holds dimensions.
    is_other_measure |= role == "size" and quantity_of(header.unit) == "length"
    is_carrier = header.name in (shape.handle, *shape.ids, *shape.packed) and not profile.is_own
    is_brief = max(map(len, profile.values)) < _LONGEST_FACT
    is_fact = role in _ALSO_FACTS and is_brief and not is_carrier and style.is_english
    if is_other_measure or (is_fact and is_listed(header.label)):
        profile.header = replace(header, role="")
    elif header.name == shape.variation:
        profile.header, profile.is_choice = replace(header, role="", label="options"), True


def objection_to(profile: Profile, shape: Shape) -> Objection:
    name, role = profile.header.name, profile.header.role
    if name in (shape.name, shape.prices.get("price")):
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
    return _by_header_and_cells(profile)


def _by_header_and_cells(profile: Profile) -> Objection:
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
        return Objection("a question at the till" * all(map(_FORM_ANSWER.match, profile.values)))
    if header.internal and header.is_of_variant:
        return Objection(header.internal)
    if header.internal:
        is_qualified = header.is_doubtful and " " in header.label
        return Objection(header.internal, KNOWN if is_qualified else ("name",))
    if header.role not in ("category", "type") and mostly(_is_prose, 0.2):
        return Objection("existing copy", ("name",))
    if header.role:
        return Objection()
    if mostly(_is_in_stockroom, 0.3):
        return Objection("a stock count")
    is_switch = all(joined(value) in spellings("setting values") for value in profile.values)
    if is_switch or mostly(_TIMESTAMP.search):
        return Objection("a setting")
    if header.name.lower().endswith("id") and mostly(str.isdigit):
        return Objection("an id")
    if mostly(_NUMBERS.fullmatch):
        return Objection("an id")
    return Objection("an id" * (mostly(_is_code) or _counts_rows(profile)), KNOWN)


def _is_in_stockroom(value: str) -> bool:
    """As "Rack 2" and "Aisle B" are."""
    place, *numbers = words_of(value) or ("",)
    return place in listed("stockroom") and any(len(n) == 1 or n.isdigit() for n in numbers)


def _is_code(value: str) -> bool:
    """Unlike "5-point" or "250ml"."""
    has_word = any(map(is_common, re.findall("[a-z]{4,}", value)))
    return bool(_CODE.fullmatch(value)) and not (has_word or _MEASURED.fullmatch(value))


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
