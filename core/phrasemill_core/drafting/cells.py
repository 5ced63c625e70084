"""A column's commonest values as a sentence would hold them, and the slots that each suits."""

import re
from collections.abc import Sequence

from phrasemill_core.columns import Column, Formats, UnreadableError, read_cell
from phrasemill_core.columns.column import AMOUNTS
from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.drafting.suiting import may_name_a_part, traits_of

_CELLS_READ = 200
_RARE = 0.05
_LIKELY_UNITS = {"weight": " kg", "area": " m²"}
_FORMATS = Formats()
_ANSWER = re.compile(r"(?:yes|no|true|false|not)\b", re.I)


class Cells:
    def __init__(self, profile: Profile, column: Column) -> None:
        self.profile, self.column = profile, column
        self.unit = self._lost_unit()
        cells = (cell for cell, _ in profile.values.most_common(_CELLS_READ))
        self.traits = {text: self._traits(text) for cell in cells for text in self._read(cell)}

    @property
    def shared_unit(self) -> str:
        return self.unit if all(map(_lacks_unit, self.profile.values)) else ""

    def can_go(self, values: Sequence[str]) -> bool:
        """Rare ones can. A list that lost an item would mislead, and so would a choice."""
        profile = self.profile
        is_plain = self.column.kind == "text" and not (profile.is_option or profile.has_several)
        return is_plain and profile.values.keys() >= set(values) and profile.share(values) <= _RARE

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
        texts = (_FORMATS.item(column, value) for value in values)
        return [text + self.unit * _lacks_unit(text) for text in texts if text]

    def _traits(self, text: str) -> frozenset[str]:
        if self.column.kind == "date":
            return traits_of(text) & {"year", ""} | {"date"}
        if _ANSWER.match(text):
            return frozenset()
        traits = traits_of(text)
        if (self.column.kind == "list" or self.profile.has_several) and may_name_a_part(text):
            traits -= {"stuff"}
        is_option = self.profile.offers_several and self.column.kind not in AMOUNTS
        return traits | ({"option"} if is_option else set())


def _lacks_unit(text: str) -> bool:
    return text[-1] in "0123456789+"
