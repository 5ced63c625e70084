"""Judges a whole sentence: each of its mentions, and then what only the whole shows."""

from collections.abc import Iterator

from phrasemill_core.english import singular
from phrasemill_core.wording.alignment import says_its_value
from phrasemill_core.wording.grammar import DETERMINERS
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_training.generator.sentences.evidence import Evidence
from phrasemill_training.generator.sentences.labels import Doubt
from phrasemill_training.generator.sentences.mentions import mentions
from phrasemill_training.generator.sentences.statements import Statement, Topic, Words, slot_types


def doubt_of(
    statement: Statement, words: Words, lexicon: Lexicon, evidence: Evidence
) -> Doubt | None:
    """The gravest, or None for a sentence that may be used."""
    doubts = [*filter(None, map(evidence.doubt, mentions(statement, lexicon)))]
    doubts += (Doubt("dropped", fault) for fault in _faults(words, lexicon))
    if statement.topic is Topic.OTHER and _lacks_determiner(statement.subject.words):
        doubts.append(Doubt("suggested", "its subject has no article"))
    return min(doubts, key=lambda doubt: doubt.status, default=None)


def _lacks_determiner(subject: Words) -> bool:
    is_plural = any(singular(piece.key) != piece.key for piece in subject)
    return not is_plural and subject[0].key not in DETERMINERS | {"there", "you", "your"}


def _faults(words: Words, lexicon: Lexicon) -> Iterator[str]:
    grammar, said = lexicon.grammar, slot_types(words)
    if len(set(said)) < len(said):
        yield "it says a record twice"
    first = words[0]
    if first.key == "you" and words[1].key in ("is", "was", "has"):
        yield "its verb belongs to another subject"
    if first.type >= 0 and not first.value and first.type != lexicon.subject:
        kind = lexicon.types[first.type]
        if kind.format.get("case") or kind.examples[0][:1].islower():
            yield "a copied value keeps its case, so it cannot open a sentence"
    scopes = grammar.negation_scopes(words)
    for index, (piece, is_negated) in enumerate(zip(words, scopes, strict=True)):
        if piece.value and not says_its_value(piece, is_negated, lexicon):
            yield "its negation does not fit the value"
        elif is_negated and piece.type >= 0 and not piece.value:
            yield "a negation reaches a value that it is not meant for"
        elif piece.key in grammar.negators:
            denied = (one.value for one, scope in zip(words, scopes, strict=True) if scope)
            if not any(denied):
                yield "it denies what no column does"
        elif piece.text.startswith("not ") and _is_in_noun_phrase(words[:index]):
            yield "“not” cannot stand before a noun"


def _is_in_noun_phrase(before: Words) -> bool:
    return bool(before) and (before[-1].key in ("a", "the") or before[-1].type >= 0)
