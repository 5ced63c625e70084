"""Picks among the allowed wordings with no network: by the editor's order, a seed, or length."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, product
from typing import NamedTuple

from phrasemill_handlers.generate.facts import Fact
from phrasemill_handlers.generate.sentences.narrowing import Allowed, Pick, drawn_options, draws
from phrasemill_handlers.generate.sentences.syntax import Choice, Nodes, Slot
from phrasemill_handlers.generate.sentences.writing import Clause

Clauses = tuple[Clause, ...]


class Place(NamedTuple):
    """One sentence of a text: the one that the editor's order gives, and others as true."""

    allowed: Allowed
    first: Clause
    # Gives None for a wording that is banned.
    clause_of: Callable[[Pick], Clause | None]
    find_rivals: Callable[[Allowed], list[Allowed]]

    def drawn(self, lots: Iterator[int]) -> Clause:
        allowed = self.allowed
        if not allowed.has_choice:
            return self.first
        options = tuple(drawn_options(allowed.nodes, lots))
        return self.clause_of(Pick(allowed.sentence, options, allowed.has_pronoun)) or self.first

    def shortest(self, facts: Mapping[str, Fact]) -> Clause:
        picks = (
            Pick(each.sentence, _shortest(each.nodes, facts)[1], each.has_pronoun)
            for each in (self.allowed, *self.find_rivals(self.allowed))
        )
        clauses = [self.first, *(self.clause_of(pick) or self._unbanned(facts) for pick in picks)]
        return min(clauses, key=partial(_length, facts))

    def wordings(self, count: int | None = None) -> list[Clause]:
        candidates = (self.allowed, *self.find_rivals(self.allowed))
        picks = (pick for each in candidates for pick in each.picks())
        return list(islice(filter(None, map(self.clause_of, picks)), count))

    def _unbanned(self, facts: Mapping[str, Fact]) -> Clause:
        return min(self.wordings(), key=partial(_length, facts))


def _length(facts: Mapping[str, Fact], clause: Clause) -> int:
    return sum(map(len, clause.write(facts)))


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
    lots = draws(lot)
    return tuple([place.drawn(lots) for place in places])


def others(places: Sequence[Place], count: int) -> Iterator[Clauses]:
    """Up to a few times `count` wordings: some by lot, and then each in turn."""
    yield from (drawn(places, lot) for lot in range(count))
    yield from islice(product(*(place.wordings(count + 1) for place in places)), count + 1)
