"""What the network adds: the bundled model on E2E's development set, with and without training."""

import shutil
from pathlib import Path

import torch
from safetensors.torch import save_file

from benchmarks.generate_catalogues import examples_in, texts_for
from benchmarks.targets import Targets, print_table
from phrasemill.evaluation.generator import references_by_input
from phrasemill.evaluation.text_scores import bleu
from phrasemill.store import find_model
from phrasemill_core.model_folder import WEIGHTS, read_manifest, writing_model
from phrasemill_export.bundle import export_bundle
from phrasemill_training.generator.hsmm.network import Hsmm

LEAST_LOSS = 3.0
SEEDS = 3


def with_fresh_weights(bundle: Path, out: Path, seed: int = 0) -> Path:
    """The same sentences and search, with a network as it is before training."""
    torch.manual_seed(seed)
    manifest, fresh = read_manifest(bundle), Hsmm(Hsmm.load(bundle).settings)
    shutil.rmtree(out, ignore_errors=True)
    with writing_model(out, manifest) as staging:
        for name in manifest.checksums:
            shutil.copyfile(bundle / name, staging / name)
        save_file(fresh.state_dict(), staging / WEIGHTS)
    export_bundle(out, out)
    return out


def score_ablation(data: Path, runs: Path, targets: Targets) -> None:
    inputs, bundle = references_by_input(examples_in(data / "e2e/devset.csv")), find_model("e2e")

    def score(model: Path) -> float:
        return bleu(texts_for(model, inputs), list(inputs.values()))

    trained = score(bundle)
    fresh = [score(with_fresh_weights(bundle, runs / "fresh", seed)) for seed in range(SEEDS)]
    cell = targets.judge(
        ", ".join(f"{each:.1f}" for each in fresh), trained - max(fresh) >= LEAST_LOSS
    )
    print_table(
        ["E2E development set", "Trained", f"Re-initialised, {SEEDS} seeds"],
        [["BLEU", f"{trained:.1f}", cell]],
    )
