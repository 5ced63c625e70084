"""The most probable segmentation of a text under the HSMM."""

import numpy as np
from numpy.typing import NDArray

# A segment's first token, its length and its state.
Segment = tuple[int, int, int]


def viterbi(
    emissions: NDArray[np.float32], transitions: NDArray[np.float32]
) -> tuple[list[Segment], float]:
    """Returns the best segments and their joint log-probability.

    emissions: [T, L, K], log p(the l + 1 tokens from t, then stop | state k).
    transitions: [K + 1, K], log p(next state | state); the last row opens the text.
    """
    length, longest, states = emissions.shape
    # entering[t, k]: the best score of tokens before t, with a segment of state k opening at t.
    entering = np.empty((length + 1, states), np.float32)
    came_from = np.zeros((length + 1, states), np.int64)
    sizes = np.zeros((length + 1, states), np.int64)
    entering[0] = transitions[-1]
    for end in range(1, length + 1):
        spans = np.arange(min(longest, end))
        closing = entering[end - 1 - spans] + emissions[end - 1 - spans, spans]  # [L, K]
        sizes[end], closed = closing.argmax(0) + 1, closing.max(0)
        moves = closed[:, None] + transitions[:-1]  # [K, K]
        came_from[end], entering[end] = moves.argmax(0), moves.max(0)
    segments, end, state = [], length, int(closed.argmax())
    while end:
        size = int(sizes[end, state])
        segments.append((end - size, size, state))
        end -= size
        state = int(came_from[end, state])
    return segments[::-1], float(closed.max())
