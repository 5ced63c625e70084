"""Training text as arrays in temporary files, so that a corpus need not fit in memory."""

import hashlib
import tempfile
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from phrasemill_core.compression import lexicon
from phrasemill_core.compression.guards import TRIGGERS
from phrasemill_core.compression.vocabulary import ID_COLUMNS, Vocabulary
from phrasemill_core.compression.words import split_words
from phrasemill_training.loop import Indexes
from phrasemill_training.seq3.lines import read_lines
from phrasemill_training.seq3.pairs import align, mend, read_pairs
from phrasemill_training.seq3.parses import read_parses
from phrasemill_training.seq3.settings import Settings
from phrasemill_training.seq3.syntax import FLAGS

SHORTEST_SENTENCE = 3
LONGEST_SENTENCE = 64
MOST_MENDED_WORDS = 9
# A word that is capitalised more often than this may be a name.
NAME_SHARE = 0.1
_NEVER_PLAIN = (
    TRIGGERS | lexicon.NUMBER_WORDS | lexicon.MONTHS | lexicon.DAYS | lexicon.TIME_WORDS
) | (lexicon.UNITS | lexicon.PAST_OR_LESSER)


class Ragged:
    """Tables of integers with one width and many lengths: appended, sealed, then read."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - closed by seal
        self._ends = array("q", [0])

    def append(self, values: Iterable[int]) -> None:
        numbers = array("i", values)
        self._file.write(numbers)
        self._ends.append(self._ends[-1] + len(numbers) // self._width)

    def seal(self) -> None:
        with self._file as file:
            # One spare row, since an empty file cannot be mapped.
            file.write(bytes(4 * self._width))
            file.flush()
            self.rows = np.memmap(file, np.int32, "r").reshape(-1, self._width)
        self.starts: Indexes = np.array(self._ends[:-1], np.int64)
        self.lengths: Indexes = np.diff(self._ends)

    def __len__(self) -> int:
        return len(self._ends) - 1

    def stack(self, indexes: Indexes) -> NDArray[np.int64]:
        """[B, longest, width]. A shorter table repeats its last row."""
        lengths = self.lengths[indexes, None]
        steps = np.minimum(np.arange(lengths.max()), lengths - 1)
        return np.asarray(self.rows[self.starts[indexes, None] + steps], np.int64)


@dataclass
class Corpus:
    """Sentences, and for some of them a compression or a parse."""

    ids: Ragged = field(default_factory=lambda: Ragged(ID_COLUMNS))
    # Each step is a position to copy, or minus the id of a word to bring in. The last is END.
    targets: Ragged = field(default_factory=lambda: Ragged(1))
    parses: Ragged = field(default_factory=lambda: Ragged(2 + len(FLAGS)))
    # Sentence i has target i, if there is one, and parse parse_of[i], unless that is -1.
    parse_of: Indexes = field(default_factory=lambda: np.empty(0, np.int64))
    set_aside: int = 0
    mended: int = 0

    def seal(self) -> "Corpus":
        for table in (self.ids, self.targets, self.parses):
            table.seal()
        return self


def build_vocabulary(texts: Iterable[str], settings: Settings) -> Vocabulary:
    counts: Counter[str] = Counter()
    lower: Counter[str] = Counter()
    capitalised: Counter[str] = Counter()
    for text in texts:
        words = split_words(text)
        counts.update([word.key for word in words])
        if not text.islower():
            for word in words[1:]:
                (lower if text[word.start].islower() else capitalised)[word.key] += 1
    counts.pop("<unk>", None)
    known = [word for word, count in counts.most_common(settings.input_words) if count > 1]
    # Only cased text can show that a word is no name.
    plain = [
        word
        for word in known[: settings.output_words]
        if word in lexicon.FUNCTION_WORDS or capitalised[word] < NAME_SHARE * (lower[word] - 2)
    ]
    return Vocabulary(
        known, [w for w in plain if w.isalpha() and w != "i" and w not in _NEVER_PLAIN]
    )


def sentence_corpus(path: Path, vocabulary: Vocabulary) -> Corpus:
    corpus = Corpus()
    for text in read_lines(path):
        words = split_words(text)
        if SHORTEST_SENTENCE <= len(words) <= LONGEST_SENTENCE:
            corpus.ids.append(vocabulary.encode(text, words))
        else:
            corpus.set_aside += bool(words)
    corpus.parse_of = np.full(len(corpus.ids), -1)
    return corpus.seal()


def supervised_corpus(
    pairs: Path | None, parses: Path | None, vocabulary: Vocabulary, output_size: int
) -> Corpus:
    """A sentence that both files hold is one example, and is encoded once for both losses."""
    corpus = Corpus()
    digests = array("q")
    for text, compression in read_pairs(pairs) if pairs else ():
        words, short = split_words(text), split_words(compression)
        if not (short and SHORTEST_SENTENCE <= len(words) <= LONGEST_SENTENCE):
            corpus.set_aside += 1
            continue
        aligned = align(words, short)
        copied = [index for index in aligned if index >= 0]
        kept = mend(words, copied)
        if len(copied) == len(aligned) and len(kept) <= len(copied) + MOST_MENDED_WORDS:
            corpus.mended += kept != copied
            steps = [index + 1 for index in kept]
        elif kept == copied:
            brought_in = [vocabulary.ids.get(word.key, output_size) for word in short]
            steps = [
                index + 1 if index >= 0 else -word_id
                for index, word_id in zip(aligned, brought_in, strict=True)
                if index >= 0 or word_id < output_size
            ]
        else:
            # Too far from the truth, or reworded and so with no place to put a hedge back.
            corpus.set_aside += 1
            continue
        ids = vocabulary.encode(text, words)
        corpus.ids.append(ids)
        corpus.targets.append([*steps, len(words) + 1])
        digests.append(_digest(ids))
    _add_parses(corpus, parses, vocabulary, np.array(digests, np.int64))
    return corpus.seal()


def _add_parses(
    corpus: Corpus, path: Path | None, vocabulary: Vocabulary, digests: Indexes
) -> None:
    order = np.argsort(digests)
    ordered = digests[order]
    parse_of = array("q", [-1]) * len(digests)
    for parsed in read_parses(path) if path else ():
        if not SHORTEST_SENTENCE <= len(parsed.words) <= LONGEST_SENTENCE:
            corpus.set_aside += 1
            continue
        ids = vocabulary.encode(parsed.text, parsed.words)
        digest = _digest(ids)
        place = ordered.searchsorted(digest)
        if place < len(ordered) and ordered[place] == digest:
            parse_of[order[place]] = len(corpus.parses)
        else:
            corpus.ids.append(ids)
            parse_of.append(len(corpus.parses))
        corpus.parses.append(chain.from_iterable(parsed.rows))
    corpus.parse_of = np.array(parse_of, np.int64)


def _digest(ids: Sequence[int]) -> int:
    return int.from_bytes(hashlib.blake2b(array("i", ids), digest_size=8).digest(), signed=True)


def uniform_batches(
    corpus: Corpus, examples: Indexes, size: int, rng: np.random.Generator
) -> list[Indexes]:
    """Shuffled batches whose sentences have one length and one kind of label: no padding."""
    labels = 2 * (examples < len(corpus.targets)) + (corpus.parse_of[examples] >= 0)
    groups = 4 * corpus.ids.lengths[examples] + labels
    order = np.lexsort((rng.random(len(examples)), groups))
    batches = [
        batch
        for group in np.split(examples[order], np.flatnonzero(np.diff(groups[order])) + 1)
        for batch in np.array_split(group, -(-len(group) // size))
    ]
    return [batches[index] for index in rng.permutation(len(batches))]
