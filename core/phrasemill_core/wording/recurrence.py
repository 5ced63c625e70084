"""The HSMM's recurrence over segmentations (section 4.2), for the sum and for the max.

Shapes: T tokens, L longest segment, K states.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

# A segment's first token, its length and its state.
Segment = tuple[int, int, int]
Floats = NDArray[np.float32]
Scores = TypeVar("Scores")


def closings(
    starts: Iterable[Callable[[Scores], Sequence[Scores]]],
    entering: Scores,
    merge: Callable[[list[Scores]], Scores],
    move: Callable[[Scores], Scores],
) -> Iterator[Scores]:
    """For each token, the score of all up to it with a segment of each state ending there.

    Each of `starts` adds, to the score of entering a state at its token, that of a segment of each
    length. `merge` joins the lengths, and `move` goes on to the next state.
    """
    opened: list[Sequence[Scores]] = []
    for start in starts:
        opened = [start(entering), *opened]
        del opened[len(opened[0]) :]
        closed = merge([segment[age] for age, segment in enumerate(opened)])
        yield closed
        entering = move(closed)


class Segmentation(NamedTuple):
    segments: list[Segment]
    log_probability: float


def viterbi(emissions: Floats, transitions: Floats) -> Segmentation:
    """The most probable segmentation.

    emissions: [T, L, K], log p(the l + 1 tokens from t, then stop | state k).
    transitions: [K + 1, K], log p(next state | state); the last row opens the text.
    """
    sizes: list[NDArray[np.int64]] = []

    def merge(by_length: list[Floats]) -> Floats:
        stacked = np.array(by_length)
        sizes.append(stacked.argmax(0) + 1)
        best: Floats = stacked.max(0)
        return best

    def move(closed: Floats) -> Floats:
        best: Floats = (closed[:, None] + transitions[:-1]).max(0)
        return best

    closed = list(closings((row.__add__ for row in emissions), transitions[-1], merge, move))
    segments, end, state = [], len(closed), int(closed[-1].argmax())
    while end:
        size = int(sizes[end - 1][state])
        end -= size
        segments.append((end, size, state))
        state = int((closed[end - 1] + transitions[:-1, state]).argmax())
    return Segmentation(segments[::-1], float(closed[-1].max()))


def ending_segments(emissions: Floats, last_tokens: Iterable[int]) -> Floats:
    """The emissions [T, L, K], with no segment that runs on past one of these tokens."""
    lattice = emissions.copy()
    for last in last_tokens:
        for back in range(min(last + 1, lattice.shape[1])):
            lattice[last - back, back + 1 :] = -np.inf
    return lattice
