"""Sentences as an automaton over the tokens of their segments.

Sets of sentences are the bits of an integer, so one AND tells whether an edge still leads to a
sentence that a text may take.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

Unit = TypeVar("Unit")


class States(NamedTuple):
    """The first `free` emitters emit words, and the others slots. Tied states share an emitter."""

    emitters: int
    free: int


class Token(NamedTuple):
    """One token of a segment."""

    id: int
    state: int
    offset: int
    is_last: bool


def segment_tokens(segments: Iterable[tuple[Sequence[int], int]]) -> tuple[Token, ...]:
    """Of each segment's token ids and state."""
    return tuple(
        Token(token, state, offset, offset == len(ids) - 1)
        for ids, state in segments
        for offset, token in enumerate(ids)
    )


class Entry(NamedTuple, Generic[Unit]):
    """One sentence that the search may take."""

    unit: Unit
    tokens: tuple[Token, ...]
    # The columns that it says, in order.
    says: tuple[str, ...]
    characters: int
    cost: float = 0.0
    introduces: bool = False
    has_pronoun: bool = False
    turns_away: bool = False


class Edge:
    __slots__ = ("endings", "is_slot", "onward", "place", "sentences", "state", "stops", "token")

    def __init__(self, token: Token, states: States) -> None:
        emitter = token.state % states.emitters
        self.is_slot = emitter >= states.free
        self.token, self.state, self.stops = token.id, token.state, token.is_last
        # As the step graph numbers them.
        self.place = 2 * (token.offset * states.emitters + emitter) + token.is_last
        # Those that pass through it, the edges that follow, and the sentences that end with it.
        self.sentences = 0
        self.onward: list[Edge] = []
        self.endings: list[int] = []


class Automaton(Generic[Unit]):
    def __init__(self, entries: Sequence[Entry[Unit]], states: States) -> None:
        self.entries, self.every = entries, (1 << len(entries)) - 1
        root = Edge(Token(0, 0, 0, True), states)
        self.first = root.onward
        self.saying: dict[str, int] = defaultdict(int)
        self.in_order: dict[tuple[str, ...], int] = defaultdict(int)
        self.introducing = self.with_pronoun = self.turning_away = 0
        edges: dict[tuple[Edge, Token], Edge] = {}
        for index, entry in enumerate(entries):
            bit, edge = 1 << index, root
            for token in entry.tokens:
                if (key := (edge, token)) not in edges:
                    edges[key] = Edge(token, states)
                    edge.onward.append(edges[key])
                edge = edges[key]
                edge.sentences |= bit
            edge.endings.append(index)
            for name in entry.says:
                self.saying[name] |= bit
            self.in_order[entry.says] |= bit
            self.introducing |= bit * entry.introduces
            self.with_pronoun |= bit * entry.has_pronoun
            self.turning_away |= bit * entry.turns_away
        self.saying, self.in_order = dict(self.saying), dict(self.in_order)

    def without(self, sentences: int, names: Iterable[str]) -> int:
        """Those that say none of these columns."""
        barred = 0
        for name in names:
            barred |= self.saying.get(name, 0)
        return sentences & ~barred
