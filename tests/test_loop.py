"""The training loop that every model shares, on a single linear layer."""

import numpy as np
import pytest
import torch

from phrasemill_core.model_folder import Manifest, read_manifest
from phrasemill_training import distributed, loop
from phrasemill_training.checkpoint import Checkpoint


def fit(out, fingerprint, seed=0):
    torch.manual_seed(seed)
    model, inputs = torch.nn.Linear(3, 1), torch.randn(8, 3)

    def loss(batch):
        return model(inputs[batch]).square().sum()

    every = np.arange(8)
    stage = loop.Stage("line", 3, 0.1, lambda _: [every], loss, lambda: float(loss(every)))
    checkpoint = Checkpoint(out, Manifest("compressor"), fingerprint, lambda _: None)
    loop.fit(model, [stage], checkpoint, seed)
    return read_manifest(out).version


def test_a_run_replaces_its_own_states_and_keeps_another_runs_model(tmp_path):
    fit(tmp_path / "run", "first/0")
    finished = fit(tmp_path / "run", "first/1", seed=1)
    assert [path.name for path in tmp_path.iterdir()] == ["run"]
    assert fit(tmp_path / "run", "second", seed=2) != finished
    (kept,) = tmp_path.glob(".*")
    assert read_manifest(kept).version == finished


@pytest.mark.parametrize(
    ("weights_a_thread", "environment", "expected"),
    [
        (loop.WEIGHTS_A_THREAD, {}, [1]),
        (2, {}, [2]),
        (1, {}, [3]),
        (1, {"LOCAL_WORLD_SIZE": "2"}, [1]),
        (1, {"OMP_NUM_THREADS": "8"}, []),
    ],
)
def test_threads_suit_the_model_and_the_quota(
    tmp_path, monkeypatch, weights_a_thread, environment, expected
):
    chosen = []
    monkeypatch.delenv("OMP_NUM_THREADS")
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(loop, "WEIGHTS_A_THREAD", weights_a_thread)
    monkeypatch.setattr(distributed, "usable_cores", lambda: 3)
    monkeypatch.setattr(torch, "set_num_threads", chosen.append)
    fit(tmp_path / "run", "run")
    assert chosen == expected
