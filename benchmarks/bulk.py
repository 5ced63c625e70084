"""Shows that `generate --input` streams: ten times the rows, the same memory, ten times the time.

Run as `python -m benchmarks.bulk`. It fails if either ratio is over its limit.
"""

import csv
import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import phrasemill
from benchmarks.targets import Targets, print_table

SMALL, LARGE = 10_000, 100_000
GENERATE = ("-m", "phrasemill", "generate")
MOST_TIME_RATIO = 11
MOST_MEMORY_RATIO = 1.1


class Cost(NamedTuple):
    cpu_seconds: float
    peak_megabytes: float


def write_catalogue(path: Path, rows: int) -> None:
    """Every row has its own name, and a random choice of the bundled model's other types."""
    (model,) = phrasemill.load("e2e").list_models().models
    values = {kind.name: kind.closed_values or kind.example_values for kind in model.record_types}
    chance = random.Random(0)
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, list(values))
        table.writeheader()
        for number in range(rows):
            row = {name: chance.choice(known) for name, known in values.items()}
            filled = {name: value for name, value in row.items() if chance.random() < 0.7}
            table.writerow(filled | {"name": f"Venue {number}", "food": row["food"]})


def measure(*arguments: str | Path, env: dict[str, str] | None = None) -> Cost:
    """What Python takes to run with these arguments."""
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL, env=env)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{arguments} ended with status {process.returncode}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        catalogues = {rows: Path(scratch, f"{rows}.csv") for rows in (SMALL, LARGE)}
        # A child's peak memory starts at its parent's, so this process must not load the model.
        with ProcessPoolExecutor(1) as writer:
            list(writer.map(write_catalogue, catalogues.values(), catalogues))
        output = Path(scratch, "described.csv")
        small, large = (
            measure(*GENERATE, "--input", path, "--output", output) for path in catalogues.values()
        )
    time, memory = (more / less for more, less in zip(large, small, strict=True))
    targets = Targets()
    row = [f"{seconds:.1f} s, {peak:.0f} MB" for seconds, peak in (small, large)]
    row.append(targets.judge(f"{time:.1f}x", time <= MOST_TIME_RATIO))
    row.append(targets.judge(f"{memory:.2f}x", memory <= MOST_MEMORY_RATIO))
    print_table([f"{SMALL:,} rows", f"{LARGE:,} rows", "CPU time", "Peak memory"], [row])
    targets.exit()


if __name__ == "__main__":
    main()
