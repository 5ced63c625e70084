"""Retells the examples in used sentences alone, as close as can be to how most writers put them.

The network's last stage learns from these texts. Sets of types are the bits of an integer.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from phrasemill_core.wording.lexicon import SHAPES, Classes, Lexicon, shape_of
from phrasemill_core.wording.repertoire import LearnedSentence
from phrasemill_training.generator.columns.learning import Aligned
from phrasemill_training.generator.sentences.consensus import Consensus
from phrasemill_training.generator.sentences.statements import Words, slot_types

# The network learns from two texts for each example, within these bounds.
FEWEST_LESSONS, MOST_LESSONS = 800, 12_000
# Requests will have other records than the examples. So a row may gain another's records, lose
# some, or have unseen values, and some sentences may be banned, each with this chance.
MERGED, LOST, UNSEEN, BANNED = 0.4, 0.1, 0.05, 0.25
MOST_RECORDS = 12
# Stored templates are made for this many of the commonest sets of records.
MOST_STORED = 3_000
# What a word sequence loses where a text says it again, and what each sentence costs.
REPEAT_COST, SENTENCE_COST = 0.5, 2.0
# The wordings tried for each set of types, and the partial texts kept for each number of them.
WORDINGS, KEPT = 2, 24
# For a record that no used sentence can say beside the others.
_OMISSION_COST = 100.0


class Retold(NamedTuple):
    sentences: tuple[Words, ...]
    classes: Classes


class Retellings(NamedTuple):
    # What the network is to learn.
    lessons: list[Retold]
    # Each text that an example is retold as, with the number of such examples.
    examples: Mapping[tuple[Words, ...], int]


class _Sentence(NamedTuple):
    words: Words
    learned: LearnedSentence
    types: int
    sequences: int
    # The value classes that it is not for.
    barred: frozenset[tuple[int, int]]


class _Partial(NamedTuple):
    gain: float
    sequences: int
    sentences: tuple[_Sentence, ...]


class _Reteller:
    def __init__(
        self, examples: Sequence[Aligned], used: Mapping[Words, LearnedSentence], lexicon: Lexicon
    ) -> None:
        self._lexicon, self._consensus = lexicon, Consensus(examples, list(used), lexicon)
        self._by_types: dict[int, list[_Sentence]] = defaultdict(list)
        for words, learned in used.items():
            sentence = self._sentence(words, learned)
            self._by_types[sentence.types].append(sentence)
        places = defaultdict(list)
        for example in examples:
            for index, piece in enumerate(example.pieces):
                places[piece.type].append(index / len(example.pieces))
        self._places = {kind: sum(some) / len(some) for kind, some in places.items()}
        self._ranked = cache(self._rank)

    def _sentence(self, words: Words, learned: LearnedSentence) -> _Sentence:
        lexicon = self._lexicon
        barred = {
            (kind := lexicon.type_index(name), lexicon.types[kind].classes.index(value))
            for name, value in learned.unsuited
        }
        for slot in (piece for piece in words if piece.value):
            classes = enumerate(lexicon.types[slot.type].classes)
            barred |= {(slot.type, index) for index, value in classes if value != slot.value}
        types = sum(1 << kind for kind in slot_types(words))
        return _Sentence(words, learned, types, self._consensus.sequences(words), frozenset(barred))

    def _rank(self, types: int, classes: Classes) -> list[tuple[float, _Sentence]]:
        true = (each for each in self._by_types[types] if each.barred.isdisjoint(classes))
        gains = ((self._consensus.gain(each.words, classes), each) for each in true)
        return sorted(gains, key=lambda pair: -pair[0])

    def retell(self, classes: Classes, rng: random.Random | None = None) -> Retold:
        """With `rng`, as if half of the sentences were banned."""
        wanted = sum(1 << kind for kind, _ in classes)
        options: dict[int, list[tuple[float, _Sentence]]] = defaultdict(list)
        for types in self._by_types:
            if not types & ~wanted:
                ranked = self._ranked(
                    types, tuple(each for each in classes if types >> each[0] & 1)
                )
                allowed = [each for each in ranked if not rng or rng.random() < 0.5]
                options[types & -types] += allowed[:WORDINGS]
        return Retold(self._in_order(self._cover(wanted, options)), classes)

    def _cover(
        self, wanted: int, options: Mapping[int, list[tuple[float, _Sentence]]]
    ) -> tuple[_Sentence, ...]:
        """`options` has the sentences by their lowest type, so each cover is reached once."""
        levels: list[dict[int, _Partial]] = [{} for _ in range(wanted.bit_count() + 1)]
        levels[-1][wanted] = _Partial(0.0, 0, ())

        def offer(left: int, partial: _Partial) -> None:
            rivals = levels[left.bit_count()]
            if left not in rivals or rivals[left].gain < partial.gain:
                rivals[left] = partial

        for level in reversed(levels[1:]):
            best = sorted(level.items(), key=lambda pair: -pair[1].gain)[:KEPT]
            for left, (gain, seen, chosen) in best:
                lowest, spent = left & -left, seen & self._consensus.once_only
                offer(left ^ lowest, _Partial(gain - _OMISSION_COST, seen, chosen))
                is_introduced = any(each.learned.introduces for each in chosen)
                for own, each in options.get(lowest, ()):
                    if not (each.types & ~left or (is_introduced and each.learned.introduces)):
                        total = (
                            gain
                            + own
                            - SENTENCE_COST
                            - REPEAT_COST * (each.sequences & spent).bit_count()
                        )
                        offer(
                            left ^ each.types,
                            _Partial(total, seen | each.sequences, (*chosen, each)),
                        )
        return levels[0][0].sentences

    def _in_order(self, sentences: Sequence[_Sentence]) -> tuple[Words, ...]:
        """As the writers order the records, so far as each sentence may stand there."""

        def place(sentence: _Sentence) -> tuple[bool, float]:
            types = slot_types(sentence.words)
            is_first = sentence.learned.introduces or self._lexicon.subject in types
            return not is_first, sum(self._places.get(kind, 1.0) for kind in types) / len(types)

        ordered = sorted(sentences, key=place)
        pronouns = [at for at, each in enumerate(ordered) if each.learned.has_pronoun]
        late = [each for each in ordered[: max(pronouns, default=0)] if each.learned.turns_away]
        return tuple(each.words for each in (*(one for one in ordered if one not in late), *late))


def _varied(examples: Sequence[Aligned], lexicon: Lexicon, rng: random.Random) -> Classes:
    row = dict(rng.choice(examples).classes)
    if rng.random() < MERGED:
        row = dict(rng.choice(examples).classes) | row
    others = [kind for kind in row if kind != lexicon.subject]
    lost = [kind for kind in others if rng.random() < LOST]
    for kind in {*lost, *rng.sample(others, max(0, len(others) - MOST_RECORDS))}:
        del row[kind]
    if lexicon.subject in row and rng.random() < LOST / 4:
        del row[lexicon.subject]
    for kind, value_class in row.items():
        own = lexicon.types[kind]
        if value_class >= len(SHAPES) and not own.phrases and rng.random() < UNSEEN:
            row[kind] = shape_of(own.classes[value_class])
    return tuple(sorted(row.items()))


def retell(
    examples: Sequence[Aligned], used: Mapping[Words, LearnedSentence], lexicon: Lexicon, seed: int
) -> Retellings:
    if not used:
        return Retellings([], {})
    reteller, rng = _Reteller(examples, used, lexicon), random.Random(seed)
    lessons = [
        reteller.retell(_varied(examples, lexicon, rng), rng if rng.random() < BANNED else None)
        for _ in range(min(MOST_LESSONS, max(FEWEST_LESSONS, 2 * len(examples))))
    ]
    texts: Counter[tuple[Words, ...]] = Counter()
    for classes, count in Counter(each.classes for each in examples).most_common(MOST_STORED):
        sentences = reteller.retell(classes).sentences
        if sentences and lexicon.subject in (-1, *slot_types(sentences[0])):
            texts[sentences] += count
    return Retellings([each for each in lessons if each.sentences], texts)
