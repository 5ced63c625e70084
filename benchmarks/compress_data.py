"""Prepares the bundled judge's training files.

    python -m benchmarks.compress_data DATA OUT

DATA holds `spans/` and `news/`. `benchmarks.compress_sampling` then adds plain messages.
"""

import argparse
import gzip
import random
import re
from collections.abc import Iterable
from itertools import chain, cycle
from pathlib import Path

from phrasemill_training.judge.spans import parse_marks

OWN_SPANS = Path(__file__).parents[1] / "training/data/spans"
OWN_MESSAGES = OWN_SPANS.with_name("messages")
# From the end of the validation set, whose start tunes the search.
UNSEEN_NEWS = 150
# Of each file of real text. They choose the model and calibrate it, and are never trained on.
HELD_OUT = 100
_SPACE_BEFORE = re.compile(
    r" (?=[,.;:!?%)\]]|n't\b|'(?:s|re|ve|ll|d|m)\b)|(?<=[($£\[]) |(?<=s) (?=' )"
)


def read_zipped(path: Path) -> list[str]:
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as file:
        return [line.rstrip("\n") for line in file]


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(line + "\n" for line in lines), "utf-8")


def split_spans(data: Path) -> tuple[dict[str, list[str]], list[str]]:
    """The marked lines to train on, by file, and those that are held out."""
    files, valid = {}, []
    for path in sorted((data / "spans").glob("*.txt")):
        lines = path.read_text("utf-8").splitlines()
        random.Random(0).shuffle(lines)
        held_out = 0 if path.stem == "written" else HELD_OUT
        files[path.stem] = lines[held_out:]
        valid += lines[:held_out]
    for path in sorted(OWN_SPANS.glob("*.txt")):
        files[f"own_{path.stem}"] = path.read_text("utf-8").splitlines()
    return files, valid


def unseen_messages(data: Path) -> list[str]:
    """Texts that the judge never trained on: the held-out ones, ours, and some news."""
    held_out = [parse_marks(line)[0] for line in split_spans(data)[1]]
    ours = [path.read_text("utf-8").splitlines() for path in sorted(OWN_MESSAGES.glob("*.txt"))]
    news = (data / "google/valid.tsv").read_text("utf-8").splitlines()[-UNSEEN_NEWS:]
    return [*held_out, *chain(*ours), *(line.split("\t")[0] for line in news)]


def google_pairs(data: Path) -> list[str]:
    """A sentence, a tab and its compression."""
    return [line.rpartition("\t")[0] for line in read_zipped(data / "google/train.tsv.gz")]


def detokenised(line: str) -> str:
    sides = cycle((' "', '" '))
    quoted = re.sub(r' ?" ?', lambda _: next(sides), line)
    return _SPACE_BEFORE.sub("", quoted).strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    data, out = arguments.data, arguments.out
    files, valid = split_spans(data)
    for name, lines in files.items():
        write_lines(out / f"spans/{name}.txt", lines)
    write_lines(out / "marked.txt", (line for lines in files.values() for line in lines))
    write_lines(out / "valid.txt", valid)
    held_out = {re.sub(r"\[\d |\W", "", line) for line in valid}
    news = (
        detokenised(line)
        for line in read_zipped(data / "news/one_billion_heldout.txt.gz")
        if 10 <= line.count(" ") <= 60 and not line.count('"') % 2
    )
    write_lines(out / "news.txt", (one for one in news if re.sub(r"\W", "", one) not in held_out))


if __name__ == "__main__":
    main()
