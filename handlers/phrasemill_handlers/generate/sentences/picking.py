"""Picks among the allowed wordings with no network: by the editor's order, a seed, or length."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice, product

from phrasemill_handlers.generate.facts import Fact
from phrasemill_handlers.generate.sentences.allowed import MOST_TRIED, Allowed, Pick
from phrasemill_handlers.generate.sentences.syntax import Choice, Nodes, Slot
from phrasemill_handlers.generate.sentences.writing import Clause

Clauses = tuple[Clause, ...]


class Place:
    """One sentence of a text: the one that the editor's order gives, and others as true."""

    def __init__(
        self,
        allowed: Allowed,
        find_rivals: Callable[[], list[Allowed]],
        clause_of: Callable[[Pick], Clause | None],
        fixed: Pick | None = None,
    ) -> None:
        """`clause_of` gives None for a wording that is banned."""
        self.allowed, self._find_rivals, self._clause_of = allowed, find_rivals, clause_of
        picks = [fixed] if fixed else allowed.picks()
        self.first: Clause = next(filter(None, map(clause_of, picks)))
        self._has_choice = len(list(islice(allowed.picks(), 2))) > 1
        self._with_options = lru_cache(maxsize=16)(self._clause_with)

    @cached_property
    def _candidates(self) -> list[Allowed]:
        return [self.allowed, *self._find_rivals()]

    def _clause_with(self, options: tuple[int, ...]) -> Clause:
        pick = Pick(self.allowed.sentence, options, self.allowed.has_pronoun)
        return self._clause_of(pick) or self.first

    def drawn(self, draws: Iterator[int]) -> Clause:
        if not self._has_choice:
            return self.first
        return self._with_options(tuple(_drawn(self.allowed.nodes, draws)))

    def shortest(self, facts: Mapping[str, Fact]) -> Clause:
        picks = (
            Pick(each.sentence, _shortest(each.nodes, facts)[1], each.has_pronoun)
            for each in self._candidates
        )
        clauses = [self.first, *filter(None, map(self._clause_of, picks))]
        return min(clauses, key=lambda clause: sum(map(len, clause.write(facts))))

    def wordings(self, count: int) -> list[Clause]:
        picks = (pick for each in self._candidates for pick in islice(each.picks(), MOST_TRIED))
        return list(islice(filter(None, map(self._clause_of, picks)), count))


def _draws(lot: int) -> Iterator[int]:
    """Knuth's generator, written out so that a seed means the same in every Python."""
    while True:
        lot = (lot * 6364136223846793005 + 1442695040888963407) % 2**64
        yield lot >> 33


def _drawn(nodes: Nodes, draws: Iterator[int]) -> Iterator[int]:
    for node in nodes:
        if isinstance(node, Choice):
            usable = [index for index, option in enumerate(node.options) if option is not None]
            index = usable[next(draws) % len(usable)]
            yield index
            yield from _drawn(node.options[index] or (), draws)


def _shortest(nodes: Nodes, facts: Mapping[str, Fact]) -> tuple[int, tuple[int, ...]]:
    """About the least length, and the options that give it."""
    length, taken = 0, list[int]()
    for node in nodes:
        if isinstance(node, Choice):
            (least, inner), index = min(
                (_shortest(option, facts), index)
                for index, option in enumerate(node.options)
                if option is not None
            )
            length += least
            taken += [index, *inner]
        elif isinstance(node, Slot):
            fact = facts[node.column]
            length += len(min(fact.items, key=len) if node.form == "lowest" else fact.text)
        else:
            length += len(node)
    return length, tuple(taken)


def drawn(places: Sequence[Place], lot: int) -> Clauses:
    draws = _draws(lot)
    return tuple([place.drawn(draws) for place in places])


def others(places: Sequence[Place], count: int) -> Iterator[Clauses]:
    """Up to a few times `count` wordings: some by lot, and then each in turn."""
    yield from (drawn(places, lot) for lot in range(count))
    yield from islice(product(*(place.wordings(count + 1) for place in places)), count + 1)
