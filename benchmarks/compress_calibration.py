"""Fits the scale of confidence to what readers made of outputs on held-out marked texts.

    python -m benchmarks.compress_calibration DATA

It writes the outputs that lack a label to `runs/compress/unread.tsv`. When all are read, it stores
the fitted line in `appraisal.yaml`, and prints what each `min_confidence` gives on those texts.
"""

import argparse
import sys
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np

import phrasemill
from benchmarks.compress_appraisal import logistic_fit, store
from benchmarks.compress_data import split_spans
from benchmarks.compress_messages import LABELS, Output, count, make_blind, outputs_of, print_bands
from benchmarks.labels import Labels
from benchmarks.targets import Targets, print_table
from phrasemill_handlers.compress.appraising import Appraisal
from phrasemill_training.judge.spans import parse_marks

UNREAD = Path("runs/compress/unread.tsv")
# Every text is cut to the first, and to one of the others in turn.
BUDGETS: list[dict[str, Any]] = [
    {"ratio": 0.6},
    {"max_chars": 90},
    {"ratio": 0.8},
    {"max_chars": 45},
]
THRESHOLDS = (0, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8)
# Shorter texts can seldom lose 40% of their words.
FEWEST_WORDS = 14


def held_out_outputs(model: phrasemill.Model, texts: list[str]) -> list[Output]:
    outputs = []
    for text, other in zip(texts, cycle(BUDGETS[1:])):
        for budget in (BUDGETS[0], other):
            outputs += outputs_of(model, [text], **budget)
    return [one for one in dict.fromkeys(outputs) if 0 < one.confidence < 1]


def print_thresholds(labels: Labels, outputs: list[Output]) -> None:
    rows = []
    for least in THRESHOLDS:
        counts = count(labels, [one for one in outputs if one.text and one.confidence >= least])
        answered = counts.total()
        shares = answered / len(outputs), counts["good"] / answered, counts["untrue"] / answered
        rows.append([str(least), *(f"{share:.1%}" for share in shares)])
    print_table([f"Of {len(outputs)} at ratio 0.6", "Answered", "Good", "Untrue"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    texts = [parse_marks(line)[0] for line in split_spans(parser.parse_args().data)[1]]
    outputs, labels = held_out_outputs(phrasemill.load("news"), texts), Labels(UNREAD, LABELS)
    counts = [count(labels, [one]) for one in outputs]
    if unread := sum(each["unread"] for each in counts):
        make_blind(UNREAD)
        sys.exit(f"{unread} outputs in {UNREAD} need a label in {LABELS}")
    # The confidences are on the earlier scale, which is undone.
    appraisal, stated = Appraisal.load(), np.array([[one.confidence] for one in outputs])
    slope, intercept = appraisal.calibration
    logits = (np.log(stated / (1 - stated)) - intercept) / slope
    intercept, slope = logistic_fit(logits, np.array([each["good"] for each in counts]), 0).tolist()
    store(replace(appraisal, calibration=[slope, intercept]))
    model = phrasemill.load("news")
    print_bands(labels, held_out_outputs(model, texts), Targets())
    longer = [text for text in texts if len(text.split()) >= FEWEST_WORDS]
    print_thresholds(labels, outputs_of(model, longer, **BUDGETS[0]))


if __name__ == "__main__":
    main()
