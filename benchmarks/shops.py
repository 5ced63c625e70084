"""`init` and then `generate --into`, with no edit between, on real and made-up exports.

Run as `python -m benchmarks.shops DATA`. It writes a sample of the texts beside their rows to
runs/shops/review.md, and counts the labels that a reader gave them in shops_labels.tsv.
"""

import argparse
import csv
import json
import shutil
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple

from jinja2 import Environment

from benchmarks import shops_speed
from benchmarks.commands import run_phrasemill
from benchmarks.labels import Labels, digest_of
from benchmarks.targets import Targets, print_table
from phrasemill_core.exports.grouping import LineReader, group_lines
from phrasemill_core.exports.headers import read_header
from phrasemill_core.exports.shape import Shape
from phrasemill_core.model_folder import EDITOR_FILE, SETTINGS, read_json
from phrasemill_core.tables import open_table

# Each export, and the column that holds its copy.
SHOPS = {
    "shopify": "Body (HTML)",
    "woocommerce": "Description",
    "vendure": "description",
    "spree": "description",
    "magento": "description",
    "exhibitions": "Textblock",
}
EDITED = Path(__file__).parents[1] / "examples" / "templates"
OTHERS = Path(__file__).with_name("other_shops")
LABELS = Path(__file__).with_name("shops_labels.tsv")
RUNS = Path("runs", "shops")
SAMPLE, EDITED_SAMPLE, LEAST_FIT, MOST_LINES = 30, 10, 90, 25
READ = ["Read", "Wrong facts", "Internal cells", "Fit to publish", "Unread"]
UNSHOWN = ("a link or a picture", "for search engines")
INSTRUCTIONS = f"""\
# Texts to read

Read each text beside its rows. Then add a line to benchmarks/{LABELS.name}: its digest, a tab, and
the first of these labels that applies. Prices with no currency are in US dollars.
Links, pictures and SEO fields are not shown, and a later row shows only how it differs.

- `untrue`: it states something that its rows do not bear out, or that holds for only some variants.
- `internal`: it shows an id, a link, a cost, a stock count or a setting.
- `unfit`: you would edit it before you published it.
- `fine`: it is fit to publish as it is.
"""


class Product(NamedTuple):
    # Such as "spree row 2".
    source: str
    text: str
    rows: list[dict[str, str]]


def grid(file: Path) -> list[list[str]]:
    """Read by Python's own reader, so that a fault of ours cannot hide itself."""
    with file.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.reader(lines))


def other_cells_changed(source: Path, copy: Path, column: str) -> int:
    before, after = grid(source), grid(copy)
    place = [name.strip() for name in before[0]].index(column)
    return sum(
        old != new
        for rows in zip(before, after, strict=True)
        for index, (old, new) in enumerate(zip(*rows, strict=True))
        if index != place
    )


def texts_of(bundle: Path, source: Path, template: str = "") -> list[str]:
    """A text for each row, which is empty for a variant."""
    options = ("--input", source, "--template", template, "--json")
    lines = run_phrasemill("generate", "--model", bundle, *options, may_fail_rows=True).splitlines()
    return [json.loads(line or "{}").get("text", "") for line in lines]


def products_of(bundle: Path, source: Path, texts: list[str]) -> list[Product]:
    shape = Shape.from_settings(read_json(bundle / SETTINGS)["export"])
    with open_table(source, shape.seen, note=lambda _: None) as table:
        read = LineReader(table.columns)
        lines = list(map(read, table.rows))
    by_row = {line.number: text for line, text in zip(lines, texts, strict=True)}
    return [
        Product(
            f"{bundle.name} row {group[0].number}",
            by_row[group[0].number],
            [{read.names[key]: cell for key, cell in line.cells.items()} for line in group],
        )
        for group in group_lines(lines, shape)
        if by_row[group[0].number]
    ]


def review(product: Product) -> Iterator[str]:
    """A variant shows only the cells in which it differs from the row before it."""
    yield f"\n## {digest_of(product.source, one_line(product.text))} ({product.source})\n"
    yield from (f"> {line}" for line in product.text.splitlines())
    yield ""
    above: dict[str, str] = {}
    for whole in product.rows:
        row = {n: cell for n, cell in whole.items() if read_header(n).internal not in UNSHOWN}
        cells = [f"{name}: {cell[:400]!r}" for name, cell in row.items() if above.get(name) != cell]
        if emptied := [name for name in above if name not in row]:
            cells.append(f"empty: {', '.join(emptied)}")
        yield f"- {'Then ' * bool(above)}{'; '.join(cells)}"
        above = row


def one_line(text: str) -> str:
    return " ".join(text.splitlines())


def unedited_products(source: Path) -> list[Product]:
    bundle = RUNS / source.stem
    run_phrasemill("init", source, "--out", bundle, "--currency", "USD", "--force")
    return products_of(bundle, source, texts_of(bundle, source))


def jinja_texts(template: Path, source: Path) -> str:
    header, *rows = grid(source)
    jinja = Environment(trim_blocks=True, lstrip_blocks=True).from_string(template.read_text())
    return jinja.render(rows=[dict(zip(header, row, strict=True)) for row in rows]).strip()


def edited_products(rules: Path, source: Path) -> list[Product]:
    """Each product's title, bullets and description, a line or more each."""
    bundle = RUNS / f"{rules.stem}-edited"
    shutil.copytree(RUNS / rules.stem, bundle, dirs_exist_ok=True)
    shutil.copy(rules, bundle / EDITOR_FILE)
    parts = [texts_of(bundle, source, template) for template in ("title", "bullets", "")]
    return products_of(bundle, source, ["\n".join(texts) for texts in zip(*parts, strict=True)])


def draw(products: list[Product], most: int, seed: int) -> list[Product]:
    """Takes first the products that no lower seed would draw by chance."""
    places, size = range(len(products)), min(most, len(products))
    known = {place for lower in range(1, seed) for place in Random(lower).sample(places, size)}
    order = sorted(Random(seed).sample(places, len(places)), key=known.__contains__)
    return [products[place] for place in sorted(order[:size])]


class Reading:
    """Draws samples, counts their labels, and keeps them for a reader."""

    def __init__(self, seed: int, targets: Targets) -> None:
        self._seed, self._targets = seed, targets
        self._labels = Labels(RUNS / "unread.tsv", LABELS)
        self._drawn: list[Product] = []

    def real(self, folder: Path) -> None:
        rows = []
        for name, column in SHOPS.items():
            source, copy = folder / f"{name}.csv", RUNS / f"{name}.csv"
            products = unedited_products(source)
            into = ("--into", column, "--output", copy)
            run_phrasemill("generate", "--model", RUNS / name, "--input", source, *into)
            changed = other_cells_changed(source, copy, column)
            row = [name, str(len(products)), self._targets.judge(str(changed), not changed)]
            rows.append(row + self._cells(self._sample(products, SAMPLE), LEAST_FIT))
        print_table(["Export", "Products", "Other cells changed", *READ], rows)

    def edited(self, folder: Path) -> None:
        rows = []
        for rules in sorted(EDITED.glob("*.yaml")):
            source, jinja = folder / f"{rules.stem}.csv", rules.with_suffix(".jinja")
            products, lines = edited_products(rules, source), len(rules.read_text().splitlines())
            row = [rules.stem, self._targets.judge(str(lines), lines <= MOST_LINES), ""]
            if jinja.exists():
                is_same = jinja_texts(jinja, source) == "\n".join(p.text for p in products)
                size = f"{len(jinja.read_text().splitlines())} lines"
                texts = "the same texts" if is_same else "other texts"
                row[-1] = self._targets.judge(f"{size}, {texts}", is_same)
            rows.append(row + self._cells(self._sample(products, EDITED_SAMPLE), 100))
        print_table(["Edited", "Lines of YAML", "Jinja", *READ], rows)

    def others(self, folder: Path) -> None:
        """These are small, so only all together have a target for fitness."""
        files = sorted(folder.iterdir())
        samples = {file.stem: self._sample(unedited_products(file), SAMPLE) for file in files}
        rows = [[name, *self._cells(sample, 0)] for name, sample in samples.items()]
        rows.append(["All", *self._cells(list(chain(*samples.values())), LEAST_FIT)])
        print_table(["Made-up export", *READ], rows)

    def write_review(self) -> None:
        page = [INSTRUCTIONS, *(line for product in self._drawn for line in review(product))]
        (RUNS / "review.md").write_text("\n".join(page) + "\n", "utf-8")
        print(f"The texts are in {RUNS / 'review.md'}.\n")

    def _sample(self, products: list[Product], most: int) -> list[Product]:
        sample = draw(products, most, self._seed)
        self._drawn += sample
        return sample

    def _cells(self, sample: list[Product], least: int) -> list[str]:
        judge = self._targets.judge
        counts = self._labels.count([p.source for p in sample], [one_line(p.text) for p in sample])
        return [
            str(len(sample)),
            *(judge(str(counts[label]), not counts[label]) for label in ("untrue", "internal")),
            judge(str(counts["fine"]), 100 * counts["fine"] >= least * len(sample)),
            judge(str(counts["unread"]), not counts["unread"]),
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds shops/")
    parser.add_argument("--seed", type=int, default=10, help="draws another sample")
    parser.add_argument("--others", type=Path, default=OTHERS, help="a folder of other exports")
    parser.add_argument("--only", choices=["texts", "others", "speed"])
    options = parser.parse_args()
    targets = Targets()
    if options.only != "speed":
        reading = Reading(options.seed, targets)
        if options.only != "others":
            reading.real(options.data / "shops")
            reading.edited(options.data / "shops")
        reading.others(options.others)
        reading.write_review()
    if options.only in (None, "speed"):
        shops_speed.measure_speed(targets)
    targets.exit()


if __name__ == "__main__":
    main()
