"""Gives each candidate its status, and keeps a list short enough to read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, takewhile

from phrasemill_core.english import indefinite_article
from phrasemill_core.wording.grammar import PRONOUNS
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.parts import Part, Template
from phrasemill_core.wording.repertoire import LearnedSentence
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.generator.columns.learning import Aligned
from phrasemill_training.generator.sentences.labels import NEARLY_ALWAYS
from phrasemill_training.generator.sentences.learning import Candidate, Reader, candidates
from phrasemill_training.generator.sentences.mentions import mentions
from phrasemill_training.generator.sentences.statements import Statement, Topic, Words, slot_types

# This many examples must imply a sentence.
MIN_SUPPORT = 2
# The most that are used for one set of records, and in all; and the most of each other status.
WORDINGS, MOST_USED, MOST_LISTED = 12, 3_000, 200
# Where sentences are ranked, an example that merely implies one counts this much.
IMPLIED_WEIGHT = 0.1


def spaced_text(pieces: Iterable[Piece]) -> str:
    return "".join(" " * piece.spaced + piece.text for piece in pieces)


def as_part(pieces: Sequence[Piece], state: int, lexicon: Lexicon) -> Part:
    text, slot = spaced_text(pieces), pieces[0]
    return Part(text, state, lexicon.types[slot.type].name if slot.type >= 0 else "", slot.value)


def with_articles(words: Words, lexicon: Lexicon) -> Words:
    """ "A" as "an" where the next word wants it. Before a copied value, the prose decides."""
    return tuple(
        piece._replace(text=indefinite_article(following.text))
        if piece.text == "a" and piece.type < 0 and following.text and lexicon.grammar.is_english
        else piece
        for piece, following in pairwise((*words, words[-1]))
    )


def _unsegmented(words: Words, lexicon: Lexicon) -> Template:
    runs: list[list[Piece]] = []
    for piece in with_articles(words, lexicon):
        if runs and piece.type < 0 and runs[-1][0].type < 0:
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return tuple(as_part(run, 0, lexicon) for run in runs)


@dataclass(frozen=True)
class Sentences:
    """What the second stage learned."""

    # With the words that label each type.
    lexicon: Lexicon
    reader: Reader
    # Best supported first. The network has yet to segment them.
    used: Mapping[Words, LearnedSentence]
    unused: Sequence[LearnedSentence]
    # How many examples hold each word that no used sentence has.
    claims: Counter[str]

    def units(self, kind: int) -> tuple[str, str] | None:
        """The sign before and the unit after nearly every number of the type, if it has one."""
        return self._units.get(kind)

    @cached_property
    def _units(self) -> dict[int, tuple[str, str]]:
        labels, counts = self.reader.labels, defaultdict[int, Counter[tuple[str, str]]](Counter)
        for words, sources in self.reader.sources.items():
            for at, slot in enumerate(words):
                if slot.type >= 0 and self.lexicon.types[slot.type].examples[0][-1:].isdigit():
                    sign = "".join(one.text for one in labels.content(words[:at][-1:]))
                    unit = takewhile(
                        lambda one: any(labels.content([one])) and labels.is_unit(one),
                        words[at + 1 :],
                    )
                    after = spaced_text(unit)
                    counts[slot.type][sign * (not slot.spaced), after] += len(sources)
        return {
            kind: marks
            for kind, seen in counts.items()
            for marks, count in seen.most_common(1)
            if any(marks) and count >= NEARLY_ALWAYS * seen.total()
        }


def learn_sentences(examples: Sequence[Aligned], lexicon: Lexicon, quoted: int) -> Sentences:
    """Each sentence keeps up to `quoted` of those that it was learned from."""
    reader = Reader(examples, lexicon)
    found = [
        pair for pair in candidates(reader, examples).items() if pair[1].support >= MIN_SUPPORT
    ]
    found.sort(key=lambda pair: -(pair[1].whole + IMPLIED_WEIGHT * pair[1].support))
    used: dict[Words, LearnedSentence] = {}
    unused: list[LearnedSentence] = []
    counts: Counter[object] = Counter()
    for words, candidate in found:
        says = frozenset((piece.type, piece.value) for piece in words if piece.type >= 0)
        # Every record must be able to stand alone.
        is_alone = len({kind for kind, _ in says} - {lexicon.subject}) <= 1
        if counts[says] >= WORDINGS * (1 + is_alone) or (len(used) >= MOST_USED and not is_alone):
            continue
        statement = candidate.statement
        doubt = reader.doubt(statement, words) if statement else candidate.doubt
        sentence = _sentence(words, candidate, lexicon, quoted)
        if statement and not doubt:
            counts[says] += 1
            used[words] = _with_conditions(sentence, statement, reader)
        elif doubt and counts[doubt.status] < MOST_LISTED and (is_alone or not statement):
            counts[doubt.status] += 1
            unused.append(replace(sentence, status=doubt.status, reason=doubt.reason))
    ranked = dict(sorted(used.items(), key=lambda pair: -pair[1].support))
    unused.sort(key=lambda sentence: -sentence.support)
    return Sentences(
        _with_labels(lexicon, ranked, reader), reader, ranked, unused, _claims(reader, ranked)
    )


def _sentence(words: Words, candidate: Candidate, lexicon: Lexicon, quoted: int) -> LearnedSentence:
    return LearnedSentence(
        _unsegmented(words, lexicon),
        reason="its records fill it, and each of its words goes with them",
        support=candidate.support,
        quotations=tuple(candidate.quotations[:quoted]),
    )


def _with_conditions(
    sentence: LearnedSentence, statement: Statement, reader: Reader
) -> LearnedSentence:
    """With where it may stand, and the values that do not suit it."""
    lexicon, subject = reader.lexicon, statement.subject.words
    is_other = statement.topic in (Topic.OTHER, Topic.UNPARSED) and lexicon.grammar.is_english
    opening = subject[0].key
    unsuited = (
        each for one in mentions(statement, lexicon) for each in reader.evidence.unsuited(one)
    )
    words = {word for part in sentence.parts for word in part.text.split()}
    return replace(
        sentence,
        introduces=statement.topic is Topic.EXISTENCE
        or (lexicon.subject < 0 and statement.subject.is_kind and len(subject) > 2),
        has_pronoun=lexicon.grammar.is_english and not words.isdisjoint(PRONOUNS),
        turns_away=is_other and opening not in ("its", "their", "there", "you"),
        unsuited=tuple(sorted(set(unsuited))),
    )


def _with_labels(
    lexicon: Lexicon, used: Mapping[Words, LearnedSentence], reader: Reader
) -> Lexicon:
    """For mending, and for telling whether an editor's example leaves a value bare."""
    labels: dict[int, set[str]] = {index: set() for index in range(len(lexicon.types))}
    for words in used:
        if len(own := set(slot_types(words)) - {lexicon.subject}) == 1:
            keys = {piece.key for piece in reader.labels.content(words)}
            labels[own.pop()] |= keys - {reader.naming.kind_noun}
    types = [
        replace(kind, labels=sorted(labels[index]), needs_label=reader.evidence.needs_label(index))
        for index, kind in enumerate(lexicon.types)
    ]
    return replace(lexicon, types=types)


def _claims(reader: Reader, used: Mapping[Words, LearnedSentence]) -> Counter[str]:
    known = {piece.key for words in used for piece in words}
    counts: Counter[str] = Counter()
    for words, sources in reader.sources.items():
        own = {piece.key for piece in reader.labels.content(words) if piece.key[0].isalpha()}
        counts.update(dict.fromkeys(sorted(own - known), len(sources)))
    return counts
