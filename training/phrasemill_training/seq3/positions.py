"""Positions in a sentence, and a score for the distance between two of them."""

import torch
from torch import Tensor, nn

# Finite, so that a row with nothing allowed still has a softmax.
NEVER = -1e4
REACH = 8


class DistanceBias(nn.Module):
    """A score for each offset up to REACH, and a slope beyond it, both read from a state."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.scores = nn.Linear(size, 2 * REACH + 2)
        nn.init.zeros_(self.scores.weight)
        with torch.no_grad():
            offsets = torch.arange(-REACH, REACH + 1)
            self.scores.bias[:-1] = 2.0 * (offsets == 1)
            self.scores.bias[-1] = -1.0

    def forward(self, states: Tensor, offsets: Tensor) -> Tensor:
        """states [B, T, size] and offsets [B or 1, T, N] -> [B, T, N]."""
        scores: Tensor = self.scores(states)
        buckets = (offsets.clamp(-REACH, REACH) + REACH).expand(states.shape[0], -1, -1)
        return scores.gather(2, buckets) + scores[..., -1:] * (offsets.abs() + 1.0).log()
