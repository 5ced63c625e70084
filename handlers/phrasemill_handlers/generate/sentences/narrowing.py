"""Narrows one sentence to what some records let it say.

Each choice keeps the options that say the same columns as its first usable one. So any pick is
true and says the same records, and the work grows with the sentence's length alone.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from phrasemill_handlers.generate.facts import ONE, RANGE, SEVERAL
from phrasemill_handlers.generate.sentences.syntax import Choice, Nodes, Sentence, Slot

# The shapes of fact that fill a slot of each form.
FILLS = {
    "": (ONE, SEVERAL, RANGE),
    "or": (ONE, SEVERAL, RANGE),
    "one": (ONE,),
    "several": (SEVERAL, RANGE),
    "lowest": (RANGE,),
}
# A sentence may have countless wordings. It is given up once a ban has met this many.
PICKS_IN_ORDER = PICKS_BY_LOT = 32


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

    @cached_property
    def has_choice(self) -> bool:
        return len(list(islice(self.picks(), 2))) > 1

    @cached_property
    def says(self) -> frozenset[str]:
        return self.fills.union(condition.column for condition in self.sentence.when)

    def picks(self) -> Iterator[Pick]:
        """The editor's first wording and the next few, and then, if there are more, some by lot."""
        taken: list[int] = []
        for _ in range(PICKS_IN_ORDER):
            left: list[list[int]] = []
            options = tuple(_walk(self.nodes, iter(taken), left))
            yield Pick(self.sentence, options, self.has_pronoun)
            while left and not left[-1]:
                left.pop()
            if not left:
                return
            taken = [*options[: len(left) - 1], left[-1][0]]
        lots = draws(0)
        for _ in range(PICKS_BY_LOT):
            yield Pick(self.sentence, tuple(drawn_options(self.nodes, lots)), self.has_pronoun)


def draws(lot: int) -> Iterator[int]:
    """Knuth's generator, written out so that a seed means the same in every Python."""
    while True:
        lot = (lot * 6364136223846793005 + 1442695040888963407) % 2**64
        yield lot >> 33


def drawn_options(nodes: Nodes, lots: Iterator[int]) -> Iterator[int]:
    for node in nodes:
        if isinstance(node, Choice):
            usable = [index for index, option in enumerate(node.options) if option is not None]
            index = usable[next(lots) % len(usable)]
            yield index
            yield from drawn_options(node.options[index] or (), lots)


def _walk(nodes: Nodes, taken: Iterator[int], left: list[list[int]]) -> Iterator[int]:
    """Follows `taken` and then first options, noting at each choice the later ones."""
    for node in nodes:
        if isinstance(node, Choice):
            usable = [index for index, option in enumerate(node.options) if option is not None]
            index = next(taken, usable[0])
            left.append([later for later in usable if later > index])
            yield index
            yield from _walk(node.options[index] or (), taken, left)


@dataclass(frozen=True)
class Narrowing:
    # The shape of each fact that a slot may still say.
    free: Mapping[str, int]
    # A column that may fill more than one slot.
    repeatable: str | None
    bans_words: Callable[[str], bool]

    def of(self, nodes: Nodes, taken: frozenset[str]) -> tuple[Nodes, frozenset[str]] | None:
        """Returns the nodes that are left, and `taken` with the columns that they fill."""
        for node in nodes:
            if isinstance(node, Slot):
                is_taken = node.column in taken and node.column != self.repeatable
                if is_taken or self.free.get(node.column) not in FILLS[node.form]:
                    return None
                taken |= {node.column}
            elif isinstance(node, str) and self.bans_words(node):
                return None
        kept: list[str | Slot | Choice] = []
        for node in nodes:
            if isinstance(node, Choice):
                if (narrowed := self._of_choice(node, taken)) is None:
                    return None
                node, taken = narrowed
            kept.append(node)
        return tuple(kept), taken

    def _of_choice(
        self, choice: Choice, taken: frozenset[str]
    ) -> tuple[Choice, frozenset[str]] | None:
        found = [self.of(option or (), taken) for option in choice.options]
        if choice.is_optional:
            if found[0] and found[0][1] != taken:
                return Choice((found[0][0], None)), found[0][1]
            return Choice((None, ())), taken
        if (first := next(filter(None, found), None)) is None:
            return None
        options = tuple(one[0] if one and one[1] == first[1] else None for one in found)
        return Choice(options), first[1]
