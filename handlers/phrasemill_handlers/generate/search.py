"""Beam search over the phrasebook. Each step says one more record, so coverage is exact.

Shapes: B hypotheses, F facts, C candidate links from one context to one fact.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.phrasebook import (
    FIRST_SENTENCE,
    NEXT_SENTENCE,
    SENTENCE_BITS,
    Phrasebook,
)
from phrasemill_handlers.generate.facts import Classes

Scores = NDArray[np.float32]
Indexes = NDArray[np.int64]

BEAM = 24
# Chosen on validation sets.
REPEAT_PENALTY = 2.5
# Where content is selected, a record that reads well is worth this much.
SELECTION_REWARD = 3.0
_NEVER = np.float32(-np.inf)


class Path(NamedTuple):
    score: float
    links: tuple[int, ...]


@dataclass(frozen=True)
class Goal:
    classes: Classes
    opens_text: bool = True
    # If given, the types are said in this order.
    order: tuple[int, ...] = ()
    # Added to every link's score, to favour short links or those of a given template.
    bias: Scores | None = None
    may_skip: bool = False


class Search:
    def __init__(self, book: Phrasebook, lexicon: Lexicon, allowed: NDArray[np.bool_]) -> None:
        self._book, self._lexicon = book, lexicon
        # One more link than the phrasebook has: it pads the tables, and is never taken.
        self._no_link = len(book.links)
        self._target = np.append(book.link_target, NEXT_SENTENCE)
        self._words = np.append(book.link_words, 0)
        self._first_class = np.cumsum([0, *(len(kind.classes) for kind in lexicon.types)])
        self._fits = self._fits_by_class()
        # A phrased type has links of its own for each value; a copied type has one set.
        columns = [
            (index, value)
            for index, kind in enumerate(lexicon.types)
            for value in (kind.classes if kind.phrases else [""])
        ]
        self._columns = {column: place for place, column in enumerate(columns)}
        last_parts = [book.parts[parts[-1]] for parts in book.links]
        self._link_column = np.array(
            [
                self._columns.get((lexicon.type_index(part.type), part.value), -1)
                for part in last_parts
            ]
        )
        searched = np.flatnonzero(book.link_searched & allowed)
        self._build_tables(searched)
        scores = np.where(allowed, self._shaped_scores(searched), _NEVER)
        self._scores = np.append(scores, _NEVER).astype(np.float32)
        self._stored: dict[frozenset[int], list[tuple[list[int], int]]] = defaultdict(list)
        for links in book.templates:
            self._stored[frozenset(self._link_column[links].tolist()) - {-1}].append(
                (links, self._repeats(links))
            )

    def _repeats(self, links: list[int]) -> int:
        seen = count = 0
        for words, target in zip(
            self._words[links].tolist(), self._target[links].tolist(), strict=True
        ):
            count += bool(seen & words)
            seen = (seen | words) & (~SENTENCE_BITS if target == NEXT_SENTENCE else -1)
        return count

    def _fits_by_class(self) -> Scores:
        """[classes of all types, links]: what a value adds to the links that enter or leave it."""
        book = self._book
        fits = np.zeros((self._first_class[-1], self._no_link + 1), np.float32)
        for index, kind in enumerate(self._lexicon.types):
            rows, count = slice(*self._first_class[index : index + 2]), len(kind.classes)
            leaving = np.flatnonzero(book.context_type[book.link_source] == index)
            entering = np.flatnonzero(book.context_type[book.link_target] == index)
            fits[rows, leaving] += book.link_fit[leaving, 0, :count].T
            fits[rows, entering] += book.link_fit[entering, 1, :count].T
        return fits

    def _build_tables(self, searched: Indexes) -> None:
        groups: dict[tuple[int, int], list[int]] = defaultdict(list)
        sources, columns = self._book.link_source.tolist(), self._link_column.tolist()
        for link in searched.tolist():
            groups[sources[link], columns[link]].append(link)

        def table(opens_sentence: bool) -> NDArray[np.int32]:
            """[contexts, columns + 1, C]; the last column holds the links to a full stop."""
            rows = {
                key: links
                for key, links in groups.items()
                if (key[0] <= NEXT_SENTENCE) == opens_sentence
            }
            contexts = 2 if opens_sentence else len(self._book.context_type)
            shape = contexts, len(self._columns) + 1, max(map(len, rows.values()), default=1)
            links = np.full(shape, self._no_link, np.int32)
            for key, row in rows.items():
                links[(*key, slice(len(row)))] = row
            return links

        self._openings, self._onward = table(True), table(False)
        self._stops = self._onward[:, -1].astype(np.int64)

    def _shaped_scores(self, searched: Indexes) -> Scores:
        """Link scores with a look ahead, which changes no complete path's rank.

        Without it the beam would spend the easy records first and walk into poor contexts.
        """
        book = self._book
        scores = book.link_score.copy()
        for column in range(len(self._columns)):
            into = searched[self._link_column[searched] == column]
            if len(into):
                usual = np.sort(book.link_score[into])[-10:].mean()
                scores[self._link_column == column] -= max(usual, -SELECTION_REWARD * 2)
        prospects = np.full(len(book.context_type), -10, np.float32)
        np.maximum.at(prospects, book.link_source[searched], scores[searched])
        prospects[: NEXT_SENTENCE + 1] = 0
        shaped: Scores = scores + prospects[book.link_target] - prospects[book.link_source]
        return shaped

    def paths(self, goal: Goal, count: int) -> list[Path]:
        """The best wordings found, stored templates among them, best first."""
        types = self._lexicon.types
        columns = [
            self._columns[t, types[t].classes[c] if types[t].phrases else ""]
            for t, c in goal.classes
        ]
        scores = self._scores + self._fits[[self._first_class[t] + c for t, c in goal.classes]].sum(
            0
        )
        if goal.bias is not None:
            scores[:-1] += goal.bias
        found = self._compose(goal, np.array(columns), scores)
        if goal.opens_text and not goal.order:
            for links, repeats in self._stored.get(frozenset(columns), [])[:BEAM]:
                found.append(
                    Path(float(scores[links].sum()) - repeats * REPEAT_PENALTY, tuple(links))
                )
        best = {path.links: path for path in sorted(found) if path.score > _NEVER}
        return sorted(best.values(), reverse=True)[:count]

    def _compose(self, goal: Goal, columns: Indexes, scores: Scores) -> list[Path]:
        facts = len(columns)
        stop_link = self._stops[np.arange(len(self._stops)), scores[self._stops].argmax(1)]
        stop_link[: NEXT_SENTENCE + 1] = self._no_link
        stop_score = scores[stop_link]  # [contexts]
        openings = self._openings[:, columns]  # [2, F, C]
        inner = self._onward.shape[2]
        order = [[kind for kind, _ in goal.classes].index(kind) for kind in goal.order]

        contexts = np.array([FIRST_SENTENCE if goal.opens_text else NEXT_SENTENCE])
        totals, seen = np.zeros(1, np.float32), np.zeros(1, np.int64)
        barred = np.zeros((1, facts), np.float32)  # [B, F]: minus infinity once a fact is said
        trail = np.empty((1, 0), np.int64)  # [B, 2 * steps]: a stop or no link, then a link
        found: list[Path] = []
        for step in range(facts):
            if step:
                links = np.empty((len(contexts), facts, inner + openings.shape[2]), np.int64)
                links[:, :, :inner] = self._onward[contexts[:, None], columns]
                links[:, :, inner:] = openings[NEXT_SENTENCE]
            else:
                links = openings[contexts].astype(np.int64)
            gains = scores[links]  # [B, F, C]
            if step:
                stops = stop_link[contexts]
                repeats = (self._words[stops] & seen != 0) * np.float32(REPEAT_PENALTY)
                gains[:, :, inner:] += (stop_score[contexts] - repeats)[:, None, None]
                clashes = self._words[links] & seen[:, None, None]
                clashes[:, :, inner:] &= ~SENTENCE_BITS
                gains -= (clashes != 0) * np.float32(REPEAT_PENALTY)
            gains += (barred + totals[:, None])[:, :, None]
            if order:
                gains[:, np.arange(facts) != order[step]] = _NEVER
            chosen = self._survivors(gains.ravel(), links.ravel(), stop_score, step == facts - 1)
            if not len(chosen):
                break
            parents, said, places = np.unravel_index(chosen, gains.shape)
            taken = links.ravel()[chosen]
            stops = np.where(places >= inner, stop_link[contexts[parents]], self._no_link)
            trail = np.column_stack([trail[parents], stops, taken])
            totals, contexts = gains.ravel()[chosen], self._target[taken]
            seen = seen[parents] | self._words[stops]
            seen[places >= inner] &= ~SENTENCE_BITS
            seen |= self._words[taken]
            barred = barred[parents]
            barred[np.arange(len(said)), said] = _NEVER
            if goal.may_skip or step == facts - 1:
                stops = stop_link[contexts]
                final = (
                    totals
                    + stop_score[contexts]
                    - REPEAT_PENALTY * (self._words[stops] & seen != 0)
                )
                final += SELECTION_REWARD * step * goal.may_skip
                rows = np.column_stack([trail, stops]).tolist()
                found += [
                    Path(score, tuple(link for link in row if link != self._no_link))
                    for score, row in zip(final.tolist(), rows, strict=True)
                ]
        return found

    def _survivors(
        self, gains: Scores, links: Indexes, stop_score: Scores, is_last: bool
    ) -> Indexes:
        """The best candidates. One of them can stop, so that some text is always finished."""
        ranked = gains + stop_score[self._target[links]] if is_last else gains
        chosen = (
            np.argpartition(ranked, -BEAM)[-BEAM:] if len(ranked) > BEAM else np.arange(len(ranked))
        )
        chosen = chosen[ranked[chosen] > _NEVER]
        if not is_last and len(chosen) and stop_score[self._target[links[chosen]]].max() == _NEVER:
            chosen = np.append(chosen, (gains + stop_score[self._target[links]]).argmax())
        return chosen
