"""Makes a judge smaller and faster by removing the attention heads and inner units it needs least.

A part's importance is the squared change in the loss that switching it off would cause, to first
order, summed over batches.
"""

from collections.abc import Iterable
from dataclasses import replace

import torch
from torch import Tensor

from phrasemill_training.judge.network import Judge

# Heads are missed more than inner units, so they keep this power of the share that is kept.
HEAD_POWER = 2 / 3
# Matrix products are fastest on multiples of this.
INNER_STEP = 32


def shrunk(judge: Judge, share: float, losses: Iterable[Tensor]) -> Judge:
    """A copy with about `share` of the layers' weights. `losses` are its own, batch by batch."""
    settings = judge.settings
    head_worths, unit_worths = _importance(judge, losses)
    heads, units = (sum(map(len, worths)) for worths in (head_worths, unit_worths))
    # A head has four matrices of `head_size` rows, and a unit two rows.
    units_a_head = 2 * settings.head_size
    heads_kept = round(heads * share**HEAD_POWER)
    units_kept = round(share * (heads * units_a_head + units) - heads_kept * units_a_head)
    kept_heads = _best(head_worths, heads_kept, 1)
    kept_units = _best(unit_worths, units_kept, INNER_STEP)

    weights = judge.state_dict()
    for number, (own_heads, own_units) in enumerate(zip(kept_heads, kept_units, strict=True)):
        within = torch.arange(settings.head_size, device=own_heads.device)
        rows = (own_heads[:, None] * settings.head_size + within).flatten()
        side = len(head_worths[number]) * settings.head_size
        for name, axis, kept in (
            ("query_key_value.weight", 0, torch.cat([rows, rows + side, rows + 2 * side])),
            ("query_key_value.bias", 0, torch.cat([rows, rows + side, rows + 2 * side])),
            ("attended.weight", 1, rows),
            ("widen.weight", 0, own_units),
            ("widen.bias", 0, own_units),
            ("narrow.weight", 1, own_units),
        ):
            key = f"layers.{number}.{name}"
            weights[key] = weights[key].index_select(axis, kept)
    sizes = [(len(one), len(other)) for one, other in zip(kept_heads, kept_units, strict=True)]
    smaller = Judge(replace(settings, layers=sizes)).to(judge.pieces.device)
    smaller.load_state_dict(weights)
    return smaller


def _importance(judge: Judge, losses: Iterable[Tensor]) -> tuple[list[Tensor], list[Tensor]]:
    """For each layer, of its heads and of its inner units."""
    # Scaling a part's output is scaling the columns that read it.
    readers = [
        (weight, size)
        for layer in judge.layers
        for weight, size in (
            (layer.get_parameter("attended.weight"), judge.settings.head_size),
            (layer.get_parameter("narrow.weight"), 1),
        )
    ]
    worths = [weight.new_zeros(weight.shape[1] // size) for weight, size in readers]
    for loss in losses:
        slopes = torch.autograd.grad(loss, [weight for weight, _ in readers])
        for worth, (weight, size), slope in zip(worths, readers, slopes, strict=True):
            worth += (weight.detach() * slope).sum(0).view(-1, size).sum(1) ** 2
    return worths[::2], worths[1::2]


def _best(worths: list[Tensor], count: int, step: int) -> list[Tensor]:
    """Each layer's share of the best `count` of all, rounded to `step`s, and at least one step."""
    least = torch.cat(worths).topk(max(1, count)).values[-1]
    counts = [max(1, round(int((worth >= least).sum()) / step)) * step for worth in worths]
    return [
        worth.topk(min(kept, len(worth))).indices.sort().values
        for worth, kept in zip(worths, counts, strict=True)
    ]
