"""Writes out the candidates that may meet an order, and picks the texts that do."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from phrasemill_core.compression.tokens import Message
from phrasemill_core.deadline import check_deadline
from phrasemill_core.errors import FailedPreconditionError
from phrasemill_handlers.compress.budgets import WORDS, budget_error, fits, room, slack
from phrasemill_handlers.compress.candidates import ARTICLES, Finder, Spelling
from phrasemill_handlers.compress.request import Order, Span
from phrasemill_handlers.compress.search import Mask
from phrasemill_handlers.compress.writing import Writer

# A text leaves out articles only if that makes it this much surer than the best with all of them.
ARTICLE_GAIN = 0.03
# Writing is the costly step, so a choice writes out only about this many tokens of candidates.
MOST_WRITTEN = 30_000
_CONTENT_WORD = re.compile(r"\b(?!(?:an?|the)\b)\w+")


class Draft(NamedTuple):
    text: str
    spans: list[Span]
    confidence: float
    kept: list[int]
    spelled: list[str]


class Chooser:
    def __init__(
        self,
        order: Order,
        message: Message,
        writer: Writer,
        finder: Finder,
        spellings: list[Spelling],
    ) -> None:
        self._order, self._writer, self._spellings = order, writer, spellings
        budget = order.budget
        self._units = [u for u in budget if u.measure(order.message) > budget[u]] or [WORDS]
        self._slack = [slack(message, unit) for unit in self._units]
        self._found = found = finder.find(spellings, self._units)
        self._is_sure = np.isfinite(found.scores) & (found.confidences >= order.min_confidence)

    def choose(self) -> list[Draft]:
        """The best text and its alternatives. Raises if none meets the order."""
        drafts = self._within_budget() if self._order.budget else self._shortest()
        if chosen := list(islice(_distinct(drafts), 1 + self._order.alternatives)):
            return chosen
        raise self._refusal()

    def fitted(self, draft: Draft) -> Draft | None:
        """The draft if it fits, with no last full stop if only that is over."""
        for text in (draft.text, self._without_stop(draft.text)):
            if fits(text, self._order.budget) and self._is_whole(text):
                return draft._replace(text=text)
        return None

    def _is_whole(self, text: str) -> bool:
        message = self._order.message
        has_phrases = all(message[start:end] in text for start, end in self._order.keep)
        return has_phrases and any(map(str.isalnum, text))

    def _without_stop(self, text: str) -> str:
        shorter = text.removesuffix(".").rstrip()
        return shorter if self._is_whole(shorter) and not shorter.endswith(".") else text

    def _within_budget(self) -> Iterator[Draft]:
        """Best first."""
        rooms = [room(unit, self._order.budget[unit]) for unit in self._units]
        may_fit = np.all(self._found.sizes <= np.add(rooms, self._slack), axis=2)
        has_articles = ARTICLES == 0
        if plain := next(self._fitting(may_fit & has_articles), None):
            may_fit &= has_articles | (self._found.confidences > plain.confidence + ARTICLE_GAIN)
        return self._fitting(may_fit)

    def _fitting(self, among: Mask) -> Iterator[Draft]:
        return filter(None, (self.fitted(draft) for draft, _ in self._drafts(among)))

    def _shortest(self) -> list[Draft]:
        """The shortest texts that are sure enough, whatever the budget, shortest first."""
        found: list[Draft] = []
        least = np.inf
        for draft, size in self._drafts(self._is_sure, shortest_first=True):
            # The sizes are rough, so the next few may measure less.
            has_enough = len(list(_distinct(found))) > self._order.alternatives
            if has_enough and size > least + self._slack[0]:
                break
            if self._is_whole(draft.text):
                found.append(draft)
                least = min(least, size)
        return sorted(found, key=lambda draft: self._units[0].measure(draft.text))

    def _drafts(self, among: Mask, shortest_first: bool = False) -> Iterator[tuple[Draft, int]]:
        """Those that are sure enough, best first, each with its rough size."""
        found = self._found
        paths, articles = np.nonzero(among & self._is_sure)
        sizes = found.sizes[paths, articles, 0]
        order = np.lexsort((-found.scores[paths, articles], sizes * shortest_first))
        order = order[: MOST_WRITTEN // found.kept.shape[1]]
        for path, count, size in np.column_stack([paths, articles, sizes])[order].tolist():
            check_deadline()
            spelling = self._spellings[found.spellings[path]]
            spelled, kept = spelling.tokens.copy(), np.flatnonzero(found.kept[path]).tolist()
            for article in [one for one in spelling.spare if found.kept[path, one]][:count]:
                spelled[article] = ""
            confidence = found.confidences.item(path, count)
            yield Draft(*self._writer.write(kept, spelled), confidence, kept, spelled), size

    def _refusal(self) -> FailedPreconditionError:
        order = self._order
        texts = [order.message, *(self._without_stop(draft.text) for draft in self._shortest())]
        text = min(texts, key=lambda text: [unit.measure(text) for unit in self._units])
        wanted = "a true text" + " with the keep phrases" * bool(order.keep)
        if order.min_confidence:
            wanted += f" at a confidence of {order.min_confidence:g}"
        return budget_error({unit: unit.measure(text) for unit in order.budget}, wanted)


def _distinct(drafts: Iterable[Draft]) -> Iterator[Draft]:
    """The first of those with each run of words, whatever their marks and articles."""
    seen = set()
    for draft in drafts:
        if (words := tuple(_CONTENT_WORD.findall(draft.text.lower()))) not in seen:
            seen.add(words)
            yield draft
