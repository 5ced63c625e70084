"""One sentence as a graph: a path from START to END is a compression, and every path is sound.

Position 0 is START, position w + 1 is word w, and the last position is END. An edge is a jump
from one kept word to the next. A jump that would break a constraint is not in the graph.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from phrasemill_core.compression import lexicon
from phrasemill_core.compression.guards import Clauses, Scopes, guard_meaning
from phrasemill_core.compression.quantities import bind_quantities
from phrasemill_core.compression.words import Word
from phrasemill_handlers.compress.layout import Layout
from phrasemill_handlers.compress.names import bind_names
from phrasemill_handlers.compress.request import Order
from phrasemill_handlers.compress.restrictions import guard_restrictions
from phrasemill_handlers.compress.structure import bind_phrases, broken_jumps, incomplete_nouns
from phrasemill_handlers.compress.writing import character_costs, word_costs

Scores = NDArray[np.float32]

# Tuned on the Google validation set. A jump's grammar faults are the parser's expected counts.
# A jump is barred past the first figure, or past the second for each position, since the parser's
# doubts add up along a sentence. It is grave to lose the subject or the main verb.
MOST_FAULTS = (1.4, 0.08)
MOST_GRAVE_FAULTS = (0.85, 0.06)
FAULT_PENALTY = 2.0
# On top of that, for a fault that is more likely than not.
SURE_FAULT_PENALTY = 7.0
LOSS_PENALTY = 1.0
RESTRICTION_WEIGHT = 3.0
ORPHAN_PRONOUN_PENALTY = 2.0
INCOMPLETE_NOUN_PENALTY = 3.0
WORD_BONUS = 0.15
# Times the chance that a word stays in a compression.
STAYING_BONUS = 3.0
SURE_ROOT = 0.8


@dataclass
class Limit:
    """A budget, and what each jump spends of it, [N, N]; infinite where there is no jump."""

    name: str
    most: int
    costs: Scores

    @cached_property
    def to_end(self) -> Scores:
        """The least that a path from each position to END spends, [N]."""
        least = np.zeros(len(self.costs), np.float32)
        for position in range(len(least) - 2, -1, -1):
            least[position] = (self.costs[position, position + 1 :] + least[position + 1 :]).min()
        return least


class Lattice:
    """Made in two steps: the words give what the encoder needs, and `weigh` takes its outputs."""

    def __init__(self, order: Order, words: list[Word]) -> None:
        self.order = order
        self.size = len(words) + 2
        self.layout = Layout(order.sentence, words, order.keep)
        self._clauses = Clauses(words)
        self._scopes = scopes = Scopes.empty(len(words))
        bind_quantities(self._clauses, scopes)
        bind_phrases(self._clauses, scopes)
        self.restrictions = guard_restrictions(self._clauses, scopes)
        for first, last in self.layout.bracketed + _placeholders(self.layout):
            scopes.bind(first, last)
        for word in self.layout.pinned:
            scopes.need(word, -1, word)

    def weigh(self, links: Scores, broken: Scores | None, flags: Scores) -> None:
        """Takes the encoder's outputs. `broken` [2, N, N] is None if it never learned to parse."""
        clauses = self._clauses
        if broken is None:
            joins, self.owns_comma = [0.1] * clauses.count, [0.0] * clauses.count
        else:
            joins, self.owns_comma, roots = flags[:3, 1:-1].tolist()
            clauses.main_verbs = [word for word, root in enumerate(roots) if root > SURE_ROOT]
        guard_meaning(clauses, self._scopes)
        bind_names(self.order.sentence, clauses, self._scopes, joins)
        barred = _barred_jumps(self._scopes)
        # What a jump is worth apart from the network's own choice of words, [N, N].
        self.merits = np.empty_like(links)
        self.merits[:] = WORD_BONUS + STAYING_BONUS * flags[3]
        if broken is not None:
            faults, losses = broken
            barred |= faults > self._most_faults()
            sure = np.minimum(np.maximum(2 * faults - 1, 0), 1)
            self.merits -= FAULT_PENALTY * faults + SURE_FAULT_PENALTY * sure
            self.merits -= LOSS_PENALTY * losses
        for before, after in broken_jumps(clauses):
            barred[before.start + 1 : before.stop + 1, after.start + 1 : after.stop + 1] = True
        for noun in incomplete_nouns(clauses):
            self.merits[noun + 1, noun + 3 :] -= INCOMPLETE_NOUN_PENALTY
        for index, key in enumerate(clauses.keys):
            if index and key in lexicon.PRONOUNS:
                self.merits[0, index + 1] -= ORPHAN_PRONOUN_PENALTY
        barred[0, -1] = True
        self.merits[barred] = -np.inf
        self.scores: Scores = self.merits + links
        self._barred = barred
        self._word_costs = word_costs(self.layout)

    def _most_faults(self) -> Scores:
        """How many faults each jump may have, [N, N]."""
        usual, grave = (
            max(least, each * self.size) for least, each in (MOST_FAULTS, MOST_GRAVE_FAULTS)
        )
        most = np.full((self.size, self.size), usual, np.float32)
        most[0] = grave
        for verb in self._clauses.main_verbs:
            most[: verb + 1, verb + 2 :] = grave
        return most

    def predicates(self) -> list[int]:
        """The main verbs, and the auxiliaries that may come before them."""
        keys = self._clauses.keys
        auxiliaries = [word for word, key in enumerate(keys) if key in lexicon.AUXILIARIES]
        return self._clauses.main_verbs + auxiliaries

    @property
    def counts_steps(self) -> bool:
        """Whether the only budget is words, and each kept word spends just one."""
        return self._word_costs is None and self.order.max_chars == len(self.order.sentence)

    @cached_property
    def limits(self) -> list[Limit]:
        order, costs = self.order, self._word_costs
        if costs is None:
            costs = np.ones_like(self.scores)
            costs[:, -1] = 0
        limits = [Limit("words", order.max_words, costs)]
        if order.max_chars < len(order.sentence):
            limits.append(Limit("chars", order.max_chars, character_costs(self.layout)))
        for limit in limits:
            limit.costs[self._barred] = np.inf
        return limits


def _placeholders(layout: Layout) -> list[tuple[int, int]]:
    """Those with spaces inside: "{first name}"."""
    spans, opened = [], None
    for index in range(len(layout.starts)) if "{" in layout.sentence else ():
        text = layout.text(index)
        depth = text.count("{") - text.count("}")
        if depth > 0 and opened is None:
            opened = index
        elif depth < 0 and opened is not None:
            spans.append((opened, index))
            opened = None
    return spans


def _barred_jumps(scopes: Scopes) -> NDArray[np.bool_]:
    """[N, N]: true where a jump goes back, or skips a word whose scope holds either end of it."""
    count = len(scopes.first)
    # Walking right from word i, the first word that i needs is as far as a jump may go; walking
    # left from word j, the first word that j needs is as far back as a jump to it may start.
    farthest, nearest = [count + 1] * (count + 2), [0] * (count + 2)
    for word in range(count - 1, -1, -1):
        if scopes.first[word] < word:
            farthest[scopes.first[word] + 1 : word + 1] = [word + 1] * (word - scopes.first[word])
    for word, last in enumerate(scopes.last):
        if last > word:
            nearest[word + 2 : last + 2] = [word + 1] * (last - word)
    positions = np.arange(count + 2)
    rows = positions[:, None]
    barred: NDArray[np.bool_] = (
        (positions <= rows) | (positions > np.array(farthest)[:, None]) | (rows < np.array(nearest))
    )
    return barred
