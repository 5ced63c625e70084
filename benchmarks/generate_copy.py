"""Real copy that says few columns and much else: is what is learned true, and better than init?"""

import csv
import random
from collections.abc import Sequence
from pathlib import Path

import phrasemill
from benchmarks.commands import run_phrasemill
from benchmarks.generate_catalogues import examples_in, texts_for
from benchmarks.generate_training import trained
from benchmarks.labels import Labels, digest_of
from benchmarks.targets import Targets, print_table
from phrasemill.evaluation.generator import Inputs

READ, SPLIT_SEED = 30, 4
LEAST_FIT, LEAST_LEARNED = 0.8, 0.5
OTHERS = Path(__file__).with_name("other_copy")
LABELS = Path(__file__).with_name("generate_labels.tsv")


def sources(inputs: Inputs) -> list[str]:
    return ["; ".join(f"{name}={value}" for name, value in row) for row in inputs]


def _inputs(file: Path) -> Inputs:
    return {example.records: [] for example in examples_in(file) if example.records}


def _split(table: Path, runs: Path) -> tuple[Path, Path]:
    with table.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    random.Random(SPLIT_SEED).shuffle(rows)
    files = runs / f"{table.stem}_train.csv", runs / f"{table.stem}_test.csv"
    for path, some in zip(files, (rows[READ:], rows[:READ]), strict=True):
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(
                [[each.replace("summary", "text") for each in header], *some]
            )
    return files


def score_truth(data: Path, runs: Path, targets: Targets) -> None:
    labels, rows = Labels(runs / "unread-truth.tsv", LABELS), []
    tables = {
        name: (data / f"copy/{name}_train.csv", data / f"copy/{name}_test.csv")
        for name in ("flights", "magento")
    }
    whole = (data / "copy/elements.csv", *sorted(OTHERS.iterdir()))
    tables |= {table.stem: _split(table, runs) for table in whole}
    for name, (train, test) in tables.items():
        inputs = _inputs(test)
        counts = labels.count(
            sources(inputs), texts_for(trained(train, runs / name).bundle, inputs)
        )
        unjudged = counts["unread"] + counts["refused"]
        rows.append(
            [
                name,
                str(len(inputs)),
                targets.judge(str(counts["fine"]), counts["fine"] >= LEAST_FIT * len(inputs)),
                targets.judge(str(counts["untrue"]), not counts["untrue"]),
                targets.judge(str(unjudged), not unjudged),
            ]
        )
    print_table(["Model-labelled", "Texts", "Fit to publish", "Wrong fact", "Not read"], rows)


def _learned_share(bundle: Path, inputs: Inputs) -> float:
    """Of the sentences spoken. A fallback is one that no example supports."""
    model = phrasemill.load(bundle)
    ids = (model.generate(row).template_id for row in inputs)
    spoken = [
        each
        for one in ids
        for each in model.list_templates(template_id=one, statuses="used").templates
    ]
    return sum(sentence.count > 0 for sentence in spoken) / len(spoken)


def _drafted(table: Path, bundle: Path) -> Path:
    run_phrasemill("init", table, "--out", bundle, "--currency", "USD", "--force")
    return bundle


def _preferences(
    labels: Labels, rows: Sequence[str], ours: Sequence[str], theirs: Sequence[str]
) -> list[int]:
    """How often a reader picks ours, theirs or neither, or has not read. A digest orders them."""
    counts = [0, 0, 0, 0]
    for row, pair in zip(rows, zip(ours, theirs, strict=True), strict=True):
        is_swapped = int(digest_of(row, "".join(pair)), 16) % 2
        first, second = pair[::-1] if is_swapped else pair
        (label,) = labels.count([row], [f"A: {first}\tB: {second}"])
        counts[{"A": is_swapped, "B": 1 - is_swapped, "same": 2}.get(label, 3)] += 1
    return counts


def score_preference(data: Path, runs: Path, targets: Targets) -> None:
    labels, rows = Labels(runs / "unread-pairs.tsv", LABELS), []
    for name, train, test in (
        ("flights", data / "copy/flights_train.csv", data / "copy/flights_test.csv"),
        ("laptops", data / "laptops/train.csv", data / "laptops/test.csv"),
    ):
        every, bundle = _inputs(test), trained(train, runs / name).bundle
        inputs: Inputs = {
            row: [] for row in random.Random(0).sample(list(every), min(READ, len(every)))
        }
        texts = (
            texts_for(each, inputs) for each in (bundle, _drafted(train, runs / f"{name}-init"))
        )
        ours, theirs, same, unread = _preferences(labels, sources(inputs), *texts)
        share = _learned_share(bundle, every)
        rows.append(
            [
                name,
                targets.judge(f"{share:.0%}", share >= LEAST_LEARNED),
                targets.judge(str(ours), ours > theirs and not unread),
                str(theirs),
                str(same),
            ]
        )
    print_table(
        [
            "Model-labelled",
            "Sentences that are learned",
            "Prefers the trained",
            "Prefers `init`'s",
            "Neither",
        ],
        rows,
    )
