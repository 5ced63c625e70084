"""Why an attribute is not for a shopper, once its kind is known."""

import re
from collections.abc import Sequence

from phrasemill_core.columns.column import AMOUNTS
from phrasemill_core.columns.units import find_unit, quantity_of
from phrasemill_core.dictionary import is_common, spellings
from phrasemill_core.drafting.choosing import known_by
from phrasemill_core.drafting.frames import counted, spelled
from phrasemill_core.drafting.said import Said, Selection, without_absent
from phrasemill_core.drafting.screening import KNOWN, Objection
from phrasemill_core.drafting.style import Style
from phrasemill_core.exports.headers import MONEY_ROLES, Header
from phrasemill_core.exports.vocabulary import joined, listed, meanings, words_of

# A value that so many products share, with no exception, is a default and not a fact.
_DEFAULT_PRODUCTS = 10
_LONGEST_JARGON = 6
_BARE_NUMBER = re.compile(r"-?[\d.,]+")


def reason_to_skip(each: Said, first: Objection, selection: Selection, style: Style) -> str:
    """`first` is what screening had against it."""
    objections = first, _doubt(each, selection, style)
    standing = (one for one in objections if one.reason and not _is_known(each, one, style))
    return next(standing, Objection()).reason


def _is_known(each: Said, objection: Objection, style: Style) -> bool:
    if not (objection.unless and style.is_english):
        return False
    return not known_by(each.profile, without_absent(each), each.role).isdisjoint(objection.unless)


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
    if each.role and all(meanings("defaults").get(joined(v)) == each.role for v in profile.values):
        return Objection("a setting")
    is_switch = kind == "flag" or (each.role == "availability" and "1" in profile.values)
    if is_default and is_switch and (selection.is_platform or each.role):
        return Objection("the same for every product", KNOWN)
    if each.role == "condition" and all(map(str.isdigit, profile.values)):
        return Objection("" if style["conditions"].keys() >= profile.values.keys() else "an id")
    if each.role or profile.is_choice or (kind == "money" and _is_for_hire(profile.header)):
        return Objection()
    if kind == "money" or ("price" in label and any(map(_BARE_NUMBER.fullmatch, profile.values))):
        return Objection("a price that may be internal")
    if not set(listed("unit")).isdisjoint(label):
        return Objection("a setting", ("name",))
    if kind == "number" and style.is_english and _is_jargon(label):
        return Objection("perhaps an id", KNOWN)
    is_obscure = profile.values.keys() <= {"0", "1"} or not all(map(_is_word, label))
    if kind == "flag" and style.is_english and is_obscure:
        return Objection("perhaps a setting", (*KNOWN, "form"))
    if profile.is_own or label[:2] == ("number", "of"):
        return Objection()
    if selection.is_platform:
        is_vague = kind in ("flag", "number", "date") or (
            kind != "measure" and len(profile.values) < 3
        )
        return Objection(
            "perhaps a setting" * is_vague, KNOWN if kind == "flag" else (*KNOWN, "form")
        )
    # In a shop's own sheet, a date or a bare number is likely to be about its stock.
    is_bare = (
        kind in ("number", "date")
        and not counted(profile.header.label)
        and bool(selection.of("price"))
    )
    is_counted_elsewhere = kind == "number" and selection.has_stock_column
    return Objection("perhaps a stock count" * (is_bare and not is_counted_elsewhere), KNOWN)


def _is_for_hire(header: Header) -> bool:
    """A rate, a deposit, or a sum under "Day" or "4 hr"."""
    unit = find_unit(header.name.lstrip("0123456789 ").lower())
    return header.is_rate or header.label == "deposit" or quantity_of(unit) == "duration"


def _is_word(word: str) -> bool:
    return is_common(word) or word in spellings() or not word.isalpha()


def _is_jargon(label: Sequence[str]) -> bool:
    return not any(
        is_common(word) or find_unit(word) or len(word) > _LONGEST_JARGON for word in label
    )
