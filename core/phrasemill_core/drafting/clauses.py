"""What is said of one attribute, and how a flag or a choice keeps it in its phrases."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from phrasemill_core.columns import Column
from phrasemill_core.drafting.frames import Frame, is_sentence, optional_frame
from phrasemill_core.drafting.profiles import Profile
from phrasemill_core.drafting.suiting import SLOT, noun_of
from phrasemill_core.english import singular
from phrasemill_core.exports.prices import is_yes
from phrasemill_core.wording.sources import slot_source

_VERB = re.compile(r"(comes with|has covered|is available(?= with| in)|[a-z]+) (.+)")


@dataclass(frozen=True)
class Clause:
    column: Column
    # What follows "It", such as "has a {Collar} collar", or a sentence with a subject of its own.
    text: str
    frame: Frame
    # The steps of `tidying` that its values need.
    steps: tuple[str, ...] = ()

    @property
    def is_predicate(self) -> bool:
        return not is_sentence(self.frame.text)

    @property
    def verb(self) -> str:
        match = _VERB.match(self.text)
        return match[1] if match else ""

    def phrase(self, value: str) -> str:
        """What it says for one of its column's `words`."""
        words = self.column.words.get(value)
        return self.text.replace(slot_source(self.column.name), words) if words else ""


def part_of(frame: Frame) -> str:
    return singular(noun_of(frame.text))


def flag_clause(column: Column, frames: list[Frame]) -> Clause | None:
    """A shop seldom says what a product lacks, so a no has words only where its frame does."""
    found = {}
    for answer, key in (("yes", "true"), ("no", "false")):
        if frame := next((each for each in frames if answer in each.values), None):
            found[key] = frame
    if "true" not in found:
        return None
    return phrased(column, found["true"], {key: each.text for key, each in found.items()})


def optional_clause(profile: Profile, column: Column) -> Clause | None:
    """For what the shopper may pick or do without."""
    frame = optional_frame(profile.header.label)
    if frame is None or column.kind != "flag":
        return None
    words = {value: "with" if is_yes(value) else "without" for value in profile.values}
    column = Column(column.name, "choice", words=words)
    return Clause(
        column,
        SLOT.sub(lambda _: slot_source(column.name, "or"), frame.text),
        frame,
        ("none last",),
    )


def phrased(column: Column, frame: Frame, phrases: Mapping[str, str]) -> Clause:
    """With a phrase for each value, after the verb if they share one."""
    phrases = {key: _unescaped(text) for key, text in phrases.items()}
    verbs = {match[1] if (match := _VERB.match(text)) else "" for text in phrases.values()}
    verb = f"{verbs.pop()} ".lstrip() if len(verbs) == 1 and not is_sentence(frame.text) else ""
    column = replace(column, words={k: text.removeprefix(verb) for k, text in phrases.items()})
    return Clause(column, verb + slot_source(column.name), frame)


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)
