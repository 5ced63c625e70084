"""Rewrite mode: beam search over the decoder's softmax, inside the lattice's constraints.

A step copies a later word of the input, ends, or brings in a plain word. The copied words form a
path of the lattice, so whatever delete mode keeps true, a rewrite keeps too.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from phrasemill_core.compression import lexicon
from phrasemill_core.compression.vocabulary import FIRST_WORD, Vocabulary
from phrasemill_handlers.compress.lattice import STAYING_BONUS, WORD_BONUS, Lattice, Scores
from phrasemill_handlers.compress.writing import Item
from phrasemill_handlers.runtimes import Graph

BEAM = 4
# A word is brought in only when the decoder is at least this sure of it.
LEAST_WORD_SCORE = math.log(0.1)


@dataclass(frozen=True, slots=True)
class _Hypothesis:
    score: float
    items: tuple[Item, ...]
    # What it has spent of each of the lattice's limits.
    spent: tuple[float, ...]
    position: int = 0
    brought_in: int = 0
    # Its parent's place in the decoder's state.
    parent: int = 0


class Rewriter:
    def __init__(self, step: Graph, vocabulary: Vocabulary, layers: int, size: int) -> None:
        self._step, self._words = step, vocabulary.words
        self._no_state = np.zeros((2, layers, 1, size), np.float32)

    def rewrite(
        self, lattices: dict[int, Lattice], ids: NDArray[np.int64], encoded: list[Any]
    ) -> dict[int, list[Item]]:
        """Rewrites the batch's rows `lattices`. A row whose beam dies out is left out."""
        beams = {
            row: [_Hypothesis(0.0, (), (0.0,) * len(lattice.limits))]
            for row, lattice in lattices.items()
        }
        finished: dict[int, _Hypothesis] = {}
        state = self._no_state
        while beams:
            inputs = [
                (
                    row,
                    lattices[row].size,
                    h.parent,
                    h.position,
                    h.brought_in,
                    word_budget(lattices[row]),
                    len(h.items),
                )
                for row, beam in beams.items()
                for h in beam
            ]
            *outputs, state = self._step(*encoded, ids, np.array(inputs, np.int64), state)
            first = 0
            for row, beam in list(beams.items()):
                lattice = lattices[row]
                position_scores, word_scores, word_ids = (
                    o[first : first + len(beam)] for o in outputs
                )
                options = self._copies(lattice, beam, position_scores, first)
                options += self._additions(lattice, beam, word_scores, word_ids, first)
                first += len(beam)
                options.sort(key=lambda option: -option.score)
                ended = [option for option in options if option.position == lattice.size - 1]
                if ended and (row not in finished or ended[0].score > finished[row].score):
                    finished[row] = ended[0]
                beams[row] = [o for o in options if o.position < lattice.size - 1][:BEAM]
                if not beams[row]:
                    del beams[row]
        return {row: list(best.items) for row, best in finished.items()}

    def _copies(
        self, lattice: Lattice, beam: list[_Hypothesis], scores: Scores, first: int
    ) -> list[_Hypothesis]:
        """The best few words to copy next, and every way to end."""
        size = lattice.size
        positions = [hypothesis.position for hypothesis in beam]
        so_far = np.array([(h.score, *h.spent) for h in beam], np.float32).T[..., None]
        totals = so_far[0] + scores[:, :size] + lattice.merits[positions]  # [beam, N]
        spent = so_far[1:] + np.stack([limit.costs[positions] for limit in lattice.limits])
        for used, limit in zip(spent, lattice.limits, strict=True):
            totals[used + limit.to_end > limit.most] = -np.inf
        best = np.argsort(-totals[:, :-1], axis=None, kind="stable")[:BEAM]
        choices = [divmod(place, size - 1) for place in best.tolist()]
        choices += [
            (p, size - 1)
            for p, h in enumerate(beam)
            if not h.items or h.items[-1] not in lexicon.DANGLING
        ]
        return [
            _Hypothesis(
                totals.item(parent, position),
                beam[parent].items + (position - 1,) * (position < size - 1),
                tuple(spent[:, parent, position].tolist()),
                position,
                parent=first + parent,
            )
            for parent, position in choices
            if totals[parent, position] > -np.inf
        ]

    def _additions(
        self,
        lattice: Lattice,
        beam: list[_Hypothesis],
        scores: Scores,
        word_ids: NDArray[np.int64],
        first: int,
    ) -> list[_Hypothesis]:
        """Each hypothesis with the decoder's best plain word, if it is sure and has room."""
        options = []
        for parent in np.flatnonzero(scores > LEAST_WORD_SCORE).tolist():
            hypothesis, word_id = beam[parent], word_ids.item(parent)
            word, position = self._words[word_id - FIRST_WORD], hypothesis.position
            # Two more characters than the word: a space, and room for "a" to become "an".
            spent = tuple(map(sum, zip(hypothesis.spent, (1, len(word) + 2), strict=False)))
            fits = all(
                used + limit.to_end[position] <= limit.most
                for used, limit in zip(spent, lattice.limits, strict=True)
            )
            # Nothing goes inside a name, a quantity or a phrase to keep.
            is_free = position == 0 or np.isfinite(lattice.merits[position, position + 2 :]).any()
            if fits and is_free and word not in hypothesis.items:
                bonus = WORD_BONUS + STAYING_BONUS * math.exp(scores.item(parent))
                score = hypothesis.score + scores.item(parent) + bonus
                items = (*hypothesis.items, word)
                options.append(_Hypothesis(score, items, spent, position, word_id, first + parent))
        return options


def word_budget(lattice: Lattice) -> int:
    """What the decoder counts down from: both budgets, in words of the sentence's mean size."""
    order = lattice.order
    by_characters = math.ceil(order.max_chars * order.word_count / len(order.sentence))
    return min(order.max_words, by_characters)
