"""Which of an editor's sentences may be said of some records. Nothing here picks a wording.

Each choice is narrowed to the options that say the same columns as its first usable one. So any
pick is true and says the same records, and the work grows with the sentences' length alone.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from phrasemill_handlers.generate.facts import ONE, RANGE, SEVERAL, Fact
from phrasemill_handlers.generate.record_types import Condition, RecordTypes, comparable
from phrasemill_handlers.generate.sentences.syntax import Choice, Nodes, Sentence, Slot

# The shapes of fact that fill a slot of each form.
FILLS = {
    "": (ONE, SEVERAL, RANGE),
    "or": (ONE, SEVERAL, RANGE),
    "one": (ONE,),
    "several": (SEVERAL, RANGE),
    "lowest": (RANGE,),
}
# A sentence is given up once a ban has met this many of its wordings.
MOST_TRIED = 64


class Situation(NamedTuple):
    """All that the allowed sentences depend on, and so a cache's key."""

    shapes: tuple[tuple[str, int], ...]
    # The conditions that hold.
    holding: tuple[Condition, ...]


def situation(facts: Mapping[str, Fact], conditions: Sequence[Condition]) -> Situation:
    return Situation(
        tuple([(name, fact.shape) for name, fact in facts.items()]),
        tuple([condition for condition in conditions if holds(condition, facts)]),
    )


def holds(condition: Condition, facts: Mapping[str, Fact]) -> bool:
    fact = facts.get(condition.column)
    return fact is not None and all(
        comparable(fact.column, value) in condition.values for value in fact.values
    )


class Pick(NamedTuple):
    """One wording of a sentence."""

    sentence: Sentence
    # The option taken at each choice, in reading order.
    options: tuple[int, ...]
    has_pronoun: bool = False


@dataclass(frozen=True, eq=False)
class Allowed:
    """A sentence, with its choices narrowed."""

    sentence: Sentence
    nodes: Nodes
    has_pronoun: bool
    # The columns of its slots.
    fills: frozenset[str]

    @classmethod
    def only(cls, pick: Pick, columns: frozenset[str]) -> "Allowed":
        """A sentence narrowed to one wording."""
        nodes = tuple(Choice((*[None] * index, ())) for index in pick.options)
        return cls(pick.sentence, nodes, pick.has_pronoun, columns)

    @property
    def says(self) -> frozenset[str]:
        return self.fills.union(condition.column for condition in self.sentence.when)

    def picks(self) -> Iterator[Pick]:
        """Every wording, the editor's first one first. There may be very many."""
        taken: list[int] = []
        while True:
            left: list[list[int]] = []
            options = tuple(_walk(self.nodes, iter(taken), left))
            yield Pick(self.sentence, options, self.has_pronoun)
            while left and not left[-1]:
                left.pop()
            if not left:
                return
            taken = [*options[: len(left) - 1], left[-1][0]]


def _walk(nodes: Nodes, taken: Iterator[int], left: list[list[int]]) -> Iterator[int]:
    """Follows `taken` and then first options, noting at each choice the later ones."""
    for node in nodes:
        if isinstance(node, Choice):
            usable = [index for index, option in enumerate(node.options) if option is not None]
            index = next(taken, usable[0])
            left.append([later for later in usable if later > index])
            yield index
            yield from _walk(node.options[index] or (), taken, left)


class Narrower:
    def __init__(
        self,
        types: RecordTypes,
        bans_words: Callable[[str], bool],
        bans_pick: Callable[[Pick], bool],
        found: Situation,
        is_lines: bool,
    ) -> None:
        self._types, self._bans_words, self._bans_pick = types, bans_words, bans_pick
        self._shapes, self._holding = dict(found.shapes), frozenset(found.holding)
        self._is_lines = is_lines
        # A title and the text under it may both hold the name.
        self._repeatable = types.subject if is_lines else None

    def in_order(self, sentences: Sequence[Sentence], said: set[str]) -> list[Allowed]:
        """Each sentence that fits and says something new. Adds to `said`."""
        chosen = []
        filled: set[str] = set()
        for sentence in sentences:
            allowed = self.narrowed(sentence, said)
            if allowed and (allowed.fills or not self._repeats_a_phrase(sentence, filled)):
                chosen.append(allowed)
                filled |= allowed.fills
                said |= allowed.says
        return chosen

    def covering(
        self, sentences: Sequence[Sentence], columns: frozenset[str]
    ) -> list[Allowed] | None:
        """Sentences that say these columns and no others, if there are any."""
        said = self._shapes.keys() - columns
        fitting = [each for each in sentences if not columns.isdisjoint(each.columns)]
        found = self.in_order(fitting, said)
        return found if columns <= said else None

    def saying(self, sentence: Sentence, columns: frozenset[str], is_named: bool) -> Allowed | None:
        """The sentence, if it can say just these columns."""
        others = self._shapes.keys() - columns
        allowed = self.narrowed(sentence, others, may_use_pronoun=is_named)
        return allowed if allowed and allowed.says == columns else None

    def narrowed(
        self, sentence: Sentence, said: set[str], may_use_pronoun: bool = True
    ) -> Allowed | None:
        if not self._holding.issuperset(sentence.when):
            return None
        has_pronoun = may_use_pronoun and sentence.takes_pronoun and self._types.subject in said
        found = self._narrow(sentence.nodes[has_pronoun:], said, frozenset())
        if found is None or (sentence.columns and not found[1] and not sentence.when):
            return None
        allowed = Allowed(sentence, found[0], has_pronoun, found[1])
        return None if all(map(self._bans_pick, islice(allowed.picks(), MOST_TRIED))) else allowed

    def _repeats_a_phrase(self, sentence: Sentence, filled: set[str]) -> bool:
        """Whether it only words a flag or a choice that a slot has said."""
        return bool(sentence.when) and all(
            each.column in filled and self._types.sayable(each.column).kind in ("flag", "choice")
            for each in sentence.when
        )

    def _narrow(
        self, nodes: Nodes, said: set[str], taken: frozenset[str]
    ) -> tuple[Nodes, frozenset[str]] | None:
        """Returns the nodes that are left, and `taken` with the columns that they fill."""
        for node in nodes:
            if isinstance(node, Slot):
                is_free = node.column not in said and node.column not in taken
                is_filled = self._shapes.get(node.column) in FILLS[node.form]
                if not is_filled or not (is_free or node.column == self._repeatable):
                    return None
                taken |= {node.column}
            elif isinstance(node, str) and self._bans_words(node):
                return None
        kept: list[str | Slot | Choice] = []
        for node in nodes:
            if isinstance(node, Choice):
                if (narrowed := self._narrow_choice(node, said, taken)) is None:
                    return None
                node, taken = narrowed
            kept.append(node)
        return tuple(kept), taken

    def _narrow_choice(
        self, choice: Choice, said: set[str], taken: frozenset[str]
    ) -> tuple[Choice, frozenset[str]] | None:
        found = [self._narrow(option or (), said, taken) for option in choice.options]
        if choice.is_optional:
            if found[0] and found[0][1] != taken:
                return Choice((found[0][0], None)), found[0][1]
            return Choice((None, ())), taken
        first = next(filter(None, found), None)
        if first is None:
            return None
        return Choice(
            tuple(one[0] if one and one[1] == first[1] else None for one in found)
        ), first[1]
