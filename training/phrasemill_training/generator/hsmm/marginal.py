"""The exact log marginal: a sum over every segmentation and state sequence (section 4.2)."""

from functools import partial

import torch
from torch import Tensor

from phrasemill_core.wording.recurrence import closings


def _opened(emissions: Tensor, entering: Tensor) -> tuple[Tensor, ...]:
    # One slice for each length, since indexing inside the loop would copy gradients.
    return (entering[:, None] + emissions).unbind(1)


def log_marginal(emissions: Tensor, transitions: Tensor, lengths: Tensor) -> Tensor:
    """log p(text | records), [B].

    emissions: [B, T, L, K], log p(the l + 1 tokens from t, then stop | state k).
    transitions: [B, K + 1, K], log p(next state | state); the last row opens the text.
    lengths: [B]. Nothing past a text's length affects it.
    """
    moves = transitions[:, :-1].exp()  # [B, K, K]

    def merge(by_length: list[Tensor]) -> Tensor:
        return torch.stack(by_length).logsumexp(0)

    def move(closed: Tensor) -> Tensor:
        peak = closed.detach().amax(1, keepdim=True)
        reach = ((closed - peak).exp()[:, None] @ moves)[:, 0]
        return reach.clamp(min=1e-30).log() + peak

    starts = (partial(_opened, here) for here in emissions.unbind(1))
    closed = torch.stack(list(closings(starts, transitions[:, -1], merge, move)), 1)  # [B, T, K]
    return closed[torch.arange(len(lengths)), lengths - 1].logsumexp(1)
