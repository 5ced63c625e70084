"""Turns a judge's own mistakes into training lines.

    python -m benchmarks.compress_mistakes DATA MODEL OUT

It writes MODEL's likely outputs on the real marked texts to `runs/compress/unread.tsv`. When all
are read, it writes OUT: each text whose output was faulted, with one mark fewer, among sound ones.
"""

import argparse
import random
import sys
from pathlib import Path

import phrasemill
from benchmarks.compress_calibration import UNREAD
from benchmarks.compress_data import split_spans, write_lines
from benchmarks.labels import Labels
from phrasemill_training.judge.spans import Stretch, parse_marks

LABELS = Path(__file__).with_suffix(".tsv")
FILES = ("alerts", "apps", "health", "prose", "shop_wiki")
LEAST_CONFIDENCE = 0.5
REPEATS = 3
# These keep the judge from learning that nothing may go.
SOUND_LINES = 1_100


def without_the_culprit(line: str, reply: phrasemill.CompressResponse) -> str:
    """Of the stretches that the reply cut, the one that mattered most loses its mark."""
    text, stretches = parse_marks(line)
    kept = {at for span in reply.kept for at in range(span.start, span.end) if text[at].isalnum()}
    if cut := [one for one in stretches if kept.isdisjoint(range(one.start, one.end))]:
        stretches.remove(max(cut, key=lambda one: (one.rank, one.end - one.start)))
    return with_marks(text, stretches)


def with_marks(text: str, stretches: list[Stretch]) -> str:
    outer_first = sorted(stretches, key=lambda one: -one.end)
    return "".join(
        "]" * sum(one.end == at for one in stretches)
        + "".join(f"[{one.rank} " for one in outer_first if one.start == at)
        + text[at : at + 1]
        for at in range(len(text) + 1)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "model", "out"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    files, labels = split_spans(arguments.data)[0], Labels(UNREAD, LABELS)
    lines = [line for name in FILES for line in files[name]]
    texts = [parse_marks(line)[0] for line in lines]
    replies = phrasemill.load(arguments.model).compress_batch(texts, ratio=0.6)
    sound, mended, unread = [], [], 0
    for line, text, reply in zip(lines, texts, replies, strict=True):
        if isinstance(reply, Exception) or not LEAST_CONFIDENCE <= reply.confidence < 1:
            continue
        (verdict,) = labels.count([text], [reply.text])
        if verdict == "good":
            sound.append(line)
        elif verdict == "unread":
            unread += 1
        else:
            mended.append(without_the_culprit(line, reply))
    if unread:
        sys.exit(f"{unread} outputs in {UNREAD} need a label in {LABELS}")
    random.Random(0).shuffle(sound)
    write_lines(arguments.out, sound[:SOUND_LINES] + mended * REPEATS)


if __name__ == "__main__":
    main()
