"""Counts what a reader made of Compress's outputs on real messages, beside release 1's."""

import json
import os
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from benchmarks.labels import Labels
from benchmarks.targets import Targets, print_table
from phrasemill.api import Api
from phrasemill.cli.compress import RECOMMENDED_CONFIDENCE

LABELS = Path(__file__).with_name("compress_labels.tsv")
RELEASE_1 = "1fbe95c"
VERDICTS = ("good", "untrue", "broken", "point lost")
BUDGETS: dict[str, dict[str, Any]] = {
    "ratio 0.6": {"ratio": 0.6},
    **{f"{most} characters": {"max_chars": most} for most in (40, 90, 160)},
}
BANDS = (0, 0.3, 0.5, 0.7, 0.9, 1)
FEWEST_IN_A_BAND = 30
_ANSWER = """
import json, sys, phrasemill
messages, budget = json.load(sys.stdin)
replies = phrasemill.load("news").compress_batch(messages, **budget)
json.dump([getattr(reply, "text", "") for reply in replies], sys.stdout)
"""


class Output(NamedTuple):
    message: str
    # Empty for a refusal.
    text: str
    confidence: float


def outputs_of(model: Api, messages: list[str], **options: Any) -> list[Output]:
    return [
        Output(message, getattr(reply, "text", ""), getattr(reply, "confidence", 0))
        for message, reply in zip(messages, model.compress_batch(messages, **options), strict=True)
    ]


def release_1(runs: Path) -> Path:
    """That release's own code and models, taken from git."""
    tree = (runs / "release-1").absolute()
    if not tree.is_dir():
        archive = subprocess.check_output(["git", "archive", RELEASE_1])
        tree.mkdir(parents=True)
        subprocess.run(["tar", "-x"], input=archive, cwd=tree, check=True)
    return tree


def release_1_outputs(messages: list[str], budget: dict[str, Any], runs: Path) -> list[Output]:
    tree = release_1(runs)
    paths = os.pathsep.join(str(tree / part) for part in ("core", "handlers", "export"))
    printed = subprocess.check_output(
        [sys.executable, "-c", _ANSWER],
        input=json.dumps([messages, budget]).encode(),
        cwd=tree,
        env={**os.environ, "PYTHONPATH": paths},
    )
    return [Output(*pair, 0) for pair in zip(messages, json.loads(printed), strict=True)]


def count(labels: Labels, outputs: list[Output]) -> Counter[str]:
    return labels.count([one.message for one in outputs], [one.text for one in outputs])


def make_blind(unread: Path) -> None:
    """In the order of their digests, the outputs say nothing of what wrote them."""
    lines = sorted(set(unread.read_text("utf-8").splitlines(keepends=True)))
    unread.write_text("".join(lines), "utf-8")


def read_messages(model: Api, data: Path, runs: Path, targets: Targets) -> None:
    lines = (data / "messages.tsv").read_text("utf-8").splitlines()
    labels, rows, shortened = Labels(runs / "unread.tsv", LABELS), [], []
    for name, budget in BUDGETS.items():
        messages = [line.split("\t")[2] for line in lines]
        messages = [one for one in messages if len(one) > budget.get("max_chars", 0)]
        ours = outputs_of(model, messages, **budget)
        sure = outputs_of(model, messages, **budget, min_confidence=RECOMMENDED_CONFIDENCE)
        before = count(labels, release_1_outputs(messages, budget, runs))
        shortened += [one for one in ours if one.text]
        is_judged = "ratio" in budget
        rows += [
            [name, "Release 1", *_cells(before, targets)],
            [
                name,
                "No `min_confidence`",
                *_cells(count(labels, ours), targets, before["refused"], good=0.8 * is_judged),
            ],
            [
                name,
                f"At {RECOMMENDED_CONFIDENCE}",
                *_cells(count(labels, sure), targets, is_sure=is_judged),
            ],
        ]
    header = ["Inputs", "Answered", *map(str.capitalize, VERDICTS), "Good, of those answered"]
    print_table(["Budget", "Model-labelled", *header], rows)
    print_bands(labels, shortened, targets)
    make_blind(runs / "unread.tsv")
    unread = len((runs / "unread.tsv").read_text("utf-8").splitlines())
    print(f"Unread: {targets.judge(str(unread), not unread)}, in {runs / 'unread.tsv'}\n")


def _cells(
    counts: Counter[str],
    targets: Targets,
    most_refused: float = float("inf"),
    good: float = 0,
    is_sure: bool = False,
) -> list[str]:
    inputs = counts.total()
    answered = inputs - counts["refused"]
    share = counts["good"] / max(1, answered)
    answers_enough = counts["refused"] <= most_refused and answered >= 0.7 * is_sure * inputs
    return [
        str(inputs),
        targets.judge(f"{answered} ({answered / inputs:.0%})", answers_enough),
        targets.judge(
            f"{counts['good']} ({counts['good'] / inputs:.0%})", counts["good"] >= good * inputs
        ),
        targets.judge(str(counts["untrue"]), not is_sure or counts["untrue"] <= 0.03 * answered),
        str(counts["broken"]),
        str(counts["point lost"]),
        targets.judge(f"{share:.0%}", share >= 0.9 * is_sure),
    ]


def print_bands(labels: Labels, outputs: list[Output], targets: Targets) -> None:
    """Each distinct output counts once."""
    rows = []
    for least, most in pairwise(BANDS):
        if band := [one for one in dict.fromkeys(outputs) if least <= one.confidence < most]:
            counts, stated = count(labels, band), fmean(one.confidence for one in band)
            share = counts["good"] / len(band)
            is_met = len(band) < FEWEST_IN_A_BAND or abs(share - stated) <= 0.1
            cells = [str(len(band)), f"{stated:.2f}", targets.judge(f"{share:.2f}", is_met)]
            rows.append([f"{least} to {most}", *cells, *(str(counts[v]) for v in VERDICTS[1:])])
    header = ["Outputs", "Mean confidence", "Good", *map(str.capitalize, VERDICTS[1:])]
    print_table(["Confidence", *header], rows)
