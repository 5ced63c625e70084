"""Trains a generator by the same commands as a user would, and notes what that cost."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.commands import PHRASEMILL, run_phrasemill


class Trained(NamedTuple):
    bundle: Path
    seconds: float
    megabytes: float


def trained(examples: Path, bundle: Path, *options: str) -> Trained:
    """A bundle that is already there is used again, with the costs of the run that made it."""
    costs, checkpoint = bundle.with_suffix(".costs.json"), bundle.with_suffix(".checkpoint")
    if not costs.exists():
        bundle.parent.mkdir(parents=True, exist_ok=True)
        command = [*PHRASEMILL, "train", "generator", str(examples), "--out", str(checkpoint)]
        started = time.monotonic()
        with bundle.with_suffix(".report.txt").open("w") as report:
            training = subprocess.Popen([*command, *options], stdout=report)
            _, status, usage = os.wait4(training.pid, 0)
        if status:
            sys.exit(f"training on {examples} failed")
        seconds = time.monotonic() - started
        run_phrasemill("export", checkpoint, "--out", bundle)
        costs.write_text(json.dumps([seconds, usage.ru_maxrss * 1024 / 1e6]))
    return Trained(bundle, *json.loads(costs.read_text()))
