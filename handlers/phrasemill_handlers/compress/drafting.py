"""Finds a lattice's best path of each length within budget, or says what budget would do."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phrasemill_core.errors import FailedPreconditionError
from phrasemill_handlers.compress.lattice import Lattice, Limit, Scores

# Up to this many positions the search is exact. Past it, only the best go on at each step.
BEAM = 80
MOST_DRAFTS = 3
# A draft this far behind the best one is not worth the decoder's time.
MARGIN = 1.0


class Draft(NamedTuple):
    score: float
    # From START to END.
    path: list[int]


def draft(lattice: Lattice) -> list[Draft]:
    """The best few, best first. Raises if no path fits."""
    order = lattice.order
    steps = min(order.max_words, lattice.size - 2, (order.max_chars + 1) // 2)
    if lattice.counts_steps and lattice.size <= BEAM:
        endings, origins = _viterbi(lattice.scores, steps)
    else:
        endings, origins = _beam_search(lattice.scores, steps, lattice.limits, BEAM)
    return _best(endings, origins) or [_tightest(lattice)]


def _viterbi(scores: Scores, steps: int) -> tuple[Scores, list[NDArray[np.intp]]]:
    """Returns the score of ending after t + 1 words at each position, and where each came from."""
    arriving = np.ascontiguousarray(scores.T)
    positions = np.arange(len(scores))
    table = np.empty((steps, len(scores)), np.float32)
    table[:1] = scores[0]
    origins = [positions * 0]
    for step in range(1, steps):
        options = arriving + table[step - 1]  # [to, from]
        origins.append(options.argmax(1))
        table[step] = options[positions, origins[-1]]
    return table + scores[:, -1], origins


def _beam_search(
    scores: Scores, steps: int, limits: list[Limit], width: int
) -> tuple[Scores, list[NDArray[np.intp]]]:
    """As `_viterbi`, but a path carries what it has spent, and goes on only if it can still end."""
    positions = np.arange(len(scores))
    endings = np.full((steps, len(scores)), -np.inf, np.float32)
    origins = []
    alive, best = positions[:1], np.zeros(1, np.float32)
    spent = [np.zeros(1, np.float32) for _ in limits]
    for step in range(steps):
        options = best[:, None] + scores[alive]  # [from, to]
        options[:, -1] = -np.inf
        totals = [
            used[:, None] + limit.costs[alive] for used, limit in zip(spent, limits, strict=True)
        ]
        for total, limit in zip(totals, limits, strict=True):
            options[total + limit.to_end > limit.most] = -np.inf
        parents = options.argmax(0)
        origins.append(alive[parents])
        best = options[parents, positions]
        endings[step] = best + scores[:, -1]
        for total, limit in zip(totals, limits, strict=True):
            endings[step, total[parents, positions] + limit.costs[:, -1] > limit.most] = -np.inf
        alive = np.flatnonzero(best > -np.inf)
        if not len(alive):
            break
        if len(alive) > width:
            alive = alive[np.argpartition(-best[alive], width)[:width]]
        best = best[alive]
        spent = [total[parents[alive], alive] for total in totals]
    return endings, origins


def _best(endings: Scores, origins: list[NDArray[np.intp]], most: int = MOST_DRAFTS) -> list[Draft]:
    size = endings.shape[1]
    flat = endings.ravel()
    leaders = np.argpartition(flat, -most)[-most:] if len(flat) > most else np.arange(len(flat))
    ranked = sorted(zip((-flat[leaders]).tolist(), leaders.tolist(), strict=True))
    drafts = []
    for loss, place in ranked:
        if loss == np.inf or loss > ranked[0][0] + MARGIN:
            break
        step, position = divmod(place, size)
        path = [size - 1, position]
        for earlier in origins[step::-1]:
            path.append(earlier.item(path[-1]))
        drafts.append(Draft(-loss, path[::-1]))
    return drafts


def _tightest(lattice: Lattice) -> Draft:
    """With two budgets, the search may miss a path that meets both: the shortest in characters."""
    order = lattice.order
    words, *others = lattice.limits
    # The sentence itself always does, though its marks are charged with a margin.
    whole = {"words": order.word_count, "chars": len(order.sentence)}
    least = {limit.name: int(min(limit.to_end[0], whole[limit.name])) for limit in lattice.limits}
    if others and words.to_end[0] <= words.most:
        steps = min(words.most, lattice.size - 2)
        (shortest,) = _best(*_beam_search(-others[0].costs, steps, [words], lattice.size), most=1)
        if -shortest.score <= order.max_chars:
            return shortest
        least = {"chars": int(min(-shortest.score, whole["chars"]))}
    raise budget_error(least, has_keep=bool(order.keep))


def budget_error(least: dict[str, int], has_keep: bool = False) -> FailedPreconditionError:
    units = {"words": "words", "chars": "characters"}
    needs = " and ".join(f"{size} {units[name]}" for name, size in least.items())
    what = "a true sentence with the keep phrases" if has_keep else "a true sentence"
    return FailedPreconditionError(
        f"the budget is too small: {what} needs at least {needs}",
        "BUDGET_TOO_SMALL",
        **{f"min_{name}": size for name, size in least.items()},
    )
