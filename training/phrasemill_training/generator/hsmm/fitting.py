"""The two objectives that train the network.

First the exact marginal of the examples' own texts, as in the paper: this finds the segments and
their states. Then the joint probability of retold texts in one fixed segmentation, which is what
the search will score.
"""

import math
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from phrasemill_training.generator.hsmm.corpus import Corpus
from phrasemill_training.generator.hsmm.marginal import log_marginal
from phrasemill_training.generator.hsmm.network import IMPOSSIBLE, Hsmm
from phrasemill_training.loop import Indexes, Stage, batches_by_length

BATCH_SIZE = 32
# Without --epochs, the first stage takes about this many steps, within these numbers of epochs.
USUAL_STEPS, MIN_EPOCHS, MAX_EPOCHS = 400, 2, 4
RETOLD_EPOCHS = 4

Loss = Callable[[Corpus, Indexes], Tensor]


def _within_sentences(emissions: Tensor, is_stop: Tensor) -> Tensor:
    """emissions: [B, T, L, K]; is_stop: [B, T]. No segment runs on past a full stop."""
    longest = emissions.shape[2]
    windows = torch.nn.functional.pad(is_stop.long(), (0, longest - 1)).unfold(1, longest, 1)
    runs_on = (windows.cumsum(2) - windows) > 0  # [B, T, L]
    return emissions.masked_fill(runs_on[..., None], IMPOSSIBLE)


def _batch_size(texts: int) -> int:
    return min(BATCH_SIZE, max(4, texts // 10))


def _stage(
    name: str, corpus: Callable[[], Corpus], valid: Corpus | None, loss: Loss, epochs: int
) -> Stage:
    """Without validation texts, the last twentieth of the corpus is held out."""

    def trained() -> int:
        count = len(corpus())
        return count if valid is not None else count - min(1_000, math.ceil(count / 20))

    def batches(source: Corpus, indexes: Indexes, rng: np.random.Generator) -> list[Indexes]:
        by_length = batches_by_length(source.lengths[indexes], _batch_size(trained()), rng)
        return [indexes[batch] for batch in by_length]

    def validate() -> float:
        source = corpus() if valid is None else valid
        checked = np.arange(trained() if valid is None else 0, len(source))
        every = batches(source, checked, np.random.default_rng(0))
        return sum(float(loss(source, batch)) for batch in every) / int(
            source.lengths[checked].sum()
        )

    return Stage(
        name,
        epochs,
        learning_rate=0.006,
        batches=lambda rng: batches(corpus(), np.arange(trained()), rng),
        loss=lambda indexes: loss(corpus(), indexes),
        validate=validate,
        clip=5.0,
    )


def marginal_stage(
    model: Hsmm, corpus: Corpus, valid: Corpus | None, full_stop: int, epochs: int | None
) -> Stage:
    device = next(model.parameters()).device

    def loss(source: Corpus, indexes: Indexes) -> Tensor:
        records, tokens, lengths = source.batch(indexes, device)
        emissions = _within_sentences(model.emissions(records, tokens), tokens == full_stop)
        return -log_marginal(emissions, model.transitions(records), lengths).sum()

    usual = round(USUAL_STEPS * _batch_size(len(corpus)) / len(corpus))
    epochs = epochs or min(MAX_EPOCHS, max(MIN_EPOCHS, usual))
    return _stage("HSMM", lambda: corpus, valid, loss, epochs)


def retold_stage(model: Hsmm, corpus: Callable[[], Corpus], epochs: int | None) -> Stage:
    """`corpus` is first called once the stage before has ended, since it needs the segments."""
    device = next(model.parameters()).device

    def loss(source: Corpus, indexes: Indexes) -> Tensor:
        records, steps, _ = source.batch(indexes, device)
        return -model.joint(records, *steps.unbind(-1)).sum()

    return _stage("Retold texts", corpus, None, loss, epochs or RETOLD_EPOCHS)
