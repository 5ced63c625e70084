"""Asks the judge which stretches of a message may go, and how much each token matters.

Shapes use N for tokens and G = N + 1 for the gaps around them. Jump (a, z) deletes tokens a to
z - 1, and jump (a, a) deletes nothing.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phrasemill_core.compression.judge_settings import RANKS, WINDOW, JudgeSettings
from phrasemill_core.compression.pieces import PieceReader
from phrasemill_core.compression.tokens import Kind, Token
from phrasemill_handlers.runtimes import load_graph

Scores = NDArray[np.float32]


class Verdict(NamedTuple):
    # The log probability that each jump may be taken, [G, G].
    jumps: Scores
    # Each token's probability of each rank, [N, RANKS].
    ranks: Scores


class Judge:
    def __init__(self, folder: Path, runtime: str, device: str) -> None:
        self._reader = PieceReader.load(folder)
        self._calibration = JudgeSettings.load(folder).calibration
        self._graph = load_graph(folder, "judge", runtime, device)

    def read(self, tokens: Sequence[Token]) -> Verdict:
        """A long message is read two blocks at a time, so the cost grows with its length."""
        if len(tokens) <= WINDOW:
            return self._read_window(tokens)
        edges = _block_edges(tokens)
        jumps = np.full((len(tokens) + 1,) * 2, np.inf, np.float32)
        ranks = np.zeros((len(tokens), RANKS), np.float32)
        for start, end in zip(edges, edges[2:], strict=False):
            verdict = self._read_window(tokens[start:end])
            seen = jumps[start : end + 1, start : end + 1]
            # A stretch may go only if neither the text before it nor the text after it minds.
            np.minimum(seen, verdict.jumps, out=seen)
            ranks[start:end] += verdict.ranks
        jumps[jumps == np.inf] = -np.inf
        for edge in edges[1:-1]:
            across = jumps[:edge, edge + 1 :]
            np.maximum(across, jumps[:edge, edge, None] + jumps[edge, edge + 1 :], out=across)
        return Verdict(jumps, ranks / ranks.sum(1, keepdims=True))

    def _read_window(self, tokens: Sequence[Token]) -> Verdict:
        # Alone and unpadded, so that no score depends on the other requests of a batch.
        return Verdict(
            *(
                output[0]
                for output in self._graph(
                    *(np.array([ids], np.int64) for ids in self._reader.read(tokens))
                )
            )
        )

    def confidence(self, log_probability: float) -> float:
        """The share of texts that are good, among those whose jumps are this probable."""
        if log_probability == 0:
            return 1.0
        slope, intercept = self._calibration
        logit = slope * (log_probability - math.log(-math.expm1(log_probability))) + intercept
        # Rounded, so that runtimes agree; only a text that lost nothing has 1.
        return min(0.999, round(0.5 + math.tanh(logit / 2) / 2, 3))


def _block_edges(tokens: Sequence[Token]) -> list[int]:
    """Gaps at most half a window apart: between sentences, failing that after a mark."""
    worth = [0] + [
        2 * (token.space == "\n" or (before.text in ".!?" and token.text[0].isupper()))
        + (before.kind == Kind.MARK and bool(token.space))
        for before, token in pairwise(tokens)
    ]
    edges = [0]
    while (farthest := edges[-1] + WINDOW // 2) < len(tokens):
        edges.append(max(range(farthest, edges[-1] + WINDOW // 6, -1), key=worth.__getitem__))
    return [*edges, len(tokens)]
