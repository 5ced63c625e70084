"""How likely it is that other writers, given the same records, would use a link's words too."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from phrasemill_core.wording.tokens import Piece
from phrasemill_training.hsmm.contexts import FOLLOWING, Context
from phrasemill_training.hsmm.links import Link

# A phrase is as typical as the chance that one of this many writers would use it.
WRITERS = 7
# How often a good text's 1- to 4-grams are matched, by which longer matches count for more.
USUAL_PRECISION = (0.92, 0.77, 0.61, 0.47)
# Rows beyond this add little to a phrase's share, and their bits cost memory.
MAX_ROWS = 50_000
# A value class's share of an n-gram is smoothed by this many rows at the type's share.
PRIOR_ROWS = 30

# A type and a value class. Class -1 stands for any value.
Condition = tuple[int, int]
Ngram = tuple[str, ...]


def _words(pieces: Sequence[Piece]) -> list[str]:
    return [
        word
        for piece in pieces
        for word in (piece.text.lower().split() if piece.value else [piece.key])
    ]


class Typicality:
    """Sets of rows are held as the bits of an integer."""

    def __init__(self) -> None:
        self._count = 0
        self._rows: dict[Condition | tuple[Ngram, int], list[int]] = defaultdict(list)
        self._bits: dict[Condition | tuple[Ngram, int], int] = {}
        self._lengths: dict[Condition, Counter[int]] = defaultdict(Counter)
        self._gains: dict[tuple[Ngram, Condition, Condition], float] = {}

    def add(self, pieces: Sequence[Piece], classes: dict[int, int]) -> None:
        if self._count == MAX_ROWS:
            return
        for piece in pieces:
            for condition in (
                ((piece.type, -1), (piece.type, classes[piece.type])) if piece.type >= 0 else ()
            ):
                self._rows[condition].append(self._count)
                self._lengths[condition][len(piece.text.split())] += 1
        words = _words(pieces)
        ngrams = Counter(
            tuple(words[at : at + size])
            for size in (1, 2, 3, 4)
            for at in range(len(words) - size + 1)
        )
        for ngram, count in ngrams.items():
            for times in range(1, min(count, 2) + 1):
                self._rows[ngram, times].append(self._count)
        self._count += 1

    def of(self, link: Link, source_class: int = -1, target_class: int = -1) -> float:
        """How much more than usual the link's n-grams match texts with the same records."""
        source, target = (link.source.type, source_class), (link.target.type, target_class)
        before = ["."] * (link.source == FOLLOWING)
        if link.source.type >= 0:
            before = [
                *filter(None, [link.source.previous_word.replace("<slot>", "")]),
                *self._slot(link.source, source),
            ]
        words = [*before, *_words(link.pieces)]
        if link.target.type >= 0 and not link.target.value:
            words[-1:] = self._slot(link.target, target)
        gain = 0.0
        for end in range(len(before) + 1, len(words) + 1):
            for size, usual in enumerate(USUAL_PRECISION[:end], 1):
                # A value of several words is one token in the counts.
                ngram = tuple(word for word, _ in groupby(words[end - size : end]))
                if ngram != (f"<{link.target.type}>",):
                    gain += self._match_chance(ngram, source, target) / usual - 1
        return gain / len(USUAL_PRECISION)

    def _slot(self, context: Context, condition: Condition) -> list[str]:
        if context.value:
            return [context.head]
        lengths = self._lengths.get(condition) or self._lengths.get(
            (context.type, -1), Counter([1])
        )
        return [f"<{context.type}>"] * min(4, lengths.most_common(1)[0][0])

    def _match_chance(self, ngram: Ngram, source: Condition, target: Condition) -> float:
        if (ngram, source, target) not in self._gains:
            general = self._where((source[0], -1)) & self._where((target[0], -1))
            special = self._where(source) & self._where(target)
            chances = []
            for times in (1, 2):
                users = self._where((ngram, times))
                share = (users & general).bit_count() / (general.bit_count() + 2)
                share = ((users & special).bit_count() + PRIOR_ROWS * share) / (
                    special.bit_count() + PRIOR_ROWS
                )
                chances.append(1 - (1 - share) ** WRITERS)
            # A text that uses an n-gram often has it once more, where it must match anew.
            once, twice = (self._where((ngram, times)).bit_count() for times in (1, 2))
            repeats = min(1.0, 2 * twice / max(1, once))
            self._gains[ngram, source, target] = (1 - repeats) * chances[0] + repeats * chances[1]
        return self._gains[ngram, source, target]

    def _where(self, key: Condition | tuple[Ngram, int]) -> int:
        if key not in self._bits:
            flags = np.full(self._count, key[0] == -1)
            flags[self._rows.get(key, [])] = True
            self._bits[key] = int.from_bytes(
                np.packbits(flags, bitorder="little").tobytes(), "little"
            )
        return self._bits[key]
