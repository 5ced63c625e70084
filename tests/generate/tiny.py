"""A made-up catalogue of bags, and a generator trained on it in seconds."""

import random
from pathlib import Path

from phrasemill_core.model_folder import Manifest
from phrasemill_core.records import Example, Record
from phrasemill_export.bundle import export_bundle
from phrasemill_training.generator.options import GeneratorOptions
from phrasemill_training.generator.train import train_generator

CLAIMS = ["sleek", "waterproof", "lifetime", "padded", "bestseller", "zippy", "hiking"]
USES = ["travel", "school", "cycling", "work", "sport"]


def bag(rng):
    line = rng.choice(["Orb", "Vale", "Kite", "Moss", "Arc"])
    row = {
        "name": f"{line} {rng.choice('XYZQW')}{rng.randrange(100, 999)}",
        "sku": f"S-{rng.randrange(10**6)}",
        "colour": rng.choice(["red", "olive", "indigo", "black", "green"]),
        "pockets": rng.choice("1234"),
        "price": f"${rng.randrange(20, 300)}.50",
        "uses": ", ".join(rng.sample(USES, rng.choice([1, 2, 3]))),
        "has_lock": rng.choice(["yes", "no"]),
        "has_strap": rng.choice(["yes", "no"]),
    }
    return {
        key: value for key, value in row.items() if key in ("name", "sku") or rng.random() < 0.8
    }


def describe(row, rng):
    words = [rng.choice(["", "", "", "sleek", "waterproof", "zippy"]), row.get("colour"), "bag"]
    noun = " ".join(filter(None, words))
    first = f"{row['name']} is {'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    clauses = []
    if "pockets" in row:
        pockets = f"{row['pockets']} pocket{'s' * (row['pockets'] != '1')}"
        if rng.random() < 0.5:
            first += f" with {pockets}"
        else:
            clauses.append(f"has {pockets}")
    if "price" in row:
        clauses.append(f"{rng.choice(['costs', 'is priced at'])} {row['price']}")
    if "uses" in row:
        *some, last = row["uses"].split(", ")
        clauses.append(f"is made for {' and '.join(filter(None, [', '.join(some), last]))}")
    parts = {
        value: [part for part in ("lock", "strap") if row.get(f"has_{part}") == value]
        for value in ("yes", "no")
    }
    if parts["yes"]:
        clauses.append("has " + " and ".join(f"a {part}" for part in parts["yes"]))
    if parts["no"]:
        clauses.append(rng.choice(["has no ", "does not have a "]) + " or ".join(parts["no"]))
    if rng.random() < 0.4:
        clauses.append(
            rng.choice(
                ["has a lifetime warranty", "is padded", "is a bestseller", "is great for hiking"]
            )
        )
    rng.shuffle(clauses)
    sentences = [first]
    while clauses:
        size = rng.choice([1, 2])
        sentences.append("It " + " and ".join(clauses[:size]))
        clauses = clauses[size:]
    text = ". ".join(sentences) + "."
    return f"<p>{text}</p>" if rng.random() < 0.2 else text


def bag_examples(count, seed=0):
    rng = random.Random(seed)
    rows = [bag(rng) for _ in range(count)]
    return [
        Example(tuple(Record(*pair) for pair in row.items()), describe(row, rng), number)
        for number, row in enumerate(rows, 2)
    ]


def train_tiny_generator(out: Path, count=300, **options):
    settings = GeneratorOptions(**{"epochs": 2, "states": 8} | options)
    return train_generator(bag_examples(count), out, settings, Manifest("generator"))


def examples_of(row, count=120, seed=0):
    """`row` takes a random generator and a name, and gives a row's values and its text."""
    rng = random.Random(seed)
    names = (f"{rng.choice(['Orb', 'Vale', 'Kite'])} {chr(65 + n % 26)}x" for n in range(count))
    rows = (row(rng, name) for name in names)
    return [
        Example(tuple(Record(*pair) for pair in values.items()), text, number)
        for number, (values, text) in enumerate(rows, 2)
    ]


def learn(row, folder: Path, rows=120, **options) -> Path:
    """The bundle of a model that was trained for a moment on such rows."""
    settings = GeneratorOptions(**{"epochs": 1, "states": 4} | options)
    train_generator(examples_of(row, rows), folder / "checkpoint", settings, Manifest("generator"))
    export_bundle(folder / "checkpoint", folder / "bundle")
    return folder / "bundle"
