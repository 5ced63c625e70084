"""A column's commonest values as a sentence would hold them, and the slots that each suits."""

import re
from collections import Counter
from collections.abc import Iterable

from phrasemill_core.columns import Column, Formats, UnreadableError, read_cell
from phrasemill_core.columns.column import AMOUNTS
from phrasemill_core.columns.reading import read_flag
from phrasemill_core.dictionary import in_prose
from phrasemill_core.drafting.frames import words
from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.drafting.suiting import traits_of

_CELLS_READ = 200
_LIKELY_UNITS = {"weight": " kg", "area": " m²"}
_FORMATS = Formats()
_YES = re.compile(r"(?:yes|true)\b", re.I)


class Cells:
    def __init__(self, profile: Profile, column: Column, is_whole: bool = False) -> None:
        """With `is_whole`, a list is one value, and suits what all its items suit."""
        self.profile, self.column = profile, column
        self.unit = self._lost_unit()
        # Each cell's values, how often each value comes, and its traits.
        self.texts: dict[str, list[str]] = {}
        self.counts: Counter[str] = Counter()
        self.traits: dict[str, frozenset[str]] = {}
        for cell, count in profile.values.most_common(_CELLS_READ):
            traits = {text: self._traits(text) for text in self._read(cell)}
            if is_whole and len(traits) > 1:
                traits = {_FORMATS.join(list(traits)): frozenset.intersection(*traits.values())}
            self.texts[cell] = list(traits)
            self.counts.update(dict.fromkeys(traits, count))
            self.traits |= traits
        names = filter(_is_name, self.counts)
        is_named = profile.header.label.rpartition(" ")[2] in words("named")
        # As against names, which keep their capitals.
        self.are_words = not is_named and self.share(names) <= 0.5

    @property
    def shared_unit(self) -> str:
        return self.unit if all(map(_lacks_unit, self.profile.values)) else ""

    def share(self, texts: Iterable[str]) -> float:
        return sum(map(self.counts.__getitem__, texts)) / max(1, self.counts.total())

    def is_answer(self, text: str) -> bool:
        """A yes or a no fills no slot."""
        return bool(_YES.match(text)) or text == "no"

    def can_go(self, texts: Iterable[str]) -> bool:
        """A list that lost an item would mislead, and a choice that lost one would be false."""
        lists = [*self.texts.values(), *self.profile.products.values()]
        listed = {text for each in lists if len(each) > 1 for text in each}
        is_plain = self.column.kind in ("text", "list") and not self.profile.is_option
        return is_plain and listed.isdisjoint(texts) and self.profile.values.keys() >= set(texts)

    def _lost_unit(self) -> str:
        """The header's unit, where cells such as "30 x 40" are text and lack it."""
        if not self.profile.header.unit or self.column.kind in AMOUNTS:
            return ""
        measure = Column("", "measure", unit=self.profile.header.unit)
        return _FORMATS.say(measure, read_cell(measure, "2")).removeprefix("2")

    def _read(self, cell: str) -> list[str]:
        column = self.column
        if column.kind == "measure" and not column.unit:
            # Its unit is in the cell, in a twin, or yet to be declared.
            unit = _LIKELY_UNITS.get(self.profile.header.role, " cm")
            return [cell + unit * _lacks_unit(cell)]
        try:
            values = read_cell(column, cell)
        except UnreadableError as error:
            # One that only waits for a key will be said once that is declared.
            return [cell] if error.key else []
        if column.kind in AMOUNTS:
            return [_FORMATS.say(column, values)] if values else []
        if values and cell.lower() in ("y", "n", "true", "false") and self._has_answers:
            return ["yes" if read_flag(cell) == "true" else "no"]
        texts = (_FORMATS.item(column, value) for value in values)
        return [text + self.unit * _lacks_unit(text) for text in texts]

    @property
    def _has_answers(self) -> bool:
        """As against a speed rating of Y."""
        return {"y", "n"} <= {v.lower() for v in self.profile.values} or any(
            value.lower() in ("true", "false") for value in self.profile.values
        )

    def _traits(self, text: str) -> frozenset[str]:
        if self.column.kind == "date":
            return traits_of(text) & {"year", ""} | {"date"}
        is_option = self.profile.offers_several and self.column.kind not in AMOUNTS
        return traits_of(text) | ({"option"} if is_option else set())


def _is_name(text: str) -> bool:
    """With a word that is not common, or with initials before others: "JFK Air Terminal"."""
    has_initials = re.search(r"\b[A-Z]{3,4} [A-Z][a-z]+ [A-Z][a-z]", text)
    return bool(has_initials or re.search(r"\b[A-Z][a-z]", in_prose(text)))


def _lacks_unit(text: str) -> bool:
    return text[-1] in "0123456789+"
