"""Measures Compress against its targets: scores, grammar and truth, and growth with length.

Run as `python -m benchmarks.compress DATA`, where DATA holds `google/`, `gigaword/` and `duc2004/`.
The first run trains the unsupervised models into `--runs`. It fails if a target is missed.
"""

import argparse
import time
import tracemalloc
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Literal

import phrasemill
from benchmarks.compress_unsupervised import ABLATIONS, FULL, trained_bundle
from benchmarks.labels import Labels
from benchmarks.targets import Targets, print_table
from phrasemill.api import Api
from phrasemill.evaluation.compressor import (
    Example,
    baselines,
    compress_examples,
    read_examples,
    score_texts,
)
from tests.servers import running_server

NOTICES = Path(__file__).with_name("compress_notices.txt")
LABELS = Path(__file__).with_name("compress_labels.tsv")
READ = 50
MODES: tuple[Literal["delete", "rewrite"], ...] = ("delete", "rewrite")
# The paper's ROUGE-1 and ROUGE-2.
PAPER = {"gigaword": (25.39, 8.21), "duc2004": (22.13, 6.18)}
SHORT, LONG = 30, 300


def rouge(scores: dict[str, float]) -> list[float]:
    return [value for name, value in scores.items() if name.startswith("rouge")]


def joined(values: list[float]) -> str:
    return " / ".join(f"{value:.2f}" for value in values)


def score_bundled(client: Api, data: Path, targets: Targets) -> None:
    rows = []
    for corpus, ratio, mode, least in (
        ("google", None, MODES[0], 0.85),
        ("google", 0.4, MODES[0], 0.72),
        ("google", 0.4, MODES[1], 0),
        ("gigaword", 0.5, MODES[0], 26.5),
        ("gigaword", 0.5, MODES[1], 0),
        ("duc2004", 0.5, MODES[0], 0),
    ):
        examples = read_examples(data / corpus / "test.tsv")
        texts = compress_examples(client, examples, ratio, mode)
        scores, *cuts = (
            score_texts(each, examples) for each in (texts, *baselines(texts, examples).values())
        )
        if corpus == "google":
            figure = scores["token_f1"]
            ours, *others = (f"F1 {each['token_f1']:.3f}" for each in (scores, *cuts))
        else:
            figure = rouge(scores)[0]
            ours, *others = (joined(rouge(each)) for each in (scores, *cuts))
        refused = texts.count("") / len(texts)
        rows.append(
            [
                f"{corpus}, {ratio or 'reference length'}, {mode}",
                targets.judge(ours, figure >= least),
                *others,
                f"{scores['mean_words']:.1f}",
                targets.judge(f"{refused:.1%}", ratio != 0.4 or refused <= 0.02),
            ]
        )
    print_table(["Supervised", "news", "Truncation", "Content words", "Words", "Refused"], rows)


def judge_bundled(client: Api, data: Path, labels: Labels, targets: Targets) -> None:
    news = [example.sentence for example in read_examples(data / "google/test.tsv")[-READ:]]
    notices = NOTICES.read_text("utf-8").splitlines()
    rows = []
    for name, sentences, replies in (
        ("News, ratio 0.5", news, client.compress_batch(news, ratio=0.5)),
        ("Notices, 40 characters", notices, client.compress_batch(notices, max_chars=40)),
        ("Notices, 90 characters", notices, client.compress_batch(notices, max_chars=90)),
    ):
        counts = labels.count(sentences, [getattr(reply, "text", "") for reply in replies])
        outputs = counts.total() - counts["refused"]
        rows.append(
            [
                name,
                str(outputs),
                str(counts["refused"]),
                targets.judge(
                    str(counts["ungrammatical"]), counts["ungrammatical"] <= outputs / 20
                ),
                targets.judge(str(counts["untrue"]), not counts["untrue"]),
                targets.judge(str(counts["unread"]), not counts["unread"]),
            ]
        )
    print_table(["Model-labelled", "Outputs", "Refused", "Ungrammatical", "Untrue", "Unread"], rows)


def score_unsupervised(data: Path, runs: Path, labels: Labels, targets: Targets) -> None:
    model = phrasemill.load(trained_bundle(FULL, data, runs))
    rows, modes_ahead = [], set(MODES)
    for corpus, paper in PAPER.items():
        examples = read_examples(data / corpus / "test.tsv")
        for mode in MODES:
            texts = compress_examples(model, examples, 0.5, mode)
            scores = score_texts(texts, examples)
            if any(ours <= theirs for ours, theirs in zip(rouge(scores), paper, strict=False)):
                modes_ahead.discard(mode)
            cuts = [score_texts(cut, examples) for cut in baselines(texts, examples).values()]
            grammar = _grammatical(labels, examples, texts, targets) if corpus == "gigaword" else ""
            figures = [joined(rouge(each)) for each in (scores, *cuts)]
            words = f"{scores['mean_words']:.1f}"
            rows.append([f"{corpus}, 0.5, {mode}", *figures, joined([*paper]), words, grammar])
    header = ["Ours", "Truncation", "Content words", "The paper", "Words", "Grammatical"]
    print_table(["Unsupervised", *header], rows)
    ahead = targets.judge(" and ".join(sorted(modes_ahead)) or "none", bool(modes_ahead))
    print(f"Modes ahead of the paper on both sets: {ahead}\n")


def _grammatical(
    labels: Labels, examples: list[Example], texts: list[str], targets: Targets
) -> str:
    counts = labels.count([example.sentence for example in examples[:READ]], texts[:READ])
    if counts["unread"]:
        return targets.judge(f"{counts['unread']} unread", False)
    return f"{counts['fine']} of {READ}"


def score_ablations(data: Path, runs: Path) -> None:
    examples = read_examples(data / "gigaword/test.tsv")
    rows = []
    for name, run in ABLATIONS.items():
        model = phrasemill.load(trained_bundle(run, data, runs))
        scores = score_texts(compress_examples(model, examples, 0.5, "rewrite"), examples)
        rows.append([name, joined(rouge(scores)), f"{scores['mean_words']:.1f}"])
    print_table(["Unsupervised ablations", "gigaword, 0.5, rewrite", "Words"], rows)


def measure_growth(targets: Targets) -> None:
    """The search scores every pair of words, so ten times the words may cost a hundred times."""
    model = phrasemill.load("news", cache_size=0)
    words = NOTICES.read_text("utf-8").split()
    rows = []
    for mode in MODES:
        seconds, peaks = [], []
        for length in (SHORT, LONG):
            texts = [" ".join(islice(cycle(words), at, at + length)) for at in range(0, 900, 60)]
            times = []
            for text in texts:
                started = time.process_time()
                model.compress_batch([text], ratio=0.5, mode=mode)
                times.append(time.process_time() - started)
            seconds.append(median(times))
            tracemalloc.start()
            model.compress_batch(texts[:1], ratio=0.5, mode=mode)
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
        growths = (long / short for short, long in (seconds, peaks))
        cells = [targets.judge(f"{each:.0f}x", each <= (LONG / SHORT) ** 2) for each in growths]
        rows.append([mode, *cells, f"{peaks[1] / 2**20:.1f} MB"])
    header = [f"{LONG} words against {SHORT}", "CPU time", "The search's memory", "Its peak"]
    print_table(header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=Path, default=Path("runs/compress"))
    parser.add_argument("--bundled-only", action="store_true", help="train nothing")
    arguments = parser.parse_args()
    data, runs = arguments.data, arguments.runs
    targets, labels = Targets(), Labels(runs / "unread.tsv", LABELS)
    with running_server("--workers", 1) as server, server.client() as client:
        score_bundled(client, data, targets)
        judge_bundled(client, data, labels, targets)
    measure_growth(targets)
    if not arguments.bundled_only:
        score_unsupervised(data, runs, labels, targets)
        score_ablations(data, runs)
    targets.exit()


if __name__ == "__main__":
    main()
