"""The attributes that will be said, and those that will not."""

from dataclasses import dataclass, field, replace

from phrasemill_core.columns import Column
from phrasemill_core.drafting.frames import frames_for
from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.drafting.suiting import is_absent
from phrasemill_core.exports.vocabulary import joined


@dataclass
class Said:
    profile: Profile
    column: Column
    role: str = ""
    needs: str = ""
    # The steps of `tidying` that its sentence needs.
    steps: tuple[str, ...] = ()
    # The sampled products of which it will be said.
    places: set[int] = field(default_factory=set)

    @property
    def frame_role(self) -> str:
        """Its role, as en_attributes.yaml names it."""
        return "noun" if self.role == "type" else self.role

    @property
    def key(self) -> str:
        """What stands for it among a sentence's roles."""
        return self.role or f"column {self.column.name}"


@dataclass
class Selection:
    said: list[Said] = field(default_factory=list)
    # Each attribute that is left out, and why.
    skipped: dict[str, str] = field(default_factory=dict)
    stand_ins: dict[str, str] = field(default_factory=dict)
    is_platform: bool = False
    has_stock_column: bool = False

    def of(self, role: str) -> Said | None:
        return next((each for each in self.said if each.role == role), None)

    def skip(self, each: Said, reason: str) -> None:
        self.said.remove(each)
        self.skipped[each.column.name] = reason


def without_absent(each: Said) -> Column:
    """With "None" and its like as missing, unless a shopper may pick them."""
    if each.column.kind not in ("text", "list") or each.profile.is_option:
        return each.column
    # Among symbols, "No" and "NA" are two more.
    if len(each.profile.values) > 10 and max(map(len, each.profile.values)) < 4:
        return each.column
    worded = {key for frame in frames_for(each.profile.header.label) for key in frame.values}
    values = (value for value in each.profile.values if joined(value) not in worded)
    return replace(each.column, missing=(*each.column.missing, *filter(is_absent, values)))
