"""How much of a sentence's wording the writers of like rows share.

Sets of examples and of word sequences are the bits of an integer.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache, reduce
from operator import and_
from statistics import median_low

import numpy as np

from phrasemill_core.wording.lexicon import Classes, Lexicon
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.generator.columns.learning import Aligned
from phrasemill_training.generator.sentences.statements import Words

LONGEST_SEQUENCE = 4
# A sequence is as good as the chance that one of this many writers would use it.
WRITERS = 8
# What any sequence costs, so that words which few would use do not pay.
SEQUENCE_COST = 0.65
# Rows with the very same values are smoothed by this many with the same types.
PRIOR_ROWS = 30
# A sequence may come twice in a text if this share of the texts that have it repeat it.
REPEATED = 0.25

WordSequence = tuple[str, ...]


class Consensus:
    def __init__(
        self, examples: Sequence[Aligned], used: Sequence[Words], lexicon: Lexicon
    ) -> None:
        self._subject, self._count = lexicon.subject, len(examples)
        lengths = defaultdict(list)
        for example in examples:
            for slot in (piece for piece in example.pieces if piece.type >= 0):
                lengths[slot.type].append(len(slot.text.split()))
        self._widths = {kind: median_low(some) for kind, some in lengths.items()}
        self._sequences = {words: list(self._of_sentence(words)) for words in used}
        every = dict.fromkeys(each for some in self._sequences.values() for each in some)
        self._bits = {sequence: 1 << number for number, sequence in enumerate(every)}
        self._rows: dict[Hashable, list[int]] = defaultdict(list)
        twice: Counter[WordSequence] = Counter()
        for row, example in enumerate(examples):
            for kind, value_class in example.classes:
                self._rows[kind].append(row)
                self._rows[kind, value_class].append(row)
            for sequence, count in Counter(self._in(example.pieces)).items():
                if sequence in every:
                    self._rows[sequence].append(row)
                    twice[sequence] += count > 1
        self.once_only = sum(
            bit
            for each, bit in self._bits.items()
            if twice[each] <= REPEATED * len(self._rows[each])
        )
        self._where, self._having = cache(self._find_rows), cache(self._find_having)
        self._chance, self.gain = cache(self._find_chance), cache(self._find_gain)

    def _in(self, pieces: Sequence[Piece]) -> Iterator[WordSequence]:
        keys = [
            key
            for one in pieces
            for key in (
                one.text.lower().split() if one.value else [one.key] * self._widths.get(one.type, 1)
            )
        ]
        for size in range(1, LONGEST_SEQUENCE + 1):
            yield from zip(*(keys[shift:] for shift in range(size)), strict=False)

    def _of_sentence(self, words: Words) -> Iterator[WordSequence]:
        """A later sentence follows a full stop. What lies inside a value is the same in any."""
        is_later = self._subject >= 0 and all(piece.type != self._subject for piece in words)
        own = list(self._in(words[-1:] * is_later + words))[is_later:]
        return (each for each in own if len(set(each)) > 1 or not each[0].startswith("<"))

    def sequences(self, words: Words) -> int:
        return sum({self._bits[each] for each in self._sequences[words]})

    def _find_rows(self, key: Hashable) -> int:
        flags = np.zeros(self._count, bool)
        flags[self._rows.get(key, [])] = True
        return int.from_bytes(np.packbits(flags).tobytes())

    def _find_having(self, keys: tuple[Hashable, ...]) -> tuple[int, int]:
        rows = reduce(and_, map(self._where, keys))
        return rows, rows.bit_count()

    def _find_chance(self, sequence: WordSequence, types: tuple[int, ...]) -> float:
        rows, count = self._having(types)
        return (self._where(sequence) & rows).bit_count() / (count + 1)

    def _find_gain(self, words: Words, classes: Classes) -> float:
        """Of a sentence for records of these classes."""
        types, (rows, count) = tuple(kind for kind, _ in classes), self._having(classes)
        gain = 0.0
        for sequence in self._sequences[words]:
            users = (self._where(sequence) & rows).bit_count()
            share = (users + PRIOR_ROWS * self._chance(sequence, types)) / (count + PRIOR_ROWS)
            gain += 1 - (1 - share) ** WRITERS - SEQUENCE_COST
        return gain
