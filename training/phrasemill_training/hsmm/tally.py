"""Counts the links, whole wordings and phrases of the examples."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from phrasemill_core.wording.lexicon import SHAPES, Lexicon
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.hsmm.claims import ClaimFilter, Reading
from phrasemill_training.hsmm.columns import MIN_CLASS_ROWS
from phrasemill_training.hsmm.links import FOLLOWING, Context, Link, LinkCutter
from phrasemill_training.hsmm.sentences import Sentence, derived_sentences, sentences_of

# A phrase is as typical as the chance that one of this many writers would use it.
WRITERS = 6
# How often a good text's 1- to 4-grams are matched, by which longer matches count for more.
USUAL_PRECISION = (0.9, 0.75, 0.6, 0.45)
# Rows beyond this add little to a phrase's share, and their bits cost memory.
TYPICALITY_ROWS = 20_000
NEVER = -np.inf


@dataclass(frozen=True, slots=True)
class Witness:
    """A text that uses a link, for the network to segment."""

    before: list[Piece]
    classes: dict[int, int]


def _words(pieces: Sequence[Piece]) -> list[str]:
    return [
        word
        for piece in pieces
        for word in (piece.text.lower().split() if piece.value else [piece.key])
    ]


class Tally:
    def __init__(self, lexicon: Lexicon, claims: ClaimFilter, naming: list[Piece]) -> None:
        self._lexicon, self._claims, self._naming = lexicon, claims, naming
        self.links: dict[Link, float] = defaultdict(float)
        self.witnesses: dict[Link, Witness] = {}
        # The supported sentences of each text, as links.
        self.paths: Counter[tuple[Link, ...]] = Counter()
        # The value classes seen for a type; after a word; and between two words.
        self._classes: dict[tuple[int | str, ...], Counter[int]] = defaultdict(Counter)
        # Sets of rows, as bits: those that have a record, and those that use an n-gram.
        self._rows = 0
        self._with_record: dict[tuple[int, str], int] = defaultdict(int)
        self._with_ngram: dict[tuple[str, ...], list[int]] = defaultdict(list)
        self._ngram_bits: dict[tuple[str, ...], int] = {}

    def add(self, reading: Reading, classes: dict[int, int]) -> None:
        """`classes` holds the value class of each record that the text says."""
        path: list[Link] = []
        for sentence in sentences_of(reading, self._lexicon):
            links = self._add_sentence(sentence, classes)
            if links and (sentence.opens_text or path):
                path += links
            if self._rows < TYPICALITY_ROWS:
                noun = self._claims.kind_noun
                for derived in derived_sentences(sentence, self._naming, self._lexicon, noun):
                    self._add_sentence(derived, classes)
        if path:
            self.paths[tuple(path)] += 1
        keys = [".", *("<slot>" if piece.type >= 0 else piece.key for piece in reading.pieces), "."]
        for index, piece in enumerate(reading.pieces):
            if piece.type >= 0:
                frame = (piece.type, keys[index], keys[index + 2])
                for size in (1, 2, 3):
                    self._classes[frame[:size]][classes[piece.type]] += 1
        if self._rows < TYPICALITY_ROWS:
            self._add_ngrams(reading.pieces)

    def _add_sentence(self, sentence: Sentence, classes: dict[int, int]) -> list[Link]:
        """Returns the sentence's links if all of them are sound."""
        cutter = LinkCutter(sentence, self._lexicon, self._claims)
        written = []
        for use in cutter.uses():
            self.links[use.link] += use.weight
            if use.link not in self.witnesses:
                self.witnesses[use.link] = Witness(sentence.preceding + use.before, classes)
            if use.weight == 1:
                written.append(use.link)
        return written if cutter.is_whole else []

    def _add_ngrams(self, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            if piece.type >= 0:
                self._with_record[piece.type, piece.value] |= 1 << self._rows
        words = _words(pieces)
        for ngram in {tuple(words[at : at + size]) for at in range(len(words)) for size in (1, 2, 3, 4)}:
            self._with_ngram[ngram].append(self._rows)
        self._rows += 1

    def typicality(self, link: Link) -> float:
        """How much more than usual the link's n-grams match texts with the same records."""
        rows = (1 << self._rows) - 1
        for context in (link.source, link.target):
            if context.type >= 0:
                rows &= self._with_record[context.type, context.value]
        source = link.source
        slot = source.head or f"<{source.type}>"
        before = [source.previous_word, slot] if source.type >= 0 else ["."] * (source == FOLLOWING)
        words = [*before, *_words(link.pieces)]
        gain = 0.0
        for end in range(len(before) + 1, len(words) + 1):
            for size, usual in enumerate(USUAL_PRECISION[:end], 1):
                users = self._users(tuple(words[end - size : end])) & rows
                share = users.bit_count() / (rows.bit_count() + 2)
                gain += ((1 - (1 - share) ** WRITERS) / usual - 1) / len(USUAL_PRECISION)
        return gain

    def _users(self, ngram: tuple[str, ...]) -> int:
        if ngram not in self._ngram_bits:
            flags = np.zeros(self._rows, bool)
            flags[self._with_ngram.get(ngram, [])] = True
            packed = np.packbits(flags, bitorder="little").tobytes()
            self._ngram_bits[ngram] = int.from_bytes(packed, "little")
        return self._ngram_bits[ngram]

    def fit(self, context: Context, following: Piece | None, width: int) -> NDArray[np.float32]:
        """How well each value class suits a context, or the word that follows it there: the log of
        how often it was seen so, over how often chance would have it."""
        fits = np.zeros(width, np.float32)
        if context.type < 0:
            return fits
        kind = self._lexicon.types[context.type]
        if context.value:
            fits[:] = NEVER
            fits[kind.classes.index(context.value)] = 0
            return fits
        frame: tuple[int | str, ...] = (context.type, context.previous_word)
        if following is not None:
            frame += ("<slot>" if following.type >= 0 else following.key,)
        seen, wider = self._classes.get(frame, Counter()), self._classes.get(frame[:-1], Counter())
        for index in range(len(kind.classes)):
            expected = seen.total() * wider[index] / max(1, wider.total())
            fits[index] = math.log((seen[index] + 0.5) / (expected + 0.5))
        # A value that training hardly saw gets the frames that suit all values of its shape.
        for shape in range(len(SHAPES)):
            alike = [
                index
                for index, name in enumerate(kind.classes)
                if index >= len(SHAPES) and _shape(name) == shape
            ]
            if alike and self._classes[context.type,][shape] < MIN_CLASS_ROWS:
                fits[shape] = fits[alike].mean()
        return fits


def _shape(class_name: str) -> int:
    return 2 if class_name.startswith("…") else int(any(map(str.isdigit, class_name)))
