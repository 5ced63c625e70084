"""Tells the words that label a value, as "weighs" and "per night" do, from claims.

A word stays if it asserts nothing, echoes its column's name, goes with nearly every mention of the
column, or tells the column from another with like values. Any other word varies from text to text
with no column to tell how, as "zip" does in "2 zip pockets".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise, permutations
from typing import NamedTuple

from phrasemill_core.columns.units import find_unit
from phrasemill_core.wording.alignment import Values
from phrasemill_core.wording.grammar import ATTRIBUTE_NOUNS, HAVE, NEVER_SAID
from phrasemill_core.wording.lexicon import SHAPES, Lexicon
from phrasemill_core.wording.repertoire import Status
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.generator.columns.echoes import echoes, stem
from phrasemill_training.generator.sentences.mentions import Mention
from phrasemill_training.generator.sentences.naming import Naming
from phrasemill_training.generator.sentences.statements import Words, slot_types
from phrasemill_training.generator.sentences.word_classes import (
    AUXILIARIES,
    PARTICLES,
    PLAIN_VERBS,
)

# The share of a column's mentions that a word needs, by what the word is.
NEARLY_ALWAYS, USUAL_VERB, USUAL_PREPOSITION, TELLING, SOMETIMES = 0.9, 0.5, 0.3, 0.4, 0.1
# Two columns are alike if this share of their values could be the other's.
ALIKE = 0.3
_PLAIN = AUXILIARIES | HAVE
_ORDINAL_ENDINGS = frozenset({"st", "nd", "rd", "th"})


class Doubt(NamedTuple):
    """Why some words are not used."""

    status: Status
    reason: str


def alike_types(rows: Sequence[Values], lexicon: Lexicon) -> dict[int, list[int]]:
    """For each type, those whose values a reader could take for its own: two times, two counts."""
    shapes: dict[int, Counter[str]] = defaultdict(Counter)
    for values in rows:
        for kind, items in values.items():
            if kind != lexicon.subject and not lexicon.types[kind].phrases:
                shapes[kind][re.sub(r"\d[\d.,]*", "0", items[0].lower())] += 1
    alike = defaultdict(list)
    for (kind, own), (other, theirs) in permutations(shapes.items(), 2):
        totals = own.total(), theirs.total()
        common = own.keys() & theirs.keys()
        if sum(min(own[each] / totals[0], theirs[each] / totals[1]) for each in common) >= ALIKE:
            alike[kind].append(other)
    return dict(alike)


class Labels:
    def __init__(
        self,
        mentions: Mapping[Mention, int],
        unfollowed: Iterable[tuple[int, Words, int]],
        lexicon: Lexicon,
        naming: Naming,
        alike: Mapping[int, Sequence[int]],
    ) -> None:
        self._lexicon, self._grammar, self._naming = lexicon, lexicon.grammar, naming
        self.alike = alike
        self._totals: Counter[int] = Counter()
        self._uses: dict[int, Counter[str]] = defaultdict(Counter)
        self._pairs: Counter[tuple[int, str, str]] = Counter()
        for mention, count in mentions.items():
            stems = self.stems(mention)
            for kind in set(slot_types(mention.noun.words)):
                self._totals[kind] += count
                self._uses[kind].update(dict.fromkeys(stems, count))
                for first, second in pairwise(mention.noun.words):
                    self._pairs[kind, stem(first.key), stem(second.key)] += count
        # A word is not nearly always there just because the sentences without it were not parsed.
        self._other_totals: Counter[int] = Counter()
        self._other_uses: dict[int, Counter[str]] = defaultdict(Counter)
        for kind, words, count in unfollowed:
            self._other_totals[kind] += count
            self._other_uses[kind].update({stem(one.key): count for one in self.content(words)})
        self._value_words = {
            word
            for kind in lexicon.types
            for value in (kind.phrases or kind.classes[len(SHAPES) :])
            for word in (value.split() if kind.phrases else [value.removeprefix("…, ")])
        }
        self._doubt = cache(self._find_doubt)

    def content(self, words: Iterable[Piece]) -> Iterator[Piece]:
        for piece in words:
            is_plain = piece.key in _PLAIN and self._grammar.is_english
            if self._grammar.is_content(piece) and not is_plain:
                yield piece

    def stems(self, mention: Mention) -> frozenset[str]:
        return frozenset(stem(piece.key) for piece in self.content(mention.words))

    def share(self, kind: int, word_stem: str) -> float:
        return self._uses[kind][word_stem] / max(1, self._totals[kind])

    def required(self, kind: int) -> list[str]:
        """The stems without which writers never say the type, such as its unit."""
        return [each for each in self._uses[kind] if self.share(kind, each) >= NEARLY_ALWAYS]

    def doubts(self, mention: Mention) -> Iterator[Doubt]:
        noun = mention.noun
        for words in (mention.subject, noun.words, noun.trailer):
            yield from filter(None, (self.of_noun(mention, words, at) for at in range(len(words))))
        kinds = tuple(slot_types(noun.words))
        for piece in self.content(mention.lead):
            is_plain = piece.key in PARTICLES or stem(piece.key) in PLAIN_VERBS
            if not is_plain and (doubt := self._doubt(kinds, piece.key, USUAL_VERB)):
                yield doubt
        for piece in self.content(mention.preposition):
            if doubt := self._doubt(kinds, piece.key, USUAL_PREPOSITION):
                yield doubt

    def of_noun(self, mention: Mention, words: Words, at: int) -> Doubt | None:
        """Of one word of a noun phrase."""
        piece, kinds, naming = words[at], tuple(slot_types(mention.noun.words)), self._naming
        is_own = piece.key == "their" and naming.pronoun.key == "they"
        if is_own or piece.key in naming.kind_modifiers | {naming.kind_noun}:
            return None
        if not any(self.content([piece])):
            return None
        is_attribute = self._grammar.is_english and piece.key in ATTRIBUTE_NOUNS
        doubt = self._doubt(kinds, piece.key, 0.0 if is_attribute else NEARLY_ALWAYS)
        if doubt and doubt.status == "suggested":
            is_needed = self._is_bound(mention, words, at) or self._tells_apart(mention, piece)
            return None if is_needed else doubt
        return doubt

    def is_unit(self, piece: Piece) -> bool:
        return not (piece.spaced and piece.text[0].isalpha()) or bool(find_unit(piece.text))

    def _find_doubt(self, kinds: tuple[int, ...], key: str, least: float) -> Doubt | None:
        names = [self._lexicon.types[kind].name for kind in kinds]
        if any(map(str.isdigit, key)) or (self._grammar.is_english and key in _ORDINAL_ENDINGS):
            return Doubt("dropped", f"“{key}” belongs to one example's number")
        if any(echoes(key, name) for name in names):
            return None
        if key in self._value_words:
            return Doubt("dropped", f"“{key}” is one row's value")
        if self._grammar.is_evaluation(key) or (self._grammar.is_english and key in NEVER_SAID):
            return Doubt("dropped", f"no column holds “{key}”")
        share = max(
            (self._uses[kind][stem(key)] + self._other_uses[kind][stem(key)])
            / max(1, self._totals[kind] + self._other_totals[kind])
            for kind in kinds
        )
        if share >= least:
            return None
        reason = f"“{key}” is in only {share:.0%} of the mentions of {names[0]}, and may be a claim"
        return Doubt("suggested", reason)

    def _is_bound(self, mention: Mention, words: Words, at: int) -> bool:
        """As "atomic" is to "number": the label after it never comes without it."""
        if at + 1 == len(words) or not any(self.content([words[at + 1]])):
            return False
        own, following = stem(words[at].key), stem(words[at + 1].key)
        return not self.of_noun(mention, words, at + 1) and any(
            self._pairs[kind, own, following] >= max(3, NEARLY_ALWAYS * self._uses[kind][following])
            for kind in slot_types(mention.noun.words)
        )

    def _tells_apart(self, mention: Mention, piece: Piece) -> bool:
        """As "return" does: without it, the words are those of another column."""
        own = stem(piece.key)
        rest, noun = self.stems(mention) - {own}, stem(self._naming.kind_noun)
        return bool(rest) and any(
            self.share(kind, own) >= TELLING
            and self.share(other, own) < SOMETIMES
            and all(self.share(other, each) >= SOMETIMES for each in rest - {noun})
            for kind in slot_types(mention.noun.words)
            for other in self.alike.get(kind, ())
        )
