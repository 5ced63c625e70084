"""Scores for every pair of positions, and the distribution over paths that they define."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad

# Finite, so that a row with nothing allowed still has a softmax.
NEVER = -1e4
REACH = 8
LINK_SIZE = 48


def counting(like: Tensor) -> Tensor:
    """0, 1, 2, ... along the last axis. Unlike `arange`, a trace of it is tied to no device."""
    return (like.detach() * 0 + 1).cumsum(-1).long() - 1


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


class PairScorer(nn.Module):
    def __init__(self, states: int, size: int) -> None:
        super().__init__()
        self.size = size
        self.sides = nn.Linear(states, 2 * size)
        self.mix = nn.Linear(size, size)
        self.distance = DistanceBias(size)

    def forward(self, states: Tensor, offsets: Tensor) -> Tensor:
        """states [B, N, 2H] and offsets [1, N, N] -> the score of (row, column), [B, N, N]."""
        rows, columns = self.sides(states).relu().split(self.size, -1)
        scores: Tensor = self.mix(rows) @ columns.transpose(1, 2) * self.size**-0.5
        bias: Tensor = self.distance(rows, offsets)
        return scores + bias


def position_offsets(states: Tensor) -> Tensor:
    """column - row, [1, N, N]."""
    positions = counting(states[:1, :, 0])
    return positions[:, None, :] - positions[:, :, None]


def log_partition(links: Tensor) -> Tensor:
    """The log of the summed exp(score) of all rising paths from first to last position, [B].

    With A = exp(links) above the diagonal, the sum is an entry of I + A + A^2 + ... = (I - A)^-1.
    """
    steps = links.double().exp().triu(1)
    last = torch.zeros_like(steps[:, :, :1])
    last[:, -1] = 1
    totals = torch.linalg.solve_triangular(-steps, last, upper=True, unitriangular=True)
    logs: Tensor = totals[:, 0, 0].log()
    return logs.to(links.dtype)


class Links(PairScorer):
    """Scores every jump at once, for the search to draft from, and each word's chance to stay."""

    def __init__(self, states: int) -> None:
        super().__init__(states, LINK_SIZE)
        self.stays = nn.Linear(states, 1)

    def loss(self, states: Tensor, path: Tensor) -> Tensor:
        """-log p(path) + each word's cross-entropy, [B]. `path` [B, T] repeats END as padding."""
        links = self.forward(states, position_offsets(states)).float()
        previous = pad(path[:, :-1], (1, 0))
        jumps = links.flatten(1).gather(1, previous * links.shape[1] + path)
        stays = self.stays(states)[..., 0].float()  # [B, N]
        kept = torch.zeros_like(stays).scatter(1, path, 1)
        staying = binary_cross_entropy_with_logits(stays, kept, reduction="none")[:, 1:-1]
        return log_partition(links) - (jumps * (path > previous)).sum(1) + 0.5 * staying.sum(1)
