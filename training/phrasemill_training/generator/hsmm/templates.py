"""Segments sentences by Viterbi, as section 5 of the paper finds its templates."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from phrasemill_core.wording.recurrence import Segment, ending_segments, viterbi
from phrasemill_training.generator.hsmm.corpus import Corpus, Encoded
from phrasemill_training.generator.hsmm.network import Hsmm

_BATCH = 64


class InContext(NamedTuple):
    """A text that ends with the sentence to be segmented, and the place where that starts."""

    text: Encoded
    start: int


def segmentations(model: Hsmm, sentences: Sequence[InContext]) -> list[list[Segment]]:
    """Each sentence's segments, counted from its own start."""
    if not sentences:
        return []
    corpus, found = Corpus(sentence.text for sentence in sentences), {}
    device = next(model.parameters()).device
    by_length = np.argsort(corpus.lengths, kind="stable")
    for batch in np.array_split(by_length, math.ceil(len(sentences) / _BATCH)):
        records, tokens, lengths = corpus.batch(batch, device)
        with torch.no_grad():
            emissions = model.emissions(records, tokens).cpu().numpy()
            transitions = model.transitions(records).cpu().numpy()
        for row, index in enumerate(batch):
            start = sentences[index].start
            # From the full stop before it, so that its first state follows from that one's.
            first, moves = max(0, start - 1), transitions[row].copy()
            moves[-1] *= not start
            lattice = ending_segments(emissions[row, first : int(lengths[row])], [0] * bool(start))
            segments = viterbi(lattice, moves).segments[bool(start) :]
            found[index] = [(at - bool(start), size, state) for at, size, state in segments]
    return [found[index] for index in range(len(sentences))]
