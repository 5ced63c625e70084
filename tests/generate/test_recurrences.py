"""The marginal and Viterbi against brute-force enumeration."""

import itertools

import pytest
import torch

from phrasemill_core.wording.recurrence import viterbi
from phrasemill_training.generator.hsmm.marginal import log_marginal
from phrasemill_training.generator.hsmm.network import Hsmm, NetworkSettings


def segmentations(length, longest, states, start=0):
    if start == length:
        yield []
    for size, state in itertools.product(range(1, min(longest, length - start) + 1), range(states)):
        for rest in segmentations(length, longest, states, start + size):
            yield [(start, size, state), *rest]


def score(segments, emissions, transitions):
    previous = [-1, *(state for _, _, state in segments)]
    return sum(
        float(transitions[before, state] + emissions[start, size - 1, state])
        for before, (start, size, state) in zip(previous, segments, strict=False)
    )


@pytest.mark.parametrize(("seed", "longest"), [(0, 1), (1, 2), (2, 3), (3, 6)])
def test_the_marginal_and_viterbi_agree_with_enumeration(seed, longest):
    rng, states, lengths = torch.Generator().manual_seed(seed), 3, [5, 1, 3]
    emissions = 3 * torch.randn(3, 5, longest, states, generator=rng)
    transitions = torch.randn(3, states + 1, states, generator=rng).log_softmax(-1)
    marginals = log_marginal(emissions, transitions, torch.tensor(lengths))
    for row, length in enumerate(lengths):
        every = list(segmentations(length, longest, states))
        scores = torch.tensor([score(one, emissions[row], transitions[row]) for one in every])
        best, best_score = viterbi(emissions[row, :length].numpy(), transitions[row].numpy())
        assert float(marginals[row]) == pytest.approx(float(scores.logsumexp(0)), abs=1e-4)
        assert best == every[scores.argmax()]
        assert best_score == pytest.approx(float(scores.max()), abs=1e-4)


# Padding, two words, the end, and a slot of each of two types.
OWNERS = [-1, -1, 2, -1, 0, 1]
RECORDS = torch.tensor([[[1, 1], [2, 2]]])


def network(**settings):
    torch.manual_seed(0)
    shape = {"free_states": 2, "width": 8, "longest_segment": 2} | settings
    return Hsmm(NetworkSettings(OWNERS, class_count=3, **shape)).eval().requires_grad_(False)


def test_each_state_spreads_one_unit_of_probability_over_its_segments():
    model = network()
    pairs = torch.tensor(list(itertools.product(range(len(OWNERS)), repeat=2)))
    opening = model.emissions(RECORDS.expand(len(pairs), -1, -1), pairs)[:, 0].exp()  # [B, L, K]
    totals = opening[:, 0].sum(0) / len(OWNERS) + opening[:, 1].sum(0)
    assert totals.tolist() == pytest.approx([1] * model.states, abs=1e-4)


def test_a_slot_is_one_whole_segment_of_its_own_types_state():
    emissions = network().emissions(RECORDS, torch.tensor([[1, 4, 1]]))[0].exp()
    assert emissions[1, 0].nonzero().flatten().tolist() == [2]
    assert not emissions[0, 1].any()
    assert not emissions[1, 1].any()
