"""Measures Generate against its targets, on real copy, E2E, two catalogues and WikiBio.

Run as `python -m benchmarks.generate DATA`, where DATA holds `copy/`, `e2e/`, `laptops/`, `games/`
and `wikibio/`. The first run trains its models into `--runs`. It fails if a target is missed.
`benchmarks.speed` times the search.
"""

import argparse
import random
from collections import Counter
from itertools import combinations
from pathlib import Path

import phrasemill
from benchmarks.generate_ablation import score_ablation
from benchmarks.generate_catalogues import examples_in, score_catalogues, texts_for
from benchmarks.generate_copy import LABELS, score_preference, score_truth, sources
from benchmarks.generate_scaling import score_training
from benchmarks.generate_training import trained
from benchmarks.labels import Labels
from benchmarks.slot_errors import slot_errors
from benchmarks.targets import Targets, print_table
from phrasemill.evaluation.generator import Inputs, evaluate_generator, references_by_input
from phrasemill.evaluation.substitution import Substitution
from phrasemill.evaluation.text_scores import text_scores
from phrasemill.store import find_model
from phrasemill_core.records import Record

LEAST_BLEU, MOST_SLOT_ERRORS = 65.0, 0.1
METRICS = {"BLEU": 1, "NIST": 2, "ROUGE-L": 1, "CIDEr": 2, "METEOR": 1}
PEERS = {"TGen": "tgen.txt", "Slug": "slug.txt", "TUDA": "tuda.txt"}
READ = 100


def cells(scores: dict[str, float]) -> list[str]:
    return [
        f"{scores[name]:.{digits}f}" if name in scores else "" for name, digits in METRICS.items()
    ]


def slot_error_rate(inputs: Inputs, texts: list[str]) -> float:
    errors = (slot_errors(dict(row), text) for row, text in zip(inputs, texts, strict=True))
    return 100 * sum(errors, Counter()).total() / sum(map(len, inputs))


def score_e2e(data: Path, runs: Path, targets: Targets) -> None:
    train, test = data / "e2e/trainset.csv", data / "e2e/testset_w_refs.csv"
    inputs = references_by_input(examples_in(test))
    bundle = find_model("e2e")
    scores = evaluate_generator(phrasemill.load(bundle), test)
    errors = slot_error_rate(inputs, texts_for(bundle, inputs))
    ours = cells(scores)
    ours[0] = targets.judge(ours[0], scores["BLEU"] >= LEAST_BLEU)
    error_cell = targets.judge(f"{errors:.2f}%", errors <= MOST_SLOT_ERRORS)
    rows = [["Phrasemill", *ours, error_cell, f"{scores['purity']:.0f}%"]]
    others = {
        name: (data / "e2e/peers" / file).read_text("utf-8").splitlines()
        for name, file in PEERS.items()
    }
    others["SUB"] = list(map(Substitution(examples_in(train)).write, inputs))
    for title, texts in others.items():
        scores = text_scores(texts, list(inputs.values()))
        rows.append([title, *cells(scores), f"{slot_error_rate(inputs, texts):.2f}%", ""])
    print_table(["E2E test", *METRICS, "Slot errors", "Purity"], rows)


def every_set_of_types(inputs: Inputs) -> Inputs:
    """Each set that includes a name, with the values of a random input that has every type."""
    rng, widest = random.Random(0), max(map(len, inputs))
    full = [dict(row) for row in inputs if len(row) == widest]
    others = sorted(full[0].keys() - {"name"})
    return {
        tuple(Record(name, values[name]) for name in ("name", *names)): []
        for size in range(widest)
        for names in combinations(others, size)
        for values in (rng.choice(full),)
    }


def score_reading(data: Path, runs: Path, targets: Targets) -> None:
    labels = Labels(runs / "unread-sets.tsv", LABELS)
    e2e = references_by_input(examples_in(data / "e2e/testset_w_refs.csv"))
    games = references_by_input(examples_in(data / "games/test.csv"))

    def sample(inputs: Inputs, seed: int) -> Inputs:
        return {row: [] for row in random.Random(seed).sample(list(inputs), READ)}

    rows = []
    for title, bundle, inputs, most_faults in (
        ("E2E test", find_model("e2e"), sample(e2e, 0), 2),
        ("E2E, every set of types", find_model("e2e"), every_set_of_types(e2e), 0),
        (
            "Games test",
            trained(data / "games/train.csv", runs / "games").bundle,
            sample(games, 1),
            5,
        ),
    ):
        counts = labels.count(sources(inputs), texts_for(bundle, inputs))
        unjudged = counts["unread"] + counts["refused"]
        rows.append(
            [
                title,
                str(len(inputs)),
                targets.judge(str(counts["unfit"]), counts["unfit"] <= most_faults),
                targets.judge(str(counts["untrue"]), not counts["untrue"]),
                targets.judge(str(unjudged), not unjudged),
            ]
        )
    print_table(["Model-labelled", "Outputs", "Unfit", "Wrong fact", "Not read"], rows)


def score_wikibio(data: Path, runs: Path, targets: Targets) -> None:
    train, test = data / "wikibio/train.jsonl", data / "wikibio/test.jsonl"
    # Every infobox has this copy of the name.
    options = "--select-content", "--ignore-column", "name"
    scores = evaluate_generator(
        phrasemill.load(trained(train, runs / "wikibio", *options).bundle), test, train
    )
    sizes = f"{len(examples_in(train))} to train, {scores['inputs']:.0f} to test"
    row = [sizes, *cells(scores), f"{scores['SUB BLEU']:.1f}"]
    print_table(["WikiBio sample", *METRICS, "SUB's BLEU"], [row])


def main() -> None:
    parts = {
        "truth": score_truth,
        "preference": score_preference,
        "e2e": score_e2e,
        "ablation": score_ablation,
        "catalogues": score_catalogues,
        "reading": score_reading,
        "wikibio": score_wikibio,
        "training": score_training,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=Path, default=Path("runs/generate"))
    parser.add_argument("--only", choices=parts, action="append")
    arguments, targets = parser.parse_args(), Targets()
    arguments.runs.mkdir(parents=True, exist_ok=True)
    for name in arguments.only or parts:
        parts[name](arguments.data, arguments.runs, targets)
    targets.exit()


if __name__ == "__main__":
    main()
