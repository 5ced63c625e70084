"""Asks the judge which stretches of a message may go, and how much each token matters.

Shapes use N for tokens and G = N + 1 for the gaps around them. Jump (a, z) deletes tokens a to
z - 1, and jump (a, a) deletes nothing.
"""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phrasemill_core.compression.judge_settings import RANKS, WINDOW
from phrasemill_core.compression.pieces import MOST_PIECES, PieceReader
from phrasemill_core.compression.tokens import Kind, Token
from phrasemill_core.deadline import check_deadline
from phrasemill_handlers.runtimes import load_graph

# Past this, a message's long words are read by fewer pieces. 512 words of prose have about 700.
MOST_READ_PIECES = 1_024

Scores = NDArray[np.float32]


class Verdict(NamedTuple):
    # The log probability that each jump may be taken, [G, G].
    jumps: Scores
    # Each token's probability of each rank, [N, RANKS].
    ranks: Scores


class Judge:
    def __init__(self, folder: Path, runtime: str, device: str) -> None:
        self._reader = PieceReader.load(folder)
        self._graph = load_graph(folder, "judge", runtime, device)

    def read(self, tokens: Sequence[Token]) -> Verdict:
        """A long message is read two blocks at a time, so the cost grows with its length."""
        if len(tokens) <= WINDOW:
            return self._read_window(tokens, MOST_PIECES)
        edges, most_pieces = _block_edges(tokens), self._pieces_a_token(tokens)
        jumps = np.full((len(tokens) + 1,) * 2, np.inf, np.float32)
        ranks = np.zeros((len(tokens), RANKS), np.float32)
        # Each block is read with both its neighbours, or past the allowance with only one.
        step = 1 if len(tokens) <= MOST_READ_PIECES else 2
        for block in range(0, len(edges) - 3 + step, step):
            start, end = edges[block], edges[min(block + 2, len(edges) - 1)]
            verdict = self._read_window(tokens[start:end], most_pieces)
            seen = jumps[start : end + 1, start : end + 1]
            # A stretch may go only if neither the text before it nor the text after it minds.
            np.minimum(seen, verdict.jumps, out=seen)
            ranks[start:end] += verdict.ranks
        jumps[jumps == np.inf] = -np.inf
        for edge in edges[1:-1]:
            check_deadline()
            across = jumps[:edge, edge + 1 :]
            np.maximum(across, jumps[:edge, edge, None] + jumps[edge, edge + 1 :], out=across)
        return Verdict(jumps, ranks / ranks.sum(1, keepdims=True))

    def _read_window(self, tokens: Sequence[Token], most_pieces: int) -> Verdict:
        check_deadline()
        # Alone and unpadded: a matrix product rounds by its shape, so in a batch a score would
        # depend on the other requests.
        reading = self._reader.read(tokens, most_pieces)
        jumps, ranks = self._graph(*(np.array([ids], np.int64) for ids in reading))
        return Verdict(jumps[0], ranks[0])

    def _pieces_a_token(self, tokens: Sequence[Token]) -> int:
        """As many as keep the whole message within its allowance."""
        most = MOST_PIECES
        while most > 1 and len(self._reader.read(tokens, most).pieces) > MOST_READ_PIECES:
            most -= 1
        return most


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
