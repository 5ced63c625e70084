"""Chooses the frame for one attribute, from all the values that it has."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from phrasemill_core import dictionary
from phrasemill_core.columns import Column, Formats, UnreadableError, read_cell
from phrasemill_core.columns.column import AMOUNTS
from phrasemill_core.columns.units import is_babel_unit
from phrasemill_core.drafting.clauses import Clause, flag_clause, optional_clause, part_of, phrased
from phrasemill_core.drafting.frames import Frame, frames_for, is_sentence, words
from phrasemill_core.drafting.patterns import escaped, slot
from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.drafting.suiting import (
    NAME_TRAITS,
    SLOT,
    Item,
    Wording,
    is_absent,
    noun_of,
    suit,
    traits_of,
)
from phrasemill_core.exports.tidying import before_noun
from phrasemill_core.exports.vocabulary import joined

_VALUES_READ = 200
# A column with no more values may give each its own phrase. A new value is then omitted.
_MOST_PHRASES = 24
# A frame that suits this share of the values is taken, and the others are not said.
_SUITING = 0.9
_FORMATS = Formats()
_YES = re.compile(r"(?:yes|true)\b", re.I)
_STEPS = {"place": "places", "things": "articles"}


@dataclass(frozen=True)
class Leeway:
    # Nouns that no frame may take for a part: what the product is, and parts that are said.
    own_nouns: frozenset[str] = frozenset()
    said_nouns: frozenset[str] = frozenset()
    # Whether the column may leave odd values unsaid, or become a choice of those that it has.
    may_close: bool = True


def word_clause(profile: Profile, column: Column, role: str, leeway: Leeway) -> Clause | None:
    role = "noun" if role == "type" else role
    taken = leeway.own_nouns | leeway.said_nouns
    frames = [
        frame
        for frame in frames_for(profile.header.label, role, leeway.own_nouns)
        if not (frame.text.startswith("has ") and part_of(frame) in taken)
    ]
    if column.kind == "flag" and profile.is_option:
        return optional_clause(profile, column)
    if column.kind == "flag":
        return flag_clause(column, frames)
    idle = {value for frame in frames if frame.text == "-" for value in frame.values}
    if leeway.may_close:
        column = replace(column, missing=(*column.missing, *sorted(idle & set(profile.values))))
    frames = [frame for frame in frames if frame.text != "-"]
    return _Chooser(profile, column, frames).choose(leeway.may_close)


def _has_name(text: str) -> bool:
    return bool(re.search(r"\b[A-Z][a-z]", dictionary.in_prose(text)))


class _Chooser:
    def __init__(self, profile: Profile, column: Column, frames: list[Frame]) -> None:
        self._profile, self._column = profile, column
        self._has_several = profile.has_several or column.kind == "list"
        self._unit = self._lost_unit()
        # Each value as it is typed or formatted, and how often it comes.
        self._counts: Counter[str] = Counter()
        cells = {}
        for cell, count in profile.values.most_common(_VALUES_READ):
            try:
                cells[cell] = self._texts(cell)
            except UnreadableError as error:
                # One that only waits for a key will be said once that is declared.
                cells[cell] = [cell] if error.key else []
            self._counts.update(dict.fromkeys(cells[cell], count))
        names = [text for text in self._counts if _has_name(text)]
        is_named = profile.header.label.rpartition(" ")[2] in words("named")
        self._is_wordy = not is_named and self._share(names) <= 0.5
        self._frames = frames
        self._worded = {value for frame in frames for value in frame.values}
        several = (values for values in profile.products.values() if len(values) > 1)
        in_lists = {text for cell in cells.values() if cell[1:] for text in cell}.union(*several)
        self._lone = set(self._counts) - in_lists

    def _lost_unit(self) -> str:
        """The header's unit, where cells such as "30 x 40" are text and lack it."""
        unit, column = self._profile.header.unit, self._column
        if not unit or column.kind in AMOUNTS:
            return ""
        measure = Column("", "measure", unit=unit)
        written = (
            _FORMATS.say(measure, read_cell(measure, "2")) if is_babel_unit(unit) else f" {unit}"
        )
        return written.removeprefix("2")

    def _texts(self, cell: str) -> list[str]:
        column = self._column
        if column.kind == "measure" and not column.unit:
            # Its unit is in the cell, in a twin, or yet to be declared.
            unit = "kg" if self._profile.header.role == "weight" else "cm"
            return [cell if re.search(r"[^\d\s.,-]", cell) else f"{cell} {unit}"]
        values = read_cell(column, cell)
        if column.kind in AMOUNTS:
            return [_FORMATS.say(column, values)] if values else []
        texts = (_FORMATS.item(column, value) for value in values)
        return [text + self._unit * (text[-1] in "0123456789+") for text in texts]

    def choose(self, may_close: bool) -> Clause | None:
        if not self._counts:
            return None
        suited = [self._suited(frame) for frame in self._frames]
        best = {
            text: next(((n, each[text]) for n, each in enumerate(suited) if text in each), None)
            for text in self._counts
        }
        texts = {SLOT.sub("{}", found[1].text) if found else "" for found in best.values()}
        if len(texts) == 1 and min(texts):
            # Frames that differ only in what their slots suit are one frame.
            place = max(found[0] for found in best.values() if found)
            if clause := self._open(self._frames[place], suited[place]):
                return clause
        is_closable = may_close and self._column.kind == "text" and not self._unit
        if is_closable and len(best) <= _MOST_PHRASES and (clause := self._closed(best)):
            return clause
        share = _SUITING if may_close else 1
        opens = (self._open(*pair, share, True) for pair in zip(self._frames, suited, strict=True))
        return next(filter(None, opens), None)

    def _share(self, texts: Iterable[str]) -> float:
        return sum(map(self._counts.__getitem__, texts)) / max(1, self._counts.total())

    def _case(self, frame: Frame) -> str:
        trait = next((match[1] for match in SLOT.finditer(frame.text)), "")
        is_prose = self._is_wordy if frame.found_by == "form" else trait not in NAME_TRAITS
        return "prose" if is_prose and self._column.kind in ("text", "list") else ""

    def _shown(self, frame: Frame, text: str) -> str:
        return dictionary.in_prose(text) if self._case(frame) else text

    def _suited(self, frame: Frame) -> dict[str, Wording]:
        found = {}
        for text in self._counts:
            traits = traits_of(text)
            if self._profile.is_option and self._column.kind not in AMOUNTS:
                traits |= {"option"}
            if frame.text.startswith("Its ") or frame.text.endswith(": {}"):
                traits |= {""}
            if self._column.kind == "date":
                traits = traits & {"year", ""} | {"date"}
            # "Yes" and "None" fill no slot, though a shopper may pick them.
            if _YES.match(text) or (is_absent(text) and self._profile.is_option):
                traits &= {"option"} if frame.found_by == "form" else set()
            if wording := suit(frame, Item(self._shown(frame, text), traits)):
                found[text] = wording
        return found

    def _open(
        self,
        frame: Frame,
        wordings: dict[str, Wording],
        share: float = 1,
        is_last_try: bool = False,
    ) -> Clause | None:
        """A plain slot, which says whatever value comes."""
        is_text = self._column.kind in ("text", "list")
        # A label may repeat a word of its value, if nothing better is left.
        is_label = frame.found_by == "form" and is_sentence(frame.text) and is_last_try
        texts: dict[str, list[str]] = {}
        for each, wording in wordings.items():
            shown = self._shown(frame, each)
            is_kept = wording.filler in (shown, before_noun(shown) if is_text else "")
            if wording.filler and (is_kept or is_label):
                texts.setdefault(wording.text, []).append(each)
        text = max(texts, key=lambda key: self._share(texts[key]), default="")
        unsuited = [each for each in self._counts if each not in texts.get(text, ())]
        # A list that lost an item would mislead, and a choice that lost one would be false.
        can_go = is_text and not self._profile.is_option and self._lone.issuperset(unsuited)
        weighed = [each for each in unsuited if joined(each) not in self._worded]
        if (
            not text
            or (unsuited and (share == 1 or not can_go))
            or self._share(weighed) > 1 - share
        ):
            return None
        column = replace(self._column, missing=(*self._column.missing, *unsuited))
        if any(self._shown(frame, each) != each for each in self._counts):
            column = replace(column, case="prose")
        trait = next(match[1] for match in SLOT.finditer(text))
        steps = [_STEPS[trait]] if trait in _STEPS else []
        if noun_of(text) and any(before_noun(each) != each for each in self._counts):
            steps.append("before_noun")
        return Clause(column, self._slotted(text), frame._replace(text=text), tuple(steps))

    def _closed(self, best: Mapping[str, tuple[int, Wording] | None]) -> Clause | None:
        found = {text: each for text, each in best.items() if each}
        if not found or len(self._profile.values) > _VALUES_READ:
            return None
        frame = self._frames[min(place for place, _ in found.values())]
        wordings = {text: wording for text, (_, wording) in found.items()}
        column = Column(self._column.name, "choice", self._column.missing)
        texts = {wording.text for wording in wordings.values()}
        if len(texts) == 1 and all(wording.filler for wording in wordings.values()):
            column = replace(column, words={k: each.filler for k, each in wordings.items()})
            return Clause(column, self._slotted(min(texts)), frame._replace(text=min(texts)))
        # Among a yes and a no, a value that only a label can say is left out.
        predicates = {k: each for k, each in wordings.items() if not is_sentence(each.text)}
        if len(predicates) < len(wordings) and not ("yes" in frame.values and predicates):
            return None
        if self._has_several or self._profile.is_option:
            return None  # "It has a red lid or has a tan lid" would not do.
        phrases = {
            key: SLOT.sub(escaped(each.filler).replace("\\", r"\\"), each.text)
            for key, each in predicates.items()
        }
        return phrased(column, frame, phrases)

    def _slotted(self, text: str) -> str:
        is_option, name = self._profile.is_option, self._column.name
        if is_option and "{option" not in text and self._column.kind not in AMOUNTS:
            text = SLOT.sub("{:or}", re.sub("^has ", "is available with ", text))
        elif not self._has_several:
            text = re.sub(r"\(([^()|]*)\{:one\}\|[^()|]*\)", r"\1{}", text)
        unit = escaped(self._unit) if self._ends_in_digits(self._profile.values) else ""
        return SLOT.sub(lambda match: slot(name, (match[2] or "")[1:]) + unit, text)

    @staticmethod
    def _ends_in_digits(values: Iterable[str]) -> bool:
        return all(value[-1] in "0123456789+" for value in values)
