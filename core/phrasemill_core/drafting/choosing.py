"""Chooses the frame for one attribute, from all the values that it has."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import mode

from phrasemill_core import dictionary
from phrasemill_core.columns import Column
from phrasemill_core.columns.column import AMOUNTS
from phrasemill_core.drafting.cells import Cells
from phrasemill_core.drafting.clauses import Clause, flag_clause, optional_clause, part_of, phrased
from phrasemill_core.drafting.frames import Frame, frames_for
from phrasemill_core.drafting.patterns import escaped
from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.drafting.suiting import NAME_TRAITS, SLOT, noun_of, suit
from phrasemill_core.exports.tidying import before_noun, is_without
from phrasemill_core.wording.sources import slot_source


@dataclass(frozen=True)
class Leeway:
    # What the product is, which no frame may take for a part of it.
    own_nouns: frozenset[str] = frozenset()
    # Those of the same products' other attributes.
    frames: Sequence[Frame] = ()
    # Whether the column may leave a few odd values unsaid, or become a choice of those that it has.
    may_close: bool = True


def word_clause(profile: Profile, column: Column, role: str, leeway: Leeway) -> Clause | None:
    """None if no frame suits its values."""
    taken = leeway.own_nouns | set(map(part_of, leeway.frames)) - {""}
    used = {SLOT.sub("{}", frame.text) for frame in leeway.frames if "{place}" not in frame.text}
    frames = [
        frame
        for frame in frames_for(profile.header.label, role, leeway.own_nouns)
        if not (frame.section == "KNOWN" or SLOT.sub("{}", frame.text) in used)
        and not (frame.text.startswith("has ") and part_of(frame) in taken)
    ]
    can_lack = column.kind == "flag" or any(map(is_without, profile.values))
    if profile.offers_several and can_lack:
        return optional_clause(profile, column) if leeway.may_close else None
    if column.kind == "flag":
        return flag_clause(column, frames)
    cells = Cells(profile, column)
    if not cells.traits or cells.unit != cells.shared_unit:
        return None
    found = (_open(cells, frame, leeway.may_close) for frame in frames if not frame.values)
    clause = next(filter(None, found), None)
    if not leeway.may_close:
        return clause
    if clause is None:
        return _closed(cells, [frame for frame in frames if frame.text != "-"])
    idle = {value for frame in frames if frame.text == "-" for value in frame.values}
    idle = set() if profile.offers_several else idle
    missing = (*clause.column.missing, *sorted(idle & set(profile.values)))
    return replace(clause, column=replace(clause.column, missing=missing))


def known_by(profile: Profile, column: Column, role: str) -> set[str]:
    """How the attribute is known, where its values bear that out: by "name", "end" or "form"."""
    frames = frames_for(profile.header.label, role)
    if column.kind == "flag":
        return {frame.found_by for frame in frames if "yes" in frame.values or frame.text == "{}"}
    values = Cells(profile, column).traits.items()
    return {
        frame.found_by
        for frame in frames
        if frame.text == "{}" or 2 * sum(bool(suit(frame, *each)) for each in values) > len(values)
    }


def _open(cells: Cells, frame: Frame, may_drop: bool) -> Clause | None:
    """A plain slot, which says whatever value comes."""
    suited = {value: suit(frame, value, traits) for value, traits in cells.traits.items()}
    text = mode(suited.values())
    odd = [value for value, wording in suited.items() if wording != text]
    if not (text and _holds_the_column(text, cells)) or (
        odd and not (may_drop and cells.can_go(odd))
    ):
        return None
    column = replace(cells.column, missing=(*cells.column.missing, *odd))
    trait = next(slot[1] for slot in SLOT.finditer(text))
    is_prose = trait not in NAME_TRAITS and column.kind in ("text", "list")
    if is_prose and any(dictionary.in_prose(each) != each for each in cells.traits):
        column = replace(column, case="prose")
    steps = ["places"] * (trait == "place")
    if noun_of(text) and any(before_noun(each) != each for each in cells.traits):
        steps.append("before_noun")
    return Clause(column, _slotted(text, cells), frame._replace(text=text), tuple(steps))


def _holds_the_column(text: str, cells: Cells) -> bool:
    """Whether a frame that suits each value also suits several, and the column's format."""
    profile, column = cells.profile, cells.column
    if not noun_of(text):
        return not profile.offers_several or column.kind in AMOUNTS or "{option" in text
    is_list = not profile.is_option and (profile.has_several or column.kind == "list")
    # A measure's format would write "a 7 inches screen".
    is_spelled = column.unit_column or any(before_noun(value) != value for value in cells.traits)
    return not (is_list or (column.kind == "measure" and is_spelled))


def _closed(cells: Cells, frames: Sequence[Frame]) -> Clause | None:
    """Makes the column a choice, if each of its values has a phrase of its own."""
    profile, column = cells.profile, cells.column
    if column.kind != "text" or profile.has_several or profile.is_option:
        return None
    worded = [frame for frame in frames if frame.values]
    phrases = {
        value: next(filter(None, (suit(frame, value, frozenset()) for frame in worded)), "")
        for value in cells.traits
    }
    if not all(phrases.values()):
        return None
    return phrased(Column(column.name, "choice", column.missing), worded[0], phrases)


def _slotted(text: str, cells: Cells) -> str:
    profile, column = cells.profile, cells.column
    if profile.is_option and "{option" not in text and column.kind not in AMOUNTS:
        text = re.sub("^has ", "is available with ", text) if profile.offers_several else text
        text = SLOT.sub("{:or}", text)
    return SLOT.sub(
        lambda found: slot_source(column.name, (found[2] or "")[1:]) + escaped(cells.shared_unit),
        text,
    )
