"""An attribute in the table's own words, for where no frame is sure to suit it."""

import re
from dataclasses import replace

from phrasemill_core import dictionary
from phrasemill_core.columns import Column
from phrasemill_core.columns.units import find_unit
from phrasemill_core.drafting.cells import Cells
from phrasemill_core.drafting.frames import counted, spelled
from phrasemill_core.drafting.patterns import Fitted, escaped
from phrasemill_core.drafting.said import Said
from phrasemill_core.drafting.style import Style
from phrasemill_core.english import singular
from phrasemill_core.exports.tidying import NO_LABEL, without_label
from phrasemill_core.exports.vocabulary import words_of
from phrasemill_core.wording.sources import slot_source

_OF_ANY_LABEL = ("class", "grade", "level", "protection", "rating", "style", "type")


def detail(each: Said, style: Style) -> Fitted:
    """`Header: value.`"""
    _suit_column(each, style)
    keys, profile = frozenset([each.key]), each.profile
    if style.is_english and _needs_no_label(each):
        # A column with a case gets a capital where it opens a sentence.
        is_lower = any(value[0].islower() for value in profile.values)
        each.column = replace(each.column, case="prose" * is_lower)
        return Fitted(f"{_value(each)}.", keys, keys)
    values = tuple(profile.values)
    is_text = style.is_english and each.column.kind in ("text", "list")
    if is_text and without_label(profile.header.name, values) != values:
        each.steps += (NO_LABEL,)
    label = _english_label(each) if style.is_english else _as_written(each)
    # "pH" keeps its case.
    label = label if label[1:2].isupper() else label[0].upper() + label[1:]
    remark = f" ({profile.header.remark})" * bool(profile.header.remark)
    text = f"{escaped(label + remark)}{style['colon']}{_value(each)}."
    return Fitted(text, keys, keys)


def _suit_column(each: Said, style: Style) -> None:
    column, profile = each.column, each.profile
    as_text = Column(column.name, "text", column.missing, unless_in=column.unless_in)
    if column.kind == "flag":
        answers = style["answers"]
        # A shop seldom says what a product lacks, unless it is something needed.
        if style.is_english and not profile.header.label.endswith(("needed", "required")):
            answers = {"true": answers["true"]}
        each.column = replace(column, words=answers) if answers else Column(column.name)
    elif column.kind in ("text", "list") and not profile.is_option:
        # Commas say no more than the cell does, where an "and" could: "CR2450, replaceable".
        each.column = as_text
        each.steps = ("commas",) * (column.kind == "list" or profile.has_several)
        each.steps += ("answers",) * (style.is_english and _has_answers(each))
        each.steps += ("capital",) * profile.header.holds_slugs
    elif column.kind == "measure" and not (column.unit or column.twin or profile.varies):
        # A trade's own spelling stays: a wheel of 78A has no amperes.
        if not any(value[-1].isdigit() for value in profile.values):
            each.column = as_text
    elif column.kind == "number" and not profile.varies and _are_bare_decimals(each):
        each.column = as_text
    elif column.kind == "number" and counted(profile.header.label):
        each.column = replace(column, missing=(*column.missing, "0"))


def _needs_no_label(each: Said) -> bool:
    """As "Wild" does under "Wild/Farmed", and "UPF 50+" under "UPF rating"."""
    header, values = each.profile.header, set(map(str.lower, each.profile.values))
    if each.column.kind != "text" or each.profile.offers_several:
        return False
    if not values.isdisjoint(("both", "either")):
        return False
    named = set(re.split(" ?/ ?| or ", header.name.lower().rpartition(":")[2].strip(" ?")))
    # Under "Towel capacity", "4 towels" needs its label.
    first, *rest = words_of(header.label) or ("",)
    own = {singular(word) for word in (first, *rest) if word == first or word not in _OF_ANY_LABEL}
    is_in_all = all(
        _opens_with(one, first) and own <= set(map(singular, words_of(one))) for one in values
    )
    return is_in_all or (len(named) > 1 and not named.isdisjoint(values))


def _opens_with(value: str, word: str) -> bool:
    """A figure may come first, as in "4 towels". "Fly Fishing." would be a stray fragment."""
    return " " in value and (value[0].isdigit() or words_of(value)[:1] == (word,))


def _are_bare_decimals(each: Said) -> bool:
    """A trade writes them so, as in a caliber of .68."""
    return all(value.startswith(".") for value in each.profile.values)


def _has_answers(each: Said) -> bool:
    """As "Y", "N" and "Y, cover only" are, and a speed rating of Y among others is not."""
    firsts = {word for value in each.profile.values for word in words_of(value)[:1]}
    has_letter = "y" in firsts or ("n" in firsts and not firsts.isdisjoint(("yes", "no")))
    return has_letter and all(len(word) > 1 for word in firsts - {"y", "n"})


def _as_written(each: Said) -> str:
    header = each.profile.header
    own = re.search("[-/ ]+".join(map(re.escape, header.label.split())), header.name, re.I)
    return own[0] if own else header.label


def _english_label(each: Said) -> str:
    name, label = each.profile.header.name, each.profile.header.label
    if each.role in ("material", "warranty") and label.startswith(each.role):
        return each.role
    if label == f"{each.role} name":
        return each.role
    is_slug = " " not in name and name.islower()
    if re.search("/" if is_slug else "[-/]", own := _as_written(each)):
        return own
    parts = spelled(label).removesuffix(" option").split()
    # Such a header cannot show its short forms by their capitals.
    hides_case = is_slug or name.isupper()
    return " ".join(word.upper() if hides_case and _is_initials(word) else word for word in parts)


def _is_initials(word: str) -> bool:
    is_short = word.isalpha() and word.islower() and 1 < len(word) < 4
    return is_short and not (dictionary.is_common(word) or find_unit(word))


def _value(each: Said) -> str:
    is_choice = each.profile.is_option and each.column.kind in ("text", "list")
    unit = Cells(each.profile, each.column).shared_unit
    return slot_source(each.column.name, "or" * is_choice) + escaped(unit)
