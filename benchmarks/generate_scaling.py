"""What training costs beside release 1's, and with ten times the rows."""

import os
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from benchmarks.checkouts import release_1
from benchmarks.commands import PHRASEMILL
from benchmarks.generate_catalogues import sampled
from benchmarks.targets import Targets, print_table

ROWS, MOST_GROWTH = 1_000, 12


def _cpu_seconds(examples: Path, environment: Mapping[str, str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        before = os.times()
        subprocess.run(
            [*PHRASEMILL, "train", "generator", examples.resolve(), "--out", f"{folder}/model"],
            env={**environment, "OMP_NUM_THREADS": "1"},
            check=True,
            capture_output=True,
        )
        return sum(os.times()[2:4]) - sum(before[2:4])


def score_training(data: Path, runs: Path, targets: Targets) -> None:
    few, many = (
        sampled(data / "e2e/trainset.csv", count, runs / f"e2e-{count}.csv")
        for count in (ROWS, 10 * ROWS)
    )
    with release_1() as environment:
        earlier = _cpu_seconds(few, environment)
    now, longer = (_cpu_seconds(each, os.environ) for each in (few, many))
    row = [
        f"{earlier:.0f} s",
        targets.judge(f"{now:.0f} s", now <= earlier),
        targets.judge(
            f"{longer:.0f} s, {longer / now:.1f} times as long", longer <= MOST_GROWTH * now
        ),
    ]
    print_table(
        [f"Release 1, {ROWS:,} rows of E2E", f"{ROWS:,} rows", f"{10 * ROWS:,} rows"], [row]
    )
