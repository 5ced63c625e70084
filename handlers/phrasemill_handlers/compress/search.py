"""Finds the best way through a message for every amount that it could lose.

A path keeps a token, jumps, keeps a token, and so on. Its score is the values of the tokens that it
keeps, plus the log probability of its jumps. Shapes use N for tokens, G = N + 1 for the gaps around
them, and P for paths.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from phrasemill_core.compression.judge_settings import WINDOW
from phrasemill_core.deadline import check_deadline
from phrasemill_handlers.compress.judging import Scores

# A jump less probable than this is never tried.
LEAST_JUMP = math.log(2e-5)
# Only so many jumps land on a token, beside the one from the start. That bounds a search's work.
MOST_ARRIVALS = 32
# The gaps whose jumps are sifted at once, so that a long message needs no second matrix of them.
_SIFTED_AT_ONCE = 128

Counts = NDArray[np.int64]
Mask = NDArray[np.bool_]


class Jumps(NamedTuple):
    """Those worth trying, ordered by where they land. Jump (a, z) deletes tokens a to z - 1."""

    starts: Counts
    ends: Counts
    log_probabilities: Scores
    # The jumps that land on gap z are those from bounds[z] to bounds[z + 1], [G + 1].
    bounds: Counts


class Paths(NamedTuple):
    kept: Mask  # [P, N]
    # For each cut of each path: the path's number, and the cut's log probability.
    owners: Counts
    log_probabilities: Scores

    def total(self, of_cuts: NDArray[np.floating]) -> NDArray[np.float64]:
        """Added up for each path, [P]."""
        return np.bincount(self.owners, of_cuts, len(self.kept)).astype(np.float64)


def likely_jumps(log_probabilities: Scores, barred: Mask) -> Jumps:
    """Both are [G, G]."""
    gaps = np.arange(len(barred), dtype=np.float32)
    is_tried = np.zeros_like(barred)  # by the end, and then by the start
    for first in range(0, len(gaps), _SIFTED_AT_ONCE):
        ends = slice(first, first + _SIFTED_AT_ONCE)
        # A very long jump is many short ones, and each may be as improbable as the floor.
        blocks = np.maximum(1, (gaps[ends, None] - gaps) / (WINDOW // 2))
        per_block = np.where(barred.T[ends], -np.inf, log_probabilities.T[ends] / blocks)
        is_tried[ends] = per_block >= LEAST_JUMP
        if len(gaps) > MOST_ARRIVALS:
            worse = np.argpartition(per_block[:, 1:], -MOST_ARRIVALS)[:, :-MOST_ARRIVALS] + 1
            # Any token may be the last.
            np.put_along_axis(is_tried[:-1][ends], worse[: len(gaps) - 1 - first], False, 1)
    landings, starts = (places.astype(np.int64) for places in np.nonzero(is_tried))
    bounds = np.searchsorted(landings, np.arange(len(gaps) + 1)).astype(np.int64)
    return Jumps(starts, landings, log_probabilities[starts, landings], bounds)


def best_paths(jumps: Jumps, values: Scores, sizes: Counts, most_amounts: int) -> Paths:
    """The best path for each amount of `sizes` that can be cut. `values` and `sizes` are [N].
    Where there would be more than `most_amounts`, they are counted more coarsely."""
    before = np.append(0, sizes.cumsum())  # [G]
    amounts = before // max(1, math.ceil(before[-1] / most_amounts))
    cuts = amounts[jumps.ends] - amounts[jumps.starts]
    choices, scores = _search(jumps, values, cuts, int(amounts[-1]) + 1)

    left = np.flatnonzero(np.isfinite(scores))
    paths, gaps = np.arange(len(left), dtype=np.int64), np.full_like(left, len(sizes))
    kept = np.zeros((len(paths), len(amounts)), bool)
    owners, taken = [paths[:0]], [paths[:0]]
    # Back from the end, along every path at once.
    while len(paths):
        kept[paths, gaps] = True
        arrivals = jumps.bounds[gaps] + choices[gaps, left]
        starts = jumps.starts[arrivals]
        is_cut, goes_on = starts < gaps, starts > 0
        owners.append(paths[is_cut])
        taken.append(arrivals[is_cut])
        paths, gaps, left = paths[goes_on], starts[goes_on] - 1, (left - cuts[arrivals])[goes_on]
    chances = jumps.log_probabilities[np.concatenate(taken)]
    return Paths(kept[:, :-1], np.concatenate(owners), chances)


def _search(
    jumps: Jumps, values: Scores, cuts: Counts, count: int
) -> tuple[NDArray[np.int16], Scores]:
    """Dynamic programming over the gaps. Returns which of the jumps that land on each gap is best
    [G, amounts], and the whole paths' scores [amounts]."""
    gains = jumps.log_probabilities + np.append(values, 0)[jumps.ends]
    gains = gains.astype(np.float32)[:, None]
    # Row a is for paths whose last kept token is a - 1. The left half is padding, so that a window
    # on a row is that row moved right by a jump's cut.
    best = np.full((len(values) + 2, 2 * count), -np.inf, np.float32)
    best[0, count] = 0
    windows, offsets = sliding_window_view(best, count, 1), count - cuts
    choices = np.zeros((len(values) + 1, count), np.int16)
    for gap, (first, after) in enumerate(pairwise(jumps.bounds.tolist())):
        check_deadline()
        options = windows[jumps.starts[first:after], offsets[first:after]]  # [jumps, amounts]
        options += gains[first:after]
        choices[gap] = options.argmax(0)
        options.max(0, out=best[gap + 1, count:])
    return choices, best[-1, count:]
