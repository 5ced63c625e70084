"""Fits a judge's confidence to what a reader made of its outputs on held-out marked texts.

    python -m benchmarks.compress_calibration DATA MODEL

It writes the outputs that lack a label to `runs/compress/unread.tsv`. When all are read, it stores
the fitted line in the model's `judge.json`.
"""

import argparse
import math
import shutil
import sys
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np

import phrasemill
from benchmarks.compress_data import split_spans
from benchmarks.compress_messages import LABELS, Output, count, make_blind, outputs_of, print_bands
from benchmarks.labels import Labels
from benchmarks.targets import Targets
from phrasemill_core.compression.judge_settings import JudgeSettings
from phrasemill_core.model_folder import read_manifest, writing_model
from phrasemill_training.judge.spans import parse_marks

UNREAD = Path("runs/compress/unread.tsv")
# Every text is cut to the first, and to one of the others in turn.
BUDGETS: list[dict[str, Any]] = [
    {"ratio": 0.6},
    {"max_chars": 90},
    {"ratio": 0.8},
    {"max_chars": 45},
]


def held_out_outputs(model: phrasemill.Model, data: Path) -> list[Output]:
    outputs = []
    for line, other in zip(split_spans(data)[1], cycle(BUDGETS[1:])):
        for budget in (BUDGETS[0], other):
            outputs += outputs_of(model, [parse_marks(line)[0]], **budget)
    return [one for one in dict.fromkeys(outputs) if 0 < one.confidence < 1]


def fitted_line(logits: list[float], is_good: list[int]) -> tuple[float, float]:
    """Logistic regression, by Newton's method."""
    inputs, line = np.column_stack([logits, np.ones(len(logits))]), np.zeros(2)
    for _ in range(20):
        chances = 1 / (1 + np.exp(-inputs @ line))
        curvature = (inputs.T * chances * (1 - chances)) @ inputs
        line += np.linalg.solve(curvature, inputs.T @ (np.array(is_good) - chances))
    return float(line[0]), float(line[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("model", type=Path)
    arguments = parser.parse_args()
    outputs = held_out_outputs(phrasemill.load(arguments.model), arguments.data)
    labels = Labels(UNREAD, LABELS)
    counts = [count(labels, [one]) for one in outputs]
    if unread := sum(each["unread"] for each in counts):
        make_blind(UNREAD)
        sys.exit(f"{unread} outputs in {UNREAD} need a label in {LABELS}")
    print_bands(labels, outputs, Targets())
    logits = [math.log(one.confidence / (1 - one.confidence)) for one in outputs]
    slope, intercept = fitted_line(logits, [each["good"] for each in counts])
    # The confidences had the earlier line applied already.
    settings, manifest = JudgeSettings.load(arguments.model), read_manifest(arguments.model)
    old_slope, old_intercept = settings.calibration
    line = round(slope * old_slope, 3), round(slope * old_intercept + intercept, 3)
    with writing_model(arguments.model, manifest) as staging:
        for name in manifest.checksums:
            shutil.copyfile(arguments.model / name, staging / name)
        replace(settings, calibration=line).save(staging)
    print(f"Stored the slope and intercept {line}")


if __name__ == "__main__":
    main()
