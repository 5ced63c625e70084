"""Laptops and games: default training, unseen values, wide rows, and fewer examples."""

import csv
import random
import re
from collections import defaultdict
from pathlib import Path

import phrasemill
from benchmarks.fact_checks import known_values, said_and_invented
from benchmarks.generate_training import trained
from benchmarks.targets import Targets, print_table
from phrasemill.evaluation.generator import Inputs, references_by_input
from phrasemill.evaluation.substitution import Substitution
from phrasemill.evaluation.text_scores import bleu
from phrasemill_core.records import Example, Record
from phrasemill_training.readers import read_examples

FEWER_ROWS = (1000, 200, 50)
MOST_SECONDS, MOST_MEGABYTES, LEAST_SAID = 300, 2000, 99.5


def examples_in(file: Path) -> list[Example]:
    return list(read_examples(file, None, (), "utf-8"))


def texts_for(bundle: Path, inputs: Inputs) -> list[str]:
    """A refusal is an empty text."""
    replies = phrasemill.load(bundle).generate_batch(list(inputs))
    return [getattr(reply, "text", "") for reply in replies]


def with_unseen_values(inputs: Inputs) -> Inputs:
    """Every name and number is replaced, in the references too."""
    rng = random.Random(0)

    def unseen(record: Record) -> str:
        if record.type == "name":
            return " ".join("".join(rng.choices("aeioubdklmrtz", k=6)).title() for _ in range(2))
        return re.sub(
            r"\d+", lambda match: str(int(match[0]) + rng.randrange(3001, 4000)), record.value
        )

    changed: Inputs = {}
    for records, references in inputs.items():
        swaps = {record.value: unseen(record) for record in records}
        for old in sorted(swaps, key=len, reverse=True):
            references = [text.replace(old, swaps[old]) for text in references]
        changed[tuple(Record(one.type, swaps[one.value]) for one in records)] = references
    return changed


def merged_by_name(inputs: Inputs) -> Inputs:
    rows: dict[str, dict[str, str]] = defaultdict(dict)
    for records in inputs:
        rows[dict(records)["name"]].update(records)
    return {tuple(Record(*pair) for pair in row.items()): [] for row in rows.values()}


def sampled(file: Path, count: int, out: Path) -> Path:
    with file.open(encoding="utf-8", newline="") as source:
        header, *rows = csv.reader(source)
    with out.open("w", encoding="utf-8", newline="") as sample:
        csv.writer(sample).writerows([header, *random.Random(0).sample(rows, count)])
    return out


def scores(bundle: Path, train: list[Example], inputs: Inputs, targets: Targets) -> list[str]:
    texts, known = texts_for(bundle, inputs), known_values(one.records for one in train)
    counts = [said_and_invented(row, text, known) for row, text in zip(inputs, texts, strict=True)]
    said = 100 * sum(said for said, _ in counts) / sum(map(len, inputs))
    invented = sum(invented for _, invented in counts)
    cells = [
        targets.judge(f"{said:.2f}%", said >= LEAST_SAID),
        targets.judge(str(invented), not invented),
    ]
    references = list(inputs.values())
    if not all(references):
        return [*cells, "", ""]
    substitution = Substitution(train)
    ours, theirs = bleu(texts, references), bleu(list(map(substitution.write, inputs)), references)
    return [*cells, targets.judge(f"{ours:.1f}", ours > theirs), f"{theirs:.1f}"]


def score_catalogues(data: Path, runs: Path, targets: Targets) -> None:
    costs, rows, thinner = [], [], []
    for name in "laptops", "games":
        file = data / name / "train.csv"
        train, inputs = (
            examples_in(file),
            references_by_input(examples_in(data / name / "test.csv")),
        )
        bundle, seconds, megabytes = trained(file, runs / name)
        costs.append(
            [
                name,
                f"{len(train):,}",
                targets.judge(f"{seconds:.0f} s", seconds <= MOST_SECONDS),
                targets.judge(f"{megabytes:.0f} MB", megabytes <= MOST_MEGABYTES),
            ]
        )
        tests = {"as given": inputs, "unseen names and numbers": with_unseen_values(inputs)}
        if name == "games":
            tests["each game's rows merged"] = merged_by_name(inputs)
        rows += [
            [f"{name}, {title}", *scores(bundle, train, some, targets)]
            for title, some in tests.items()
        ]
        for count in FEWER_ROWS:
            sample = sampled(file, count, runs / f"{name}-{count}.csv")
            bundle = trained(sample, runs / f"{name}-{count}").bundle
            # These rows show how quality falls, and have no target.
            cells = scores(bundle, examples_in(sample), inputs, Targets())
            thinner.append(
                [
                    f"{name}, {count:,} rows",
                    *(cell.strip("*").removesuffix(" (missed)") for cell in cells),
                ]
            )
    print_table(["Catalogue", "Rows", "Training", "Peak memory"], costs)
    columns = ["Records said", "Invented", "BLEU", "SUB's BLEU"]
    print_table(["Test set", *columns], rows)
    print_table(["Trained on", *columns], thinner)
