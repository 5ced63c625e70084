"""The loss of example compressions."""

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, pad

from phrasemill_training.seq3.network import Seq3, Source, take

# Half the examples are told a budget larger than they use, so the decoder learns to stop short.
SLACK_SHARE = 0.5
MOST_SLACK = 8
# The decoder is the costliest head, and a share of each batch is enough to train it.
DECODER_SHARE = 0.25
POINTER_WEIGHT = 1.5


def pair_loss(model: Seq3, ids: Tensor, states: Tensor, steps: Tensor) -> Tensor:
    """The summed loss of compressions `steps`, [B, T], as `Corpus.targets` holds them."""
    extractive = (steps > 0).all(1)
    total = (model.staying_loss(states, steps.clamp(min=0)) * extractive).sum()
    rows = ~extractive | (torch.rand(len(steps), device=ids.device) < DECODER_SHARE)
    if not rows.any():
        return total
    return total + _decoder_loss(model, model.source(ids[rows], states[rows]), steps[rows])


def _decoder_loss(model: Seq3, source: Source, steps: Tensor) -> Tensor:
    """Both heads' summed cross-entropy, under teacher forcing."""
    end = source.word_ids.shape[1] - 1
    fed = pad(steps[:, :-1], (1, 0))  # [B, T]: what each step reads
    previous = fed.clamp(min=0).cummax(1).values  # the last position copied
    live = previous < end
    length = live.sum(1) - 1
    slack = torch.randint_like(length, 1, MOST_SLACK + 1)
    budget = length + slack * (torch.rand(len(length), device=steps.device) < SLACK_SHARE)
    left = budget[:, None] - torch.arange(steps.shape[1], device=steps.device)

    fed_ids = torch.where(fed < 0, -fed, source.word_ids.gather(1, previous))
    start = model.decoder.start(source.memory, budget)
    words = model.encoder.words(fed_ids)
    hidden, _ = model.decoder.advance(words, take(source.memory, previous), left, start)
    outputs = model.decoder.attend(hidden, source.memory)

    logits = model.pointer(outputs, source.memory, previous)
    pointing = cross_entropy(logits.transpose(1, 2), steps.clamp(min=0), reduction="none")
    pointing = (pointing * live)[(steps > 0).all(1)]

    logits = model.speller(outputs, source, previous, model.output_table())
    outcomes = torch.where(steps > 0, steps, end + 1 - steps)
    # A word of the input, but out of order, is no outcome of the softmax.
    reordered = (-steps[..., None] == source.word_ids[:, None]).any(-1)
    scored = live & ~reordered
    spelling = cross_entropy(logits[scored], outcomes[scored], reduction="sum")
    return POINTER_WEIGHT * pointing.sum() + spelling
