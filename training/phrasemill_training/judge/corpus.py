"""Texts as a judge reads them, and what it should say of each: by marks, or by a teacher."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, one_hot
from torch.utils.data import DataLoader

from phrasemill_core.compression.judge_settings import RANKS, WINDOW
from phrasemill_core.compression.pieces import PieceReader, Reading
from phrasemill_core.compression.tokens import split_message
from phrasemill_core.cores import usable_cores
from phrasemill_training.judge.network import Batch
from phrasemill_training.judge.spans import Marked
from phrasemill_training.loop import Indexes
from phrasemill_training.ragged import Ragged

RANK_WEIGHT = 0.5
# One text in this many is read in each other letter case, which must change no answer.
RECASED_EVERY = 30
_CASES = (str.upper, str.lower, str.capitalize)
_CHUNK = 10_000


def _read_chunk(reader: PieceReader, recased: bool, texts: Sequence[str]) -> list[Reading]:
    readings = []
    for index, text in enumerate(texts):
        tokens = split_message(text).tokens[:WINDOW]
        if recased and index % RECASED_EVERY < len(_CASES):
            recase = _CASES[index % RECASED_EVERY]
            tokens = [token._replace(text=recase(token.text)) for token in tokens]
        readings.append(reader.read(tokens))
    return readings


class Texts:
    """Of a longer text, only the first WINDOW tokens."""

    def __init__(self, texts: Sequence[str], reader: PieceReader, recased: bool = False) -> None:
        self._pieces, self._forms, self._firsts = tables = Ragged(1), Ragged(1), Ragged(1)
        chunks = [texts[start : start + _CHUNK] for start in range(0, len(texts), _CHUNK)]
        loader: DataLoader[Sequence[str]] = DataLoader(
            chunks,  # type: ignore[arg-type]
            batch_size=None,
            collate_fn=partial(_read_chunk, reader, recased),
            num_workers=min(usable_cores(), len(chunks) // 4),
        )
        for reading in chain.from_iterable(loader):
            for table, values in zip(tables, reading, strict=True):
                table.append(values)
        for table in tables:
            table.seal()
        self.token_counts: Indexes = self._firsts.lengths - 2
        self.piece_counts: Indexes = self._pieces.lengths

    def batch(self, indexes: Indexes, device: torch.device) -> Batch:
        tables = self._pieces, self._forms, self._firsts
        arrays = (torch.from_numpy(table.stack(indexes)[..., 0]) for table in tables)
        return Batch(*(array.to(device, non_blocking=True) for array in arrays))


class Targets:
    """For each text, the probability of every jump [G, G] and rank [N, RANKS], end to end."""

    def __init__(self, token_counts: Indexes, device: torch.device) -> None:
        sizes = np.stack([(token_counts + 1) ** 2, token_counts], 1)
        self._shapes = np.column_stack([token_counts, sizes.cumsum(0) - sizes])
        jumps, tokens = sizes.sum(0).tolist()
        self._jumps = torch.zeros(jumps, dtype=torch.half, device=device)
        self._ranks = torch.zeros(tokens, RANKS, dtype=torch.half, device=device)

    def mark(self, index: int, marked: Marked) -> None:
        count, first_jump, first_token = self._shapes[index].tolist()
        places = [first_jump + a * (count + 1) + z for a, z in marked.jumps if z <= count]
        self._jumps[places] = 1
        ranks = torch.tensor(marked.ranks[:count], dtype=torch.long)
        self._ranks[first_token : first_token + count] = one_hot(ranks, RANKS)

    def teach(self, indexes: Indexes, jumps: Tensor, ranks: Tensor) -> None:
        """Takes a teacher's logits."""
        jump_places, is_jump, token_places, is_token = self._places(indexes)
        self._jumps[jump_places[is_jump]] = jumps[is_jump].float().sigmoid().half()
        self._ranks[token_places[is_token]] = ranks[is_token].float().softmax(-1).half()

    def loss(self, indexes: Indexes, jumps: Tensor, ranks: Tensor) -> Tensor:
        """The cross-entropy of these logits, summed."""
        jump_places, is_jump, token_places, is_token = self._places(indexes)
        wanted = self._jumps[jump_places].float()
        jumping = binary_cross_entropy_with_logits(jumps.float(), wanted, reduction="none")
        ranking = -(self._ranks[token_places] * ranks.float().log_softmax(-1)).sum(-1)
        return (jumping * is_jump).sum() + RANK_WEIGHT * (ranking * is_token).sum()

    def beside(self, indexes: Indexes, jumps: Tensor) -> Tensor:
        """Each real jump's logit and its target, [jumps, 2]."""
        places, is_jump, _, _ = self._places(indexes)
        return torch.stack([jumps[is_jump].float(), self._jumps[places[is_jump]].float()], 1)

    def _places(self, indexes: Indexes) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Where jumps [B, G, G] and tokens [B, N] are stored, each with which of them are real."""
        shapes = torch.from_numpy(self._shapes[indexes]).to(self._jumps.device, non_blocking=True)
        counts, first_jumps, first_tokens = shapes[..., None].unbind(1)  # each [B, 1]
        gaps = torch.arange(self._shapes[indexes, 0].max() + 1, device=shapes.device)
        is_jump = (gaps[:, None] < gaps) & (gaps <= counts)[:, None]
        jump_places = (first_jumps + gaps * (counts + 1))[..., None] + gaps
        is_token = gaps[:-1] < counts
        return jump_places * is_jump, is_jump, (first_tokens + gaps[:-1]) * is_token, is_token


def average_precision(scored: Tensor) -> float:
    """Of rows of a score and a label that is 0 or 1."""
    labels = scored[scored[:, 0].argsort(descending=True), 1]
    precisions = labels.cumsum(0) / torch.arange(1, len(labels) + 1, device=labels.device)
    return float((precisions * labels).sum() / labels.sum().clamp(min=1))
