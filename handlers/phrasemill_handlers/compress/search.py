"""Finds the best way through a message for every amount that it could lose.

A path keeps a token, jumps, keeps a token, and so on. Its score is the values of the tokens that it
keeps, plus a weight times the log probability of its jumps.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from phrasemill_core.compression.judge_settings import WINDOW
from phrasemill_handlers.compress.judging import Scores

# A jump less probable than this is never tried.
LEAST_JUMP = math.log(2e-5)
# These two bound the work on a long message: the jumps that land on a token, and the amounts.
MOST_ARRIVALS = 32
MOST_AMOUNTS = 1024

Counts = NDArray[np.int64]


class Jumps(NamedTuple):
    """Those worth trying, ordered by where they land. Jump (a, z) deletes tokens a to z - 1."""

    starts: Counts
    ends: Counts
    log_probabilities: Scores
    # The jumps that land on gap z are those from bounds[z] to bounds[z + 1].
    bounds: list[int]


class Path(NamedTuple):
    kept: list[int]
    log_probability: float


def likely_jumps(log_probabilities: Scores, barred: NDArray[np.bool_]) -> Jumps:
    """Both are [G, G]."""
    gaps = np.arange(len(barred), dtype=np.float32)
    # A very long jump is many short ones, and each may be as improbable as the floor.
    per_block = log_probabilities / np.maximum(1, (gaps - gaps[:, None]) / (WINDOW // 2))
    per_block[barred] = -np.inf
    least = np.full(len(gaps), LEAST_JUMP)
    if len(gaps) > MOST_ARRIVALS:
        least = np.maximum(least, np.partition(per_block, -MOST_ARRIVALS, 0)[-MOST_ARRIVALS])
        least[-1] = LEAST_JUMP
    is_tried = per_block >= least
    is_tried[0] = per_block[0] >= LEAST_JUMP
    ends, starts = np.nonzero(is_tried.T)
    bounds = np.searchsorted(ends, np.arange(len(gaps) + 1)).tolist()
    return Jumps(starts, ends, log_probabilities[starts, ends], bounds)


class Table:
    """The best path for each amount that is cut, by dynamic programming over the gaps."""

    def __init__(self, jumps: Jumps, values: Scores, sizes: Counts, jump_weight: float) -> None:
        """Token t is worth values[t], and has sizes[u, t] in unit u. Amounts are in the first."""
        before = np.pad(sizes.cumsum(1), ((0, 0), (1, 0)))  # [units, G]
        amounts = before[0] // max(1, math.ceil(before[0, -1] / MOST_AMOUNTS))
        count = int(amounts[-1]) + 1
        self._jumps, self._cuts = jumps, amounts[jumps.ends] - amounts[jumps.starts]

        gains = jump_weight * jumps.log_probabilities + np.append(values, 0)[jumps.ends]
        gains = gains.astype(np.float32)[:, None]
        # Row a is for paths whose last kept token is a - 1. The left half is padding, so that a
        # window on a row is that row moved right by a jump's cut.
        best = np.full((len(values) + 2, 2 * count), -np.inf, np.float32)
        best[0, count] = 0
        windows, offsets = sliding_window_view(best, count, 1), count - self._cuts
        self._choices = np.zeros((len(values) + 1, count), np.int16)
        for gap, (first, after) in enumerate(zip(jumps.bounds, jumps.bounds[1:], strict=False)):
            options = windows[jumps.starts[first:after], offsets[first:after]]  # [jumps, amounts]
            options += gains[first:after]
            self._choices[gap] = options.argmax(0)
            options.max(0, out=best[gap + 1, count:])
        self.scores: Scores = best[-1, count:].copy()
        saved = before[:, jumps.ends] - before[:, jumps.starts]
        totals = self._summed(np.vstack([jumps.log_probabilities, saved]))
        # Of each amount's path, so that few need to be written out: [amounts], [units, amounts].
        self.log_probabilities, self.sizes = totals[0], before[:, -1:] - totals[1:]

    def _summed(self, quantities: NDArray[np.float64]) -> NDArray[np.float64]:
        """Quantities of jumps [K, jumps], added up along every path at once, [K, amounts]."""
        totals = np.zeros((len(quantities), len(self.scores)))
        paths = amounts = np.flatnonzero(np.isfinite(self.scores))
        gaps, bounds = np.full_like(paths, len(self._choices) - 1), np.array(self._jumps.bounds)
        while len(paths):
            taken = bounds[gaps] + self._choices[gaps, amounts]
            totals[:, paths] += quantities[:, taken]
            gaps, amounts = self._jumps.starts[taken] - 1, amounts - self._cuts[taken]
            goes_on = gaps >= 0
            paths, gaps, amounts = paths[goes_on], gaps[goes_on], amounts[goes_on]
        return totals

    def path(self, amount: int) -> Path:
        jumps, kept, total = self._jumps, [], self.log_probabilities.item(amount)
        gap = len(self._choices) - 1
        while gap >= 0:
            jump = jumps.bounds[gap] + self._choices.item(gap, amount)
            amount -= self._cuts.item(jump)
            gap = jumps.starts.item(jump) - 1
            kept.append(gap)
        return Path(kept[-2::-1], total)
