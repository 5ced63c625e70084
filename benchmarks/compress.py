"""Measures Compress against its targets: read messages, scores, cost, and what SEQ3 adds.

Run as `python -m benchmarks.compress DATA`, with the `benchmark` extra. DATA holds `messages.tsv`,
`spans/`, `google/`, `gigaword/` and `duc2004/`. The first run trains the ablations into `--runs`.
It fails if a target is missed, or if an output has not been read.
"""

import argparse
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Literal

import phrasemill
from benchmarks.compress_ablation import score_ablations, trained_bundles
from benchmarks.compress_messages import read_messages, release_1_outputs
from benchmarks.memory import peak_megabytes
from benchmarks.peer import Peer
from benchmarks.servers import running_server
from benchmarks.speed import LEAST_COMPRESS_RATIO, SPEED_HEADER, compare, compress_calls
from benchmarks.targets import Targets, print_table
from phrasemill.api import Api
from phrasemill.evaluation.compressor import (
    baselines,
    compress_examples,
    read_examples,
    score_texts,
)

Mode = Literal["delete", "rewrite"]
# A test set, a ratio or the reference's length, a mode, and the least F1 or ROUGE-1.
Case = tuple[str, float | None, Mode, float]

BUNDLED: list[Case] = [
    ("google", None, "delete", 0.82),
    ("google", 0.4, "delete", 0),
    ("google", 0.4, "rewrite", 0),
    ("gigaword", 0.5, "delete", 26.5),
    ("duc2004", 0.5, "delete", 0),
]
UNSUPERVISED: list[Case] = [("gigaword", 0.5, "delete", 25.41), ("duc2004", 0.5, "delete", 22.49)]
PARTS = ("messages", "scores", "cost", "ablation")
SHORT, LONG, MOST_GROWTH = 30, 512, 60
MOST_WORKER_MEGABYTES = 300


def score(title: str, model: Api, cases: list[Case], data: Path, targets: Targets) -> None:
    rows = []
    for corpus, ratio, mode, least in cases:
        examples = read_examples(data / corpus / "test.tsv")
        texts = compress_examples(model, examples, ratio, mode)
        scored = [
            score_texts(each, examples) for each in (texts, *baselines(texts, examples).values())
        ]
        prefix, digits = ("token_f1", 3) if corpus == "google" else ("rouge", 2)
        figures = [[v for name, v in each.items() if name.startswith(prefix)] for each in scored]
        ours, *others = (" / ".join(f"{value:.{digits}f}" for value in each) for each in figures)
        rows.append(
            [
                f"{corpus}, {ratio or 'reference length'}, {mode}",
                targets.judge(ours, figures[0][0] >= least),
                *others,
                f"{scored[0]['mean_words']:.1f}",
                f"{texts.count('') / len(texts):.1%}",
            ]
        )
    print_table([title, "Ours", "Truncation", "Content words", "Words", "Refused"], rows)


def compare_refusals(model: Api, data: Path, runs: Path, targets: Targets) -> None:
    sentences = [example.sentence for example in read_examples(data / "google/test.tsv")]
    before = sum(not one.text for one in release_1_outputs(sentences, {"ratio": 0.4}, runs))
    now = sum(isinstance(one, Exception) for one in model.compress_batch(sentences, ratio=0.4))
    print(
        f"Refused of Google at 0.4: {targets.judge(str(now), now <= before)}, and {before} before\n"
    )


def measure_cost(data: Path, runs: Path, targets: Targets) -> None:
    calls = compress_calls(data / "google/test.tsv")
    speed = compare(calls, Peer(runs / "t5-small-int8"), LEAST_COMPRESS_RATIO, targets)
    print_table(SPEED_HEADER, [["Compress at 0.5, Google", *speed]])

    examples = read_examples(data / "google/test.tsv")
    words = [word for example in examples for word in example.sentence.split()]
    short, long = (
        [" ".join(islice(cycle(words), at, at + length)) for at in range(0, 10_000, 500)]
        for length in (SHORT, LONG)
    )
    model, cells = phrasemill.load("news"), []
    for mode in ("delete", "rewrite"):
        ratios = [
            _seconds(model, longer, mode) / _seconds(model, shorter, mode)
            for shorter, longer in zip(short, long, strict=True)
        ]
        cells.append(targets.judge(f"{median(ratios):.0f}x", median(ratios) <= MOST_GROWTH))
    with running_server("--workers", 1) as server, server.client() as client:
        client.compress_batch(short + long, ratio=0.5, max_chars=2_000, num_alternatives=16)
        peak = max(map(peak_megabytes, server.workers()))
    cells.append(targets.judge(f"{peak:.0f} MB", peak <= MOST_WORKER_MEGABYTES))
    growth = f"{LONG} words against {SHORT}"
    print_table([f"{growth}, delete", f"{growth}, rewrite", "A worker's peak"], [cells])


def _seconds(model: Api, text: str, mode: Mode) -> float:
    started = time.process_time()
    model.compress_batch([text], ratio=0.5, mode=mode)
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=Path, default=Path("runs/compress"))
    parser.add_argument("--only", choices=PARTS, action="append", help="default: every part")
    arguments = parser.parse_args()
    data, runs, parts = arguments.data, arguments.runs, arguments.only or PARTS
    targets, news = Targets(), phrasemill.load("news")
    if "messages" in parts:
        with running_server("--workers", 1) as server, server.client() as client:
            read_messages(client, data, runs, targets)
    if "scores" in parts:
        score("Bundled", news, BUNDLED, data, targets)
        compare_refusals(news, data, runs, targets)
    if "cost" in parts:
        measure_cost(data, runs, targets)
    if "ablation" in parts:
        bundles = trained_bundles(data, runs)
        score_ablations(bundles, data)
        score("Unsupervised", phrasemill.load(bundles["unsupervised"]), UNSUPERVISED, data, targets)
    targets.exit()


if __name__ == "__main__":
    main()
