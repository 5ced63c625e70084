"""An aligned text as sentences, and each sentence as statements."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from phrasemill_core.english import ABBREVIATIONS
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.tokens import SENTENCE_ENDS, Piece
from phrasemill_training.generator.sentences.naming import Naming
from phrasemill_training.generator.sentences.statements import (
    STOP,
    Noun,
    Statement,
    Topic,
    Words,
    blank,
    said_types,
    slot_types,
    written_out,
)
from phrasemill_training.generator.sentences.trimming import with_kinds

MAX_SENTENCE_PIECES = 80


class Written(NamedTuple):
    """A sentence of an example that says a record."""

    words: Words
    start: int
    end: int


def written_sentences(pieces: Sequence[Piece]) -> Iterator[Written]:
    first = 0
    for last, piece in enumerate(pieces):
        if piece.key in SENTENCE_ENDS and not _is_abbreviation(pieces, last):
            own = pieces[first:last]
            if any(one.type >= 0 for one in own) and len(own) <= MAX_SENTENCE_PIECES:
                words = (blank(own[0])._replace(spaced=True), *map(blank, own[1:]))
                stop = STOP._replace(text=piece.text)
                yield Written((*words, stop), own[0].start, piece.end)
            first = last + 1


def _is_abbreviation(pieces: Sequence[Piece], stop: int) -> bool:
    is_inner = 0 < stop < len(pieces) - 1 and pieces[stop + 1].text[:1].islower()
    return (
        is_inner
        and pieces[stop - 1].key in ABBREVIATIONS - {"in", "no"}
        and pieces[stop + 1].key not in ("it", "the", "this", "a")
    )


def unparsed(words: Words) -> Statement:
    return Statement(Topic.UNPARSED, Noun(words[:-1]))


def with_topics(parsed: Sequence[Statement], naming: Naming, lexicon: Lexicon) -> list[Statement]:
    """Those that say a record, with what each is about."""
    found = []
    for statement in (with_kinds(naming.with_topic(each), naming) for each in parsed):
        in_subject = slot_types(statement.subject.words)
        if statement.topic is not Topic.OTHER or not in_subject:
            found.append(statement)
        # Such as "Dogs are welcome", whose words all belong to its one record.
        elif said_types(statement) == in_subject[:1] != [lexicon.subject]:
            found.append(unparsed(written_out(statement, False)))
    return [statement for statement in found if said_types(statement)]
