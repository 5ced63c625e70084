"""Sentences and example compressions as the ids that the network reads."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from phrasemill_core.compression.vocabulary import ID_COLUMNS, Vocabulary
from phrasemill_core.compression.word_classes import FACTS
from phrasemill_core.compression.words import split_words
from phrasemill_training.lines import read_lines
from phrasemill_training.loop import Indexes
from phrasemill_training.ragged import Ragged
from phrasemill_training.seq3.pairs import align, read_pairs
from phrasemill_training.seq3.settings import Settings

SHORTEST_SENTENCE = 3
LONGEST_SENTENCE = 64
# A word that is capitalised more often than this may be a name.
NAME_SHARE = 0.1


@dataclass
class Corpus:
    """Sentences, and either a compression for each or none."""

    ids: Ragged = field(default_factory=lambda: Ragged(ID_COLUMNS))
    # Each step is a position to copy, or minus the id of a word to bring in. The last is END.
    targets: Ragged = field(default_factory=lambda: Ragged(1))
    set_aside: int = 0

    def seal(self) -> "Corpus":
        for table in (self.ids, self.targets):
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
        if capitalised[word] < NAME_SHARE * (lower[word] - 2)
    ]
    return Vocabulary(known, [w for w in plain if w.isalpha() and w != "i" and w not in FACTS])


def sentence_corpus(path: Path, vocabulary: Vocabulary) -> Corpus:
    corpus = Corpus()
    for text in read_lines(path):
        words = split_words(text)
        if SHORTEST_SENTENCE <= len(words) <= LONGEST_SENTENCE:
            corpus.ids.append(vocabulary.encode(text, words))
        else:
            corpus.set_aside += bool(words)
    return corpus.seal()


def pair_corpus(path: Path, vocabulary: Vocabulary, output_size: int) -> Corpus:
    corpus = Corpus()
    for text, compression in read_pairs(path):
        words, short = split_words(text), split_words(compression)
        if not (short and SHORTEST_SENTENCE <= len(words) <= LONGEST_SENTENCE):
            corpus.set_aside += 1
            continue
        brought_in = [vocabulary.ids.get(word.key, output_size) for word in short]
        steps = [
            index + 1 if index >= 0 else -word_id
            for index, word_id in zip(align(words, short), brought_in, strict=True)
            if index >= 0 or word_id < output_size
        ]
        corpus.ids.append(vocabulary.encode(text, words))
        corpus.targets.append([*steps, len(words) + 1])
    return corpus.seal()


def uniform_batches(
    corpus: Corpus, examples: Indexes, size: int, rng: np.random.Generator
) -> list[Indexes]:
    """Shuffled batches whose sentences have one length: no padding."""
    groups = corpus.ids.lengths[examples]
    order = np.lexsort((rng.random(len(examples)), groups))
    batches = [
        batch
        for group in np.split(examples[order], np.flatnonzero(np.diff(groups[order])) + 1)
        for batch in np.array_split(group, -(-len(group) // size))
    ]
    return [batches[index] for index in rng.permutation(len(batches))]
