"""The exact log marginal: a sum over every segmentation and state sequence (section 4.2)."""

import torch
from torch import Tensor


def log_marginal(emissions: Tensor, transitions: Tensor, lengths: Tensor) -> Tensor:
    """log p(text | records), [B], by the forward recurrence.

    emissions: [B, T, L, K], log p(the l + 1 tokens from t, then stop | state k).
    transitions: [B, K + 1, K], log p(next state | state); the last row opens the text.
    lengths: [B]. Nothing past a text's length affects it.
    """
    longest = emissions.shape[2]
    moves = transitions[:, :-1].exp()  # [B, K, K]
    entering = transitions[:, -1]  # [B, K]: all before t is emitted, and state k opens at t.
    # One slice for each (start, length), since indexing inside the loop would copy gradients.
    open_segments: list[tuple[Tensor, ...]] = []
    totals = []
    for starting_here in emissions.unbind(1):
        opened = (entering[:, None] + starting_here).unbind(1)
        open_segments = [opened, *open_segments[: longest - 1]]
        closing = [segment[age] for age, segment in enumerate(open_segments)]
        closed = torch.stack(closing).logsumexp(0)  # [B, K]: a segment of state k ends at t.
        totals.append(closed)
        peak = closed.detach().amax(1, keepdim=True)
        reach = ((closed - peak).exp()[:, None] @ moves)[:, 0]
        entering = reach.clamp(min=1e-30).log() + peak
    return torch.stack(totals, 1)[torch.arange(len(lengths)), lengths - 1].logsumexp(1)
