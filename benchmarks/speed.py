"""Times single calls against a small language model, on one core and in one run.

Run as `python -m benchmarks.speed DATA`, with the `benchmark` extra, where DATA holds `e2e/`,
`laptops/` and `google/`. It fails if a target is missed.
"""

import argparse
import os
import random
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import phrasemill
from benchmarks.generate_catalogues import examples_in
from benchmarks.generate_training import trained
from benchmarks.peer import Peer
from benchmarks.targets import Targets, print_table
from phrasemill.evaluation.compressor import read_examples
from phrasemill_core.errors import PhrasemillError

INPUTS = 600
# The peer answers one input in this many, in turn with our calls, so that both meet the same noise.
PEER_EVERY = 15
MOST_TAIL = 4
LEAST_COMPRESS_RATIO = 8
SPEED_HEADER = ["Call", "Median", "p99", "Peer's median", "Times faster", "Target"]


class Call(NamedTuple):
    ours: Callable[[], Any]
    prompt: str


def milliseconds(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - started)


def generate_calls(
    model: phrasemill.Model, file: Path, pinned_by: phrasemill.Model | None = None
) -> list[Call]:
    rows = list(dict.fromkeys(example.records for example in examples_in(file)))
    return [
        Call(
            partial(
                model.generate,
                dict(row),
                template_id=pinned_by.generate(row).template_id if pinned_by else "",
            ),
            ", ".join(f"{name}[{value}]" for name, value in row),
        )
        for row in random.Random(0).sample(rows, INPUTS)
    ]


def compress_calls(file: Path) -> list[Call]:
    model = phrasemill.load("news", cache_size=0)
    sentences = [example.sentence for example in read_examples(file)][:INPUTS]
    replies = model.compress_batch(sentences, ratio=0.5)
    return [
        Call(partial(model.compress, sentence, ratio=0.5), f"summarize: {sentence}")
        for sentence, reply in zip(sentences, replies, strict=True)
        if not isinstance(reply, PhrasemillError)
    ]


def compare(calls: Sequence[Call], peer: Peer, least: int, targets: Targets) -> list[str]:
    texts = [call.ours().text for call in calls]
    ours: list[float] = []
    theirs = []
    for start in range(0, len(calls), PEER_EVERY):
        length = peer.length_of(texts[start])
        theirs.append(milliseconds(partial(peer.write, calls[start].prompt, length)))
        ours += (milliseconds(call.ours) for call in calls[start : start + PEER_EVERY])
    median, tail = np.percentile(ours, [50, 99])
    ratio = np.median(theirs) / median
    return [
        f"{median:.2f} ms",
        targets.judge(f"{tail:.2f} ms", bool(tail <= MOST_TAIL * median) or least >= 500),
        f"{np.median(theirs):.0f} ms",
        targets.judge(f"{ratio:,.0f}", bool(ratio >= least)),
        str(least),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=Path, default=Path("runs/generate"))
    arguments, targets = parser.parse_args(), Targets()
    data, runs = arguments.data, arguments.runs
    laptops = phrasemill.load(
        trained(data / "laptops/train.csv", runs / "laptops").bundle, cache_size=0
    )
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    peer, test = Peer(runs / "t5-small-int8"), data / "e2e/testset_w_refs.csv"
    uncached, cached = phrasemill.load("e2e", cache_size=0), phrasemill.load("e2e")
    cases = {
        "Generate, E2E": (generate_calls(uncached, test), 50),
        "Generate, laptops": (generate_calls(laptops, data / "laptops/test.csv"), 50),
        "Generate with a template, E2E": (generate_calls(uncached, test, cached), 50),
        "Compress at 0.5, Google": (compress_calls(data / "google/test.tsv"), LEAST_COMPRESS_RATIO),
        "Generate, E2E, cached": (generate_calls(cached, test), 500),
    }
    rows = [
        [title, *compare(calls, peer, least, targets)] for title, (calls, least) in cases.items()
    ]
    print_table(SPEED_HEADER, rows)
    targets.exit()


if __name__ == "__main__":
    main()
