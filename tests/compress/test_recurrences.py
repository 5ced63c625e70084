"""Each dynamic programme against brute-force enumeration."""

from itertools import combinations, pairwise

import numpy as np
import pytest
import torch

from phrasemill_handlers.compress.drafting import _beam_search, _viterbi
from phrasemill_handlers.compress.lattice import Limit
from phrasemill_training.seq3.pair_scores import log_partition, position_offsets
from phrasemill_training.seq3.syntax import broken_needs

SIZE = 8


def path_scores(scores, words):
    paths = ([0, *kept, SIZE - 1] for kept in combinations(range(1, SIZE - 1), words))
    return [sum(scores[jump] for jump in pairwise(path)) for path in paths]


@pytest.fixture(params=range(5))
def scores(request):
    return np.random.default_rng(request.param).normal(size=(SIZE, SIZE)).astype(np.float32)


def test_the_partition_sums_every_path(scores):
    every = [score for words in range(SIZE - 1) for score in path_scores(scores, words)]
    total = log_partition(torch.from_numpy(scores)[None]).item()
    assert total == pytest.approx(np.logaddexp.reduce(every), abs=1e-4)


def test_both_searches_find_the_best_path_of_each_length(scores):
    scores[np.tril_indices(SIZE)] = -np.inf
    steps = SIZE - 2
    best = [max(path_scores(scores, words)) for words in range(1, steps + 1)]
    costs = np.where(np.isfinite(scores), np.arange(SIZE) < SIZE - 1, np.inf)
    for endings, _ in (
        _viterbi(scores, steps),
        _beam_search(scores, steps, [Limit("words", steps, costs)], SIZE),
    ):
        assert endings.max(1) == pytest.approx(best, abs=1e-4)


def test_a_gap_costs_what_the_words_outside_need_inside(scores):
    needs = torch.from_numpy(scores).abs()[None]
    broken = broken_needs(needs, position_offsets(needs))[0]
    for before, after in combinations(range(SIZE), 2):
        inside = torch.zeros(SIZE, dtype=torch.bool)
        inside[before + 1 : after] = True
        expected = needs[0][~inside][:, inside].sum().item()
        assert broken[before, after].item() == pytest.approx(expected, abs=1e-3)
