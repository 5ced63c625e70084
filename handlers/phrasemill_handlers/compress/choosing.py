"""Joins the two networks' answers in one search, and picks the texts that meet an order."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from phrasemill_core.compression.tokens import Kind, Message
from phrasemill_core.errors import FailedPreconditionError
from phrasemill_handlers.compress.budgets import (
    SMS_PARTS,
    WORDS,
    Unit,
    budget_error,
    fits,
    is_gsm,
)
from phrasemill_handlers.compress.constraints import barred_jumps
from phrasemill_handlers.compress.judging import Scores, Verdict
from phrasemill_handlers.compress.request import Order, Span
from phrasemill_handlers.compress.search import Counts, Path, Table, likely_jumps
from phrasemill_handlers.compress.writing import Writer

# What a word is worth in a stretch of rank 1, 2 or 3, and in none.
RANK_VALUES = np.array([0.05, 0.3, 0.7, 1.5], np.float32)
# This share of a word's value is by SEQ3's chance that it stays, and the rest by its rank.
SEQ3_SHARE = 0.7
JUMP_WEIGHT = 4.0
# Where the best text is not sure enough, the search runs again with more weight on the jumps.
CAUTIOUS_WEIGHTS = (6 * JUMP_WEIGHT, 100 * JUMP_WEIGHT)
# Whatever the order, a path's log probability is at least this, less so much for each word past
# the tenth. That is as strict as can be without refusing more held-out messages than release 1.
LEAST_LOG_PROBABILITY, DOUBT_A_WORD = -6.0, 1.3
# A headline takes a liberty only where that keeps more.
LIBERTY_COST = 0.01
# The search's sizes leave out what the writer mends, so a path this far over may still fit.
SLACK = 3
# Writing is the costly step, so only about this many tokens of a table's paths are written out.
MOST_WRITTEN = 12_000


class Spelling(NamedTuple):
    # Each token as it is to be written. One that is "" is left out.
    tokens: list[str]
    uncut_gaps: Iterable[int] = ()


class Draft(NamedTuple):
    text: str
    spans: list[Span]
    confidence: float
    score: float
    path: Path
    spelled: list[str]


class Chooser:
    def __init__(
        self,
        order: Order,
        message: Message,
        pinned: set[int],
        verdict: Verdict,
        stays: Scores,
        confidence_of: Callable[[float], float],
    ) -> None:
        self._order, self._message, self._confidence_of = order, message, confidence_of
        self._writer, self._verdict = Writer(message, pinned), verdict
        self._barred = barred_jumps(message.tokens, pinned)
        self._is_mark = np.array([token.kind == Kind.MARK for token in message.tokens])
        by_rank, by_seq3 = verdict.ranks @ RANK_VALUES, RANK_VALUES[-1] * stays
        self._values = ((1 - SEQ3_SHARE) * by_rank + SEQ3_SHARE * by_seq3) * ~self._is_mark
        later_words = max(0, int((~self._is_mark).sum()) - 10)
        self._least_log_probability = LEAST_LOG_PROBABILITY - DOUBT_A_WORD * later_words
        budget = order.budget
        self._units = [u for u in budget if u.measure(order.message) > budget[u]] or [WORDS]

    def choose(self, spellings: list[Spelling]) -> list[Draft]:
        """The best text and its alternatives. Raises if none meets the order."""
        order = self._order
        tables = list(self._tables(spellings, [JUMP_WEIGHT]))
        drafts = self._within_budget(tables, only_sure=False) if order.budget else []
        if not (drafts and self._is_sure(drafts[0].path.log_probability)):
            tables += self._tables(spellings, CAUTIOUS_WEIGHTS)
            drafts = self._within_budget(tables) if order.budget else self._shortest(tables)
        if not drafts:
            raise self._refusal(self._shortest(tables))
        sure = [draft for draft in drafts if self._is_sure(draft.path.log_probability)]
        return sure[: 1 + order.alternatives]

    def written(self, path: Path, spelled: list[str], liberties: int = 0) -> Draft:
        text, spans = self._writer.write(path.kept, spelled)
        score = float(self._values[path.kept].sum()) + JUMP_WEIGHT * path.log_probability
        confidence = self._confidence_of(path.log_probability)
        return Draft(text, spans, confidence, score - LIBERTY_COST * liberties, path, spelled)

    def fitted(self, draft: Draft) -> Draft | None:
        """The draft if it fits, with no last full stop if only that is over."""
        for text in (draft.text, self._without_stop(draft.text)):
            if fits(text, self._order.budget) and self._is_whole(text):
                return draft._replace(text=text)
        return None

    def _is_sure(self, log_probability: float) -> bool:
        is_plausible = log_probability >= self._least_log_probability
        return is_plausible and self._confidence_of(log_probability) >= self._order.min_confidence

    def _is_whole(self, text: str) -> bool:
        message = self._order.message
        has_phrases = all(message[start:end] in text for start, end in self._order.keep)
        return has_phrases and any(map(str.isalnum, text))

    def _without_stop(self, text: str) -> str:
        shorter = text.removesuffix(".").rstrip()
        return shorter if self._is_whole(shorter) and not shorter.endswith(".") else text

    def _tables(self, spellings: list[Spelling], weights: Iterable[float]) -> Iterator["_Searched"]:
        for liberties, (spelled, uncut_gaps) in enumerate(spellings):
            barred = self._barred.copy()
            for gap in uncut_gaps:
                barred[gap, gap + 1 :] = barred[:gap, gap] = True
            jumps = likely_jumps(self._verdict.jumps, barred)
            measured = {unit: self._sizes(spelled, unit) for unit in self._units}
            for unit in self._units:
                units = [unit, *(other for other in self._units if other is not unit)]
                sizes, valuations = np.array([measured[each] for each in units]), [self._values]
                if unit is SMS_PARTS and not is_gsm(self._order.message):
                    # Without its few other characters, a text has more than twice the room.
                    valuations.append(np.where(list(map(is_gsm, spelled)), self._values, -np.inf))
                for values, weight in product(valuations, weights):
                    yield _Searched(Table(jumps, values, sizes, weight), units, spelled, liberties)

    def _sizes(self, spelled: list[str], unit: Unit) -> Counts:
        """About what each token adds to a text."""
        tokens = self._message.tokens
        if unit is WORDS:
            spaced = [True, *(bool(token.space) for token in tokens[1:]), True]
            alone = np.array(spaced[:-1]) & np.array(spaced[1:])
            return np.where(alone | ~self._is_mark, list(map(unit.counted, spelled)), 0)
        pairs = zip(tokens, spelled, strict=True)
        sizes = np.array([unit.counted(token.space + word) * bool(word) for token, word in pairs])
        for tag in self._message.tags:
            inner = tag.gap if tag.partner > tag.gap else max(0, tag.gap - 1)
            sizes[inner] += unit.counted(tag.text)
        return sizes

    def _drafts(self, searched: "_Searched", amounts: Counts, only_sure: bool) -> Iterator[Draft]:
        table, _, spelled, liberties = searched
        wanted = (
            amount
            for amount in amounts[np.isfinite(table.scores[amounts])].tolist()
            if not only_sure or self._is_sure(table.log_probabilities.item(amount))
        )
        for amount in islice(wanted, MOST_WRITTEN // len(spelled)):
            yield self.written(table.path(amount), spelled, liberties)

    def _within_budget(self, tables: list["_Searched"], only_sure: bool = True) -> list[Draft]:
        """Best first."""
        found: list[Draft] = []
        for searched in tables:
            table = searched.table
            rooms = [
                [self._order.budget[unit] * unit.count_a_unit + (1 if unit is WORDS else SLACK)]
                for unit in searched.units
            ]
            amounts = np.flatnonzero((table.sizes <= rooms).all(0))
            amounts = amounts[np.argsort(-table.scores[amounts], kind="stable")]
            drafts = map(self.fitted, self._drafts(searched, amounts, only_sure))
            found += islice(filter(None, drafts), 1 + self._order.alternatives)
        return _distinct(sorted(found, key=lambda draft: -draft.score))

    def _shortest(self, tables: list["_Searched"]) -> list[Draft]:
        """The shortest texts that are sure enough, whatever the budget, shortest first."""
        found: list[Draft] = []
        for searched in tables:
            drafts = self._drafts(searched, np.arange(len(searched.table.scores))[::-1], True)
            whole = (draft for draft in drafts if self._is_whole(draft.text))
            found += islice(whole, 1 + SLACK + self._order.alternatives)
        unit = self._units[0]
        return _distinct(sorted(found, key=lambda draft: (unit.measure(draft.text), -draft.score)))

    def _refusal(self, shortest: list[Draft]) -> FailedPreconditionError:
        order = self._order
        texts = [order.message, *(self._without_stop(draft.text) for draft in shortest)]
        text = min(texts, key=lambda text: [unit.measure(text) for unit in self._units])
        wanted = "a true text" + " with the keep phrases" * bool(order.keep)
        if order.min_confidence:
            wanted += f" at a confidence of {order.min_confidence:g}"
        return budget_error({unit: unit.measure(text) for unit in order.budget}, wanted)


class _Searched(NamedTuple):
    table: Table
    # As in the table's sizes.
    units: list[Unit]
    spelled: list[str]
    liberties: int


def _distinct(drafts: list[Draft]) -> list[Draft]:
    """The first of those with each run of words, whatever their marks."""
    firsts: dict[str, Draft] = {}
    for draft in drafts:
        firsts.setdefault("".join(filter(str.isalnum, draft.text)), draft)
    return list(firsts.values())
