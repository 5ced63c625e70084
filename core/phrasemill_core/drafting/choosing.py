"""Chooses the frame for one attribute, from all the values that it has."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from phrasemill_core import dictionary
from phrasemill_core.columns import Column
from phrasemill_core.columns.column import AMOUNTS
from phrasemill_core.drafting.cells import Cells
from phrasemill_core.drafting.clauses import Clause, flag_clause, optional_clause, part_of, phrased
from phrasemill_core.drafting.frames import Frame, frames_for, is_sentence
from phrasemill_core.drafting.patterns import escaped
from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.drafting.suiting import (
    NAME_TRAITS,
    SLOT,
    Item,
    Wording,
    noun_of,
    suit,
)
from phrasemill_core.exports.tidying import before_noun, is_without, tidied
from phrasemill_core.wording.sources import slot_source

# A column with no more values may give each its own phrase. A new value is then omitted.
_MOST_PHRASES = 24
# A frame that suits this share of the values is taken, and the others are not said.
_SUITING = 0.9
_STEPS = {"place": "places", "things": "articles", "features": "features"}


@dataclass(frozen=True)
class Leeway:
    # What the product is, which no frame may take for a part of it.
    own_nouns: frozenset[str] = frozenset()
    # Those of the same products' other attributes.
    frames: Sequence[Frame] = ()
    # Whether the column may leave odd values unsaid, or become a choice of those that it has.
    may_close: bool = True


def word_clause(profile: Profile, column: Column, role: str, leeway: Leeway) -> Clause | None:
    role = "noun" if role == "type" else role
    taken = leeway.own_nouns | set(map(part_of, leeway.frames)) - {""}
    frames = [
        frame
        for frame in frames_for(profile.header.label, role, leeway.own_nouns)
        if not (frame.text.startswith("has ") and part_of(frame) in taken)
    ]
    used = {SLOT.sub("{}", frame.text) for frame in leeway.frames}
    fresh = [frame for frame in frames if SLOT.sub("{}", frame.text) not in used]
    frames = fresh if any(frame.found_by == "name" for frame in fresh) else frames
    is_worded = column.kind in ("text", "list") and leeway.may_close
    can_lack = is_worded and role != "color" and any(map(is_without, profile.values))
    if profile.offers_several and (column.kind == "flag" or can_lack):
        return optional_clause(profile, column)
    if column.kind == "flag":
        return flag_clause(column, frames)
    idle = {value for frame in frames if frame.text == "-" for value in frame.values}
    if leeway.may_close:
        column = replace(column, missing=(*column.missing, *sorted(idle & set(profile.values))))
    frames = [frame for frame in frames if frame.text != "-"]
    by_item = _Chooser(Cells(profile, column), frames)
    clause = by_item.for_all()
    if column.kind == "list":
        clause = clause or by_item.for_most(1, found_by=("name", "end"))
    if clause is None and leeway.may_close:
        clause = _Chooser(Cells(profile, column, is_whole=True), frames).value_by_value()
    return clause or by_item.for_most(_SUITING if leeway.may_close else 1)


class _Chooser:
    def __init__(self, cells: Cells, frames: list[Frame]) -> None:
        self._cells, self._frames = cells, frames
        self._profile, self._column = cells.profile, cells.column
        self._suited = [self._wordings(frame) for frame in frames]
        # For each value that any frame suits, the first such frame's place.
        self._best = {
            text: place
            for place, suited in reversed(list(enumerate(self._suited)))
            for text in suited
        }

    def for_all(self) -> Clause | None:
        """One frame that is the best for every value."""
        texts = {SLOT.sub("{}", self._suited[n][text].text) for text, n in self._best.items()}
        if len(texts) != 1 or len(self._best) < len(self._cells.counts):
            return None
        if self._cells.unit != self._cells.shared_unit:
            return None
        # Frames that differ only in what their slots suit are one frame.
        return self._open(max(self._best.values()), 1, is_last_try=False)

    def for_most(
        self, share: float, found_by: Sequence[str] = ("name", "end", "form")
    ) -> Clause | None:
        places = (n for n, frame in enumerate(self._frames) if frame.found_by in found_by)
        found = (self._open(place, share, is_last_try=True) for place in places)
        return next(filter(None, found), None)

    def value_by_value(self) -> Clause | None:
        """Makes the column a choice, with a phrase for each value that it has."""
        is_text = self._column.kind in ("text", "list")
        if not (is_text and self._best and len(self._profile.values) <= _MOST_PHRASES):
            return None
        frame = self._frames[min(self._best.values())]
        wordings = {
            cell: self._suited[self._best[text]][text]
            for cell, texts in self._cells.texts.items()
            for text in texts
            if text in self._best
        }
        noes = (
            c for c, texts in self._cells.texts.items() if texts == ["no"] and c not in wordings
        )
        column = Column(self._column.name, "choice", (*self._column.missing, *noes))
        texts = {wording.text for wording in wordings.values()}
        if len(texts) == 1 and all(wording.filler for wording in wordings.values()):
            column = replace(column, words={cell: one.filler for cell, one in wordings.items()})
            text = self._slotted(min(texts), unit="")
            return Clause(column, text, frame._replace(text=min(texts)))
        if self._profile.has_several or self._profile.is_option:
            return None  # "It has a red lid or has a tan lid" would not do.
        predicates = {cell: one for cell, one in wordings.items() if not is_sentence(one.text)}
        # Where most values have good words, one that only a label can say is left out.
        has_own = any(f.found_by != "form" and is_sentence(f.text) for f in self._frames)
        if not predicates or len(predicates) < len(wordings) / (1 if has_own else 2):
            return None
        phrases = {cell: _filled(wording) for cell, wording in predicates.items()}
        return phrased(column, frame, phrases)

    def _shown(self, frame: Frame, text: str) -> str:
        trait = next((match[1] for match in SLOT.finditer(frame.text)), "")
        is_prose = self._cells.are_words if frame.found_by == "form" else trait not in NAME_TRAITS
        is_prose = is_prose and self._column.kind in ("text", "list")
        return dictionary.in_prose(text) if is_prose else text

    def _wordings(self, frame: Frame) -> dict[str, Wording]:
        found = {}
        for text, traits in self._cells.traits.items():
            if not frame.values and self._cells.is_answer(text):
                continue
            if frame.found_by == "form" and is_sentence(frame.text):
                traits |= {""}
            elif frame.found_by == "form" and "{words}" in frame.text and not self._cells.are_words:
                continue  # Nothing "has an Orly origin airport".
            if wording := suit(frame, Item(self._shown(frame, text), traits)):
                found[text] = wording
        return found

    def _open(self, place: int, share: float, is_last_try: bool) -> Clause | None:
        """A plain slot, which says whatever value comes, if it suits that share of the values."""
        frame, cells = self._frames[place], self._cells
        is_text = self._column.kind in ("text", "list")
        # A label may repeat a word of its value, if nothing better is left.
        is_lenient = is_last_try and frame.found_by == "form" and is_sentence(frame.text)
        texts: dict[str, list[str]] = {}
        for each, wording in self._suited[place].items():
            shown = self._shown(frame, each)
            is_kept = wording.filler in (shown, before_noun(shown) if is_text else "")
            if wording.filler and (is_kept or is_lenient):
                texts.setdefault(wording.text, []).append(each)
        if not texts:
            return None
        text = max(texts, key=lambda key: cells.share(texts[key]))
        unsuited = [each for each in cells.counts if each not in texts[text]]
        if unsuited and not (cells.can_go(unsuited) and cells.share(unsuited) <= 1 - share):
            return None
        column = replace(self._column, missing=(*self._column.missing, *unsuited))
        if any(self._shown(frame, each) != each for each in cells.counts):
            column = replace(column, case="prose")
        trait = next(match[1] for match in SLOT.finditer(text))
        steps = [_STEPS[trait]] if trait in _STEPS else []
        if noun_of(text) and any(before_noun(each) != each for each in cells.counts):
            steps.append("before_noun")
        slotted = self._slotted(text, cells.shared_unit)
        return Clause(column, slotted, frame._replace(text=text), tuple(steps))

    def _slotted(self, text: str, unit: str) -> str:
        profile, column = self._profile, self._column
        if profile.is_option and "{option" not in text and column.kind not in AMOUNTS:
            text = re.sub("^has ", "is available with ", text) if profile.offers_several else text
            text = SLOT.sub("{:or}", text)
        elif not (profile.has_several or column.kind == "list"):
            text = re.sub(r"\(([^()|]*)\{:one\}\|[^()|]*\)", r"\1{}", text)
        return SLOT.sub(
            lambda found: slot_source(column.name, (found[2] or "")[1:]) + escaped(unit), text
        )


def _filled(wording: Wording) -> str:
    """With what tidying would have done to the value in a slot."""
    found = SLOT.search(wording.text)
    steps = (_STEPS[found[1]],) if found and found[1] in _STEPS else ()
    (filler,) = tidied(steps, (wording.filler,))
    return SLOT.sub(lambda _: escaped(filler), wording.text)
