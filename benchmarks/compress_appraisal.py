"""Fits the appraisal to verdicts on the search's candidates, and stores it in `appraisal.yaml`.

    python -m benchmarks.compress_appraisal DATA

A verdict names its message by a digest and its text by the tokens that were cut, so it outlives a
change to the search. Run `benchmarks.compress_calibration` afterwards.
"""

import argparse
from collections import defaultdict
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import yaml

from benchmarks.compress_data import unseen_messages
from benchmarks.labels import digest_of
from phrasemill_core.bundled import bundled_compressor
from phrasemill_core.compression.tokens import Kind, split_message
from phrasemill_core.model_folder import read_manifest
from phrasemill_handlers.compress.appraising import WEIGHTS_FILE, Appraisal, Floats, evidence
from phrasemill_handlers.compress.judging import Judge, Scores
from phrasemill_handlers.compress.search import Mask, Paths
from phrasemill_handlers.compress.seq3 import Seq3

# A message's digest, its cuts as in "0-3 7-8", how many articles also went, and the label.
VERDICTS = Path(__file__).with_name("compress_verdicts.tsv")
RIDGE = 30.0
HEADER = "# Written by benchmarks.compress_appraisal and benchmarks.compress_calibration.\n"


def logistic_fit(inputs: Floats, is_true: Mask, ridge: float = RIDGE) -> Floats:
    """The constant and then each column's weight, by Newton's method."""
    mean, spread = inputs.mean(0), inputs.std(0)
    scaled = np.column_stack([np.ones(len(inputs)), (inputs - mean) / spread])
    pull, weights = np.diag([0.0] + [ridge] * len(mean)), np.zeros(1 + len(mean))
    for _ in range(20):
        chances = 1 / (1 + np.exp(-scaled @ weights))
        curvature = (scaled.T * chances * (1 - chances)) @ scaled + pull
        weights += np.linalg.solve(curvature, scaled.T @ (is_true - chances) - pull @ weights)
    slopes = weights[1:] / spread
    return np.append(weights[0] - slopes @ mean, slopes).round(3)


def fitted_weights(columns: dict[str, Floats], labels: list[str]) -> dict[str, list[float]]:
    inputs = np.column_stack(list(columns.values()))
    is_sound, is_good = np.isin(labels, ["good", "point lost"]), np.isin(labels, ["good"])
    both = (
        logistic_fit(inputs, is_sound),
        logistic_fit(inputs[is_sound], is_good[is_sound]),
    )
    return dict(zip(["constant", *columns], np.column_stack(both).tolist(), strict=True))


def store(appraisal: Appraisal) -> None:
    text = yaml.safe_dump(asdict(appraisal), default_flow_style=None, sort_keys=False)
    WEIGHTS_FILE.write_text(HEADER + text, "utf-8")


def paths_of(cut_lists: list[str], jumps: Scores) -> Paths:
    kept, owners, chances = np.ones((len(cut_lists), len(jumps) - 1), bool), [], []
    for path, cuts in enumerate(cut_lists):
        for cut in cuts.split():
            start, end = map(int, cut.split("-"))
            kept[path, start:end] = False
            owners.append(path)
            chances.append(jumps[start, end])
    return Paths(kept, np.array(owners, np.int64), np.array(chances, np.float32))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    messages = {digest_of(one, ""): one for one in unseen_messages(parser.parse_args().data)}
    verdicts = defaultdict(list)
    for line in VERDICTS.read_text("utf-8").splitlines():
        digest, *verdict = line.split("\t")
        verdicts[messages[digest]].append(verdict)
    model = bundled_compressor()
    judge, seq3 = Judge(model, "onnx", "cpu"), Seq3(model, read_manifest(model), "onnx", "cpu")
    found, labels = [], list[str]()
    for message, rows in verdicts.items():
        tokens, (cuts, _, given) = split_message(message).tokens, zip(*rows, strict=True)
        jumps, ranks = judge.read(tokens)
        is_word = np.array([token.kind != Kind.MARK for token in tokens])
        found.append(
            evidence(paths_of(list(cuts), jumps), ranks, seq3.encode(tokens).stays, is_word)
        )
        labels += given
    columns = {name: np.concatenate([facts[name] for facts in found]) for name in found[0]}
    store(replace(Appraisal.load(), weights=fitted_weights(columns, labels)))
    print(f"Fitted to {len(labels):,} verdicts on {len(verdicts):,} messages")


if __name__ == "__main__":
    main()
