"""Cuts an example into sentences that can stand on their own."""

from dataclasses import dataclass

from phrasemill_core.wording.grammar import Grammar
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.tokens import SENTENCE_ENDS, Piece
from phrasemill_training.hsmm.claims import Reading
from phrasemill_training.hsmm.naming import Naming


@dataclass(frozen=True, slots=True)
class Sentence:
    pieces: list[Piece]
    opens_text: bool
    # The text before it, which the network reads when it segments the sentence.
    preceding: list[Piece]
    weight: float = 1.0


def sentences_of(reading: Reading, lexicon: Lexicon, naming: Naming) -> list[Sentence]:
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
        else:
            clause = _after_subject(pieces, lexicon.subject, lexicon.grammar)
            if len(names) == 1 and clause and naming.pronoun_takes(clause[0]):
                sentences.append(Sentence([naming.pronoun, *clause], False, preceding))
    return sentences


def _after_subject(pieces: list[Piece], subject: int, grammar: Grammar) -> list[Piece]:
    """The rest of a sentence that opens with the subject and its verb."""
    at = int(pieces[0].key == "the")
    is_plain = pieces[at].type == subject and grammar.is_finite_verb(pieces, at + 1)
    return pieces[at + 1 :] if is_plain else []
