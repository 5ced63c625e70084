"""The CPU time of `init` and `generate --into` as whole commands, on made-up exports."""

import csv
import random
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path

from benchmarks.bulk import GENERATE, LARGE, MOST_TIME_RATIO, SMALL, Cost, measure, write_catalogue
from benchmarks.checkouts import release_1
from benchmarks.targets import Targets, print_table

EXAMPLE = Path(__file__).parents[1] / "examples" / "outdoor_shop.csv"
MOST_INIT_RATIO, LEAST_SPEED_UP = 3, 5
READ_TABLE = """
import pathlib, sys
from phrasemill_core.tables import open_table
with open_table(pathlib.Path(sys.argv[1])) as table:
    for row in table.rows:
        pass
"""


def made_up_rows(most_variants: int) -> Iterator[dict[str, str]]:
    """The example shop's products, each time with another name, weight, price and options."""
    with EXAMPLE.open(encoding="utf-8", newline="") as file:
        products = [row for row in csv.DictReader(file) if row["Title"]]
    chance = random.Random(0)
    for number in count():
        row = chance.choice(products) | {"Option1 Name": "Color", "Option2 Name": "Size"}
        row["Title"] += f" {number}"
        for variant in range(chance.randint(1, most_variants)):
            yield row | {
                "Handle": f"product-{number}",
                "Option1 Value": chance.choice(["Moss", "Rust", "Navy", "Slate", "Ochre", "Ecru"]),
                "Option2 Value": chance.choice(["XS", "S", "M", "L", "XL"]),
                "Variant SKU": f"P{number}-{variant}",
                "Variant Grams": str(chance.randrange(50, 3000)),
                "Variant Price": f"{chance.randrange(500, 30000) / 100:.2f}",
            }
            row = dict.fromkeys(row, "")


def write_export(path: Path, rows: int, most_variants: int) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, next(made_up_rows(1)))
        table.writeheader()
        table.writerows(islice(made_up_rows(most_variants), rows))
    return path


def _least_of_turns(*commands: Callable[[], Cost], turns: int = 3) -> list[float]:
    """Other work on the machine only ever adds to a run's time, and comes and goes."""
    costs = [[command().cpu_seconds for command in commands] for _ in range(turns)]
    return list(map(min, zip(*costs, strict=True)))


def measure_speed(targets: Targets) -> None:
    rows = []
    with tempfile.TemporaryDirectory() as scratch, release_1() as env:
        folder = Path(scratch)
        bundle, copy = folder / "shop", folder / "copy.csv"
        e2e = []
        for size in (1, SMALL):
            write_catalogue(venues := folder / f"venues{size}.csv", size)
            e2e.append(partial(measure, *GENERATE, "--input", venues, "--output", copy, env=env))
        for title, variants in (("One row a product", 1), ("Up to six", 6)):
            small = write_export(folder / "small.csv", SMALL, variants)
            large = write_export(folder / "large.csv", LARGE, variants)
            init = ("-m", "phrasemill", "init", large, "--out", bundle, "--currency", "USD")
            reading, drafting = _least_of_turns(
                partial(measure, "-c", READ_TABLE, large), partial(measure, *init)
            )
            into = (*GENERATE, "--model", bundle, "--into", "Body (HTML)", "--output", copy)
            start, trained, few, many = _least_of_turns(
                *e2e, *(partial(measure, *into, "--input", table) for table in (small, large))
            )
            # What a further row costs, so that neither side's start-up counts.
            faster = ((trained - start) / SMALL) / ((many - few) / (LARGE - SMALL))
            slower, growth = drafting / reading, many / few
            rows.append(
                [
                    title,
                    targets.judge(f"{drafting:.1f} s, {slower:.1f}x", slower <= MOST_INIT_RATIO),
                    targets.judge(f"{faster:.1f}x", faster >= LEAST_SPEED_UP),
                    f"{few:.1f} s, {trained / few:.1f}x",
                    targets.judge(f"{many:.1f} s, {growth:.1f}x", growth <= MOST_TIME_RATIO),
                ]
            )
    header = [
        "Export",
        f"`init` on {LARGE:,} rows, against reading them",
        "`--into` per row, times as fast as release 1's `e2e`",
        f"The whole command on {SMALL:,} rows",
        f"On {LARGE:,} rows",
    ]
    print_table(header, rows)
