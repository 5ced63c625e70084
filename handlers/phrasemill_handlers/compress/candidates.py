"""Joins the two networks' answers in one search, and scores every text that it finds.

A candidate is a path, in one spelling, less its first few spare articles. Which candidates there
are depends on a budget's units but not on its size, so a refusal can name the smallest that works.
Shapes are as in `search.py`, with U for units and A for the numbers of articles left out.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from phrasemill_core.compression.tokens import Kind, Message
from phrasemill_handlers.compress.appraising import Appraisal, Floats, evidence
from phrasemill_handlers.compress.budgets import SMS_PARTS, UCS2_PLACES, Unit, is_gsm, token_sizes
from phrasemill_handlers.compress.judging import Scores, Verdict
from phrasemill_handlers.compress.search import Counts, Mask, Paths, best_paths, likely_jumps

# What a word is worth in a stretch of rank 1, 2 or 3, and in none.
RANK_VALUES = np.array([0.05, 0.3, 0.7, 1.5], np.float32)
# This share of a word's value is by SEQ3's chance that it stays, and the rest by its rank.
SEQ3_SHARE = 0.7
# The search takes a path's values plus this times the log probability of its jumps.
JUMP_WEIGHT = 4.0
# A text's score is its words' values, plus this times the log of its chance to be good.
CHANCE_WEIGHT = 20.0
# How many articles a text may leave out.
ARTICLES = np.arange(4, dtype=np.int64)
# A headline takes a liberty only where that keeps more.
LIBERTY_COST = 0.01
# Whatever the order, a path's log probability is at least this, less so much for each word past
# the tenth. Any stricter, and calls with no `min_confidence` that were once answered would fail.
LEAST_LOG_PROBABILITY, DOUBT_A_WORD = -6.0, 1.3
# These bound a call's work: the tokens of all its searches, and their paths times the tokens.
MOST_SEARCHED_TOKENS = 4_096
MOST_CELLS = 1_000_000


class Spelling(NamedTuple):
    # Each token as it is to be written. One that is "" is left out.
    tokens: list[str]
    uncut_gaps: Sequence[int] = ()
    # The articles that it can do without, in the order in which they go.
    spare: Sequence[int] = ()


class Candidates(NamedTuple):
    kept: Mask  # [P, N]
    spellings: Counts  # [P]
    # About what each would measure, in what its unit counts, [P, A, U].
    sizes: Counts
    # These are [P, A]. One that is ruled out has no finite score.
    scores: Floats
    confidences: Floats


class Finder:
    def __init__(
        self, message: Message, barred: Mask, verdict: Verdict, stays: Scores, appraisal: Appraisal
    ) -> None:
        self._message, self._barred, self._appraisal = message, barred, appraisal
        self._verdict, self._stays = verdict, stays
        self._is_word = np.array([token.kind != Kind.MARK for token in message.tokens])
        by_rank, by_seq3 = verdict.ranks @ RANK_VALUES, RANK_VALUES[-1] * stays
        self._values = ((1 - SEQ3_SHARE) * by_rank + SEQ3_SHARE * by_seq3) * self._is_word

    def find(self, spellings: list[Spelling], units: list[Unit]) -> Candidates:
        tokens, values = self._message.tokens, self._values / JUMP_WEIGHT
        goals = [(unit, values) for unit in units]
        if SMS_PARTS in units and not is_gsm(self._message.text):
            # Without its few other characters, a text has more than twice the room.
            plain = np.where([is_gsm(token.text) for token in tokens], values, -np.inf)
            goals.insert(1, (SMS_PARTS, plain))
        searches = list(product(goals, enumerate(spellings)))
        del searches[MOST_SEARCHED_TOKENS // len(tokens) :]
        most_amounts = MOST_CELLS // (len(searches) * len(tokens))
        found = []
        for (unit, valuation), (place, spelling) in searches:
            barred = _also_barred(self._barred, spelling.uncut_gaps)
            sizes = {each: token_sizes(self._message, spelling.tokens, each) for each in units}
            jumps = likely_jumps(self._verdict.jumps, barred)
            paths = best_paths(jumps, valuation, sizes[unit], most_amounts)
            found.append(self._scored(paths, place, spelling, sizes))
        return Candidates(*map(np.concatenate, zip(*found, strict=True)))

    def _scored(
        self, paths: Paths, place: int, spelling: Spelling, sizes: dict[Unit, Counts]
    ) -> Candidates:
        spare = np.array(spelling.spare, np.int64)
        has_spare = paths.kept[:, spare]  # [P, spare]
        left_out = has_spare[:, None] & (has_spare.cumsum(1)[:, None] <= ARTICLES[:, None])
        log_probabilities = paths.total(paths.log_probabilities)
        facts = evidence(paths, self._verdict.ranks, self._stays, self._is_word)
        chances = self._appraisal.log_chances(facts)
        confidences = self._appraisal.confidences(chances)[:, None].repeat(len(ARTICLES), 1)
        confidences[log_probabilities == 0, 0] = 1
        scores = paths.kept @ self._values + CHANCE_WEIGHT * chances - LIBERTY_COST * place
        scores = scores[:, None] - left_out @ self._values[spare]
        least = LEAST_LOG_PROBABILITY - DOUBT_A_WORD * max(0, self._is_word.sum() - 10)
        scores[(left_out.sum(2) < ARTICLES) | (log_probabilities < least)[:, None]] = -np.inf
        totals = {
            unit: (paths.kept @ each)[:, None] - left_out @ each[spare]
            for unit, each in sizes.items()
        }
        if SMS_PARTS in totals:
            is_wide = paths.kept[:, [not is_gsm(word) for word in spelling.tokens]].any(1)
            totals[SMS_PARTS][is_wide] = totals[SMS_PARTS][is_wide] * UCS2_PLACES
        places = np.full(len(scores), place, np.int64)
        return Candidates(
            paths.kept, places, np.stack(list(totals.values()), 2), scores, confidences
        )


def _also_barred(barred: Mask, uncut_gaps: Iterable[int]) -> Mask:
    if gaps := list(uncut_gaps):
        barred = barred.copy()
        barred[gaps] = barred[:, gaps] = True
        np.fill_diagonal(barred, False)
    return barred
