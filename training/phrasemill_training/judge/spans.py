"""Reads marked texts, such as "[1 Please ]call us[2  today].", as labels for the judge."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from phrasemill_core.compression.judge_settings import RANKS
from phrasemill_core.compression.tokens import Token, split_message
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_training.lines import read_lines

_BRACKET = re.compile(r"(\[[123] |\[|\])")


class Stretch(NamedTuple):
    start: int
    end: int
    rank: int


class Marked(NamedTuple):
    text: str
    # The jumps that may be taken: (a, z) deletes tokens a to z - 1.
    jumps: set[tuple[int, int]]
    # Each token's rank less one. The last stands for a token that must stay.
    ranks: list[int]


def unescaped(line: str) -> str:
    """A file holds a text to a line, so it spells a line break with two characters."""
    return line.replace("\\n", "\n")


def read_marked(path: Path) -> Iterator[Marked]:
    for number, line in enumerate(read_lines(path), 1):
        try:
            if line.strip():
                yield label(*parse_marks(unescaped(line)))
        except ValueError as error:
            raise InvalidArgumentError(f"{path}, line {number}: {error}", field="spans") from None


def parse_marks(line: str) -> tuple[str, list[Stretch]]:
    """The text without its marks, and the stretches. A "[" with no rank is the text's own."""
    text, stretches = "", []
    opened: list[tuple[int, int]] = []
    for part in _BRACKET.split(line):
        if part.startswith("["):
            opened.append((len(text), int(part[1:] or 0)))
            text += part * (part == "[")
        elif part != "]":
            text += part
        elif not opened:
            raise ValueError('a "]" closes nothing; a stretch opens with "[1 ", "[2 " or "[3 "')
        else:
            start, rank = opened.pop()
            if rank:
                stretches.append(Stretch(start, len(text), rank))
            else:
                text += part
    if opened:
        raise ValueError('a "[" is not closed')
    return text, stretches


def label(text: str, stretches: list[Stretch]) -> Marked:
    tokens = split_message(text).tokens
    starts = [token.start for token in tokens]
    ranks = [RANKS - 1] * len(tokens)
    jumps = set()
    for start, end, rank in stretches:
        first, after = bisect_left(starts, start), bisect_left(starts, end)
        cuts_token = any(
            gap and tokens[gap - 1].end > at for gap, at in ((first, start), (after, end))
        )
        if first < after and not cuts_token:
            jumps.add((first, after))
            ranks[first:after] = [min(rank - 1, earlier) for earlier in ranks[first:after]]
    return Marked(text, _with_twins(_with_runs(jumps), tokens), ranks)


def _with_runs(jumps: set[tuple[int, int]]) -> set[tuple[int, int]]:
    """Stretches that touch may go together."""
    ends: dict[int, set[int]] = {}
    for first, after in sorted(jumps, reverse=True):
        ends.setdefault(first, set()).update({after}, ends.get(after, ()))
    return {(first, after) for first, afters in ends.items() for after in afters}


def _with_twins(jumps: set[tuple[int, int]], tokens: list[Token]) -> set[tuple[int, int]]:
    """Cuts that leave the same text are as good: "a[, b], c" and "a, [b, ]c"."""
    texts = [token.text.lower() for token in tokens]
    twins = set(jumps)
    for first, after in jumps:
        if first and texts[first - 1] == texts[after - 1]:
            twins.add((first - 1, after - 1))
        if after < len(texts) and texts[first] == texts[after]:
            twins.add((first + 1, after + 1))
    return twins
