"""What a column's place among the others says of it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from phrasemill_core.columns.units import find_unit
from phrasemill_core.dictionary import is_common
from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.drafting.said import Selection
from phrasemill_core.exports.headers import MONEY_ROLES, Header
from phrasemill_core.exports.shape import Shape
from phrasemill_core.exports.tidying import tidied
from phrasemill_core.exports.vocabulary import listed, words_of
from phrasemill_core.records import type_key

# A whole word that opens with a letter, and has a digit or several hyphens.
_CODE = re.compile(r"(?<![\w-])(?=[\w-]*\d|(?:\w+-){2})[A-Za-z][\w-]{3,}")
_OF_STAFF = ("a cost", "a stock count", "a note for staff")
# Abbreviations such as "bd ft" are in no dictionary.
_LONGEST_SHORT_FORM = 3


def staff_columns(headers: Sequence[Header]) -> set[str]:
    """A shop's own sheet ends with costs, stock and notes, and what stands among those is alike."""
    for start, first in enumerate(headers):
        tail = [header for header in headers[start:] if header.role not in MONEY_ROLES]
        is_staff = 2 * sum(bool(header.internal) for header in tail) >= len(tail) - 1
        if first.internal in _OF_STAFF and is_staff:
            return {header.name for header in tail if not (header.role or header.is_rate)}
    return set()


def hide_references(selection: Selection, profiles: Mapping[str, Profile], shape: Shape) -> None:
    """Keeps out values such as "same as H101", which point to another row by its id."""

    def codes(*columns: str) -> set[str]:
        found = filter(None, (profiles.get(type_key(column)) for column in columns))
        return {code for one in found for value in one.values for code in _CODE.findall(value)}

    # A model number that is in a name is one that shoppers know.
    ids = codes(*shape.ids) - codes(shape.name)
    for each in list(selection.said) if ids else ():
        values = each.profile.values
        if each.role or each.profile.is_option or each.column.kind not in ("text", "list"):
            continue
        referring = [value for value in values if not ids.isdisjoint(_CODE.findall(value))]
        if referring and (each.column.kind == "list" or each.profile.share(referring) > 0.25):
            selection.skip(each, "an id")
        else:
            each.column = replace(each.column, missing=(*each.column.missing, *referring))


def mark_price_unit(
    profiles: Mapping[str, Profile], headers: Sequence[Header], shape: Shape
) -> None:
    """A "Unit" is the price's if it follows the price, or says "per". "Sold by" may be a seller."""
    prices = shape.prices.values()
    after_price = {second.name for first, second in pairwise(headers) if first.name in prices}
    for profile in profiles.values():
        header = profile.header
        says_per = any(value.lower().startswith(("per ", "/")) for value in profile.values)
        is_meant = header.label.lower() in listed("unit") and (
            says_per or header.name in after_price
        )
        if is_meant or header.role == "price unit":
            if all(map(_is_amount, tidied(("per",), tuple(profile.values)))):
                profile.header = replace(header, role="price unit", internal="")
            else:
                profile.header = replace(header, role="", internal="a setting")


def _is_amount(text: str) -> bool:
    return all(
        len(word) <= _LONGEST_SHORT_FORM or word.isdigit() or is_common(word) or find_unit(word)
        for word in words_of(text)
    )
