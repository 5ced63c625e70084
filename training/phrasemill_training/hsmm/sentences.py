"""Cuts an example into sentences, and derives the simpler English sentences that they imply."""

from collections.abc import Iterator
from dataclasses import dataclass

from phrasemill_core.wording.grammar import BE, GENERIC_NOUNS, RELATIVES, Grammar
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.tokens import SENTENCE_ENDS, Piece
from phrasemill_training.hsmm.claims import Reading

# A derived sentence counts for this much of a written one.
DERIVED_WEIGHT = 0.2

_IT = Piece("it", True)


@dataclass(frozen=True, slots=True)
class Sentence:
    pieces: list[Piece]
    opens_text: bool
    # The text before it, which the network reads when it segments the sentence.
    preceding: list[Piece]
    weight: float = 1.0


def sentences_of(reading: Reading, lexicon: Lexicon) -> list[Sentence]:
    """The sentences that can stand where they are: the first names the subject, and no other."""
    sentences: list[Sentence] = []
    start = 0
    for end, piece in enumerate(reading.pieces, 1):
        if piece.key not in SENTENCE_ENDS:
            continue
        pieces, preceding = reading.pieces[start:end], reading.pieces[:start]
        pieces[0] = pieces[0]._replace(spaced=True)
        start = end
        names = [index for index, one in enumerate(pieces) if one.type == lexicon.subject >= 0]
        if not preceding:
            if len(names) == 1 or lexicon.subject < 0:
                sentences.append(Sentence(pieces, True, preceding))
        elif not names:
            sentences.append(Sentence(pieces, False, preceding))
        elif len(names) == 1 and (clause := _after_subject(pieces, lexicon.subject, lexicon.grammar)):
            sentences.append(Sentence([_IT, *clause], False, preceding))
    return sentences


def _after_subject(pieces: list[Piece], subject: int, grammar: Grammar) -> list[Piece]:
    """The rest of a sentence that opens with the subject and its verb."""
    at = int(pieces[0].key == "the")
    is_plain = pieces[at].type == subject and grammar.is_finite_verb(pieces, at + 1)
    return pieces[at + 1 :] if is_plain else []


def derived_sentences(
    sentence: Sentence, naming: list[Piece], lexicon: Lexicon, kind_noun: str
) -> Iterator[Sentence]:
    """Each predicate about the subject, once after `naming` and once after "it".

    This lets any record open a sentence, however the examples happened to combine them.
    """
    pieces, grammar = sentence.pieces, lexicon.grammar
    if not grammar.is_english:
        return
    nouns = GENERIC_NOUNS | {kind_noun}
    verbs = [index for index in range(len(pieces)) if grammar.is_finite_verb(pieces, index)]
    if not verbs or not verbs[0]:
        return
    subject = pieces[: verbs[0]]
    names_subject = any(piece.type == lexicon.subject >= 0 for piece in subject)
    if not (names_subject or subject[-1].key == "it" or subject[-1].key in nouns):
        return
    predicates = []
    for index in range(verbs[0], len(pieces) - 1):
        before = pieces[index - 1]
        follows_noun = before.type >= 0 or before.key in nouns
        if index in verbs and (index == verbs[0] or before.key in RELATIVES | {"and", "but", "it"}):
            predicates.append(pieces[index:])
        elif pieces[index].key == "with" and follows_noun and pieces[verbs[0]].key in BE:
            predicates.append([Piece("has", True), *pieces[index + 1 :]])
    for predicate in predicates:
        if all(piece.type != lexicon.subject or piece.type < 0 for piece in predicate):
            yield Sentence([*naming, *predicate], True, [], DERIVED_WEIGHT)
            preceding = sentence.preceding or [*naming, Piece(".", False)]
            yield Sentence([_IT, *predicate], False, preceding, DERIVED_WEIGHT)
