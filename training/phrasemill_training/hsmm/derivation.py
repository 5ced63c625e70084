"""Derives the simpler English sentences that a written one implies.

They let any record be said alone, however the examples happened to combine them.
"""

import re
from collections.abc import Iterator

from phrasemill_core.english import singular
from phrasemill_core.wording.grammar import (
    BE,
    GENERIC_NOUNS,
    IRREGULAR_PARTICIPLES,
    PRONOUNS,
    RELATIVES,
    Grammar,
)
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.hsmm.frames import ends_noun_phrase, is_verb, opens_predicate
from phrasemill_training.hsmm.naming import EITHER_NUMBER, Naming
from phrasemill_training.hsmm.sentences import Sentence

# A derived sentence counts for this much of a written one, and a denial of one for less.
DERIVED_WEIGHT = 0.2
DENIAL_WEIGHT = 0.02

_PLACING = frozenset({"at", "by", "for", "from", "in", "near", "on"})
_YEAR = re.compile(r"\b\d{4}$")


def _word(text: str) -> Piece:
    return Piece(text, True)


def derived_sentences(
    sentence: Sentence, naming: Naming, lexicon: Lexicon, kind_noun: str
) -> Iterator[Sentence]:
    """Each predicate about the subject, once after its name and once after its pronoun."""
    pieces, grammar = sentence.pieces, lexicon.grammar
    verbs = [index for index in range(len(pieces)) if grammar.is_finite_verb(pieces, index)]
    if not verbs or not verbs[0]:
        return
    subject = pieces[: verbs[0]]
    nouns = GENERIC_NOUNS | {kind_noun}
    preceding = sentence.preceding or [*naming.first, Piece(".", False)]
    if (
        not any(piece.type == lexicon.subject >= 0 for piece in subject)
        and subject[-1].key not in nouns | PRONOUNS
    ):
        if (
            not sentence.opens_text
            and all(piece.type < 0 for piece in subject)
            and (denial := _denied(pieces[verbs[0] :], lexicon))
        ):
            yield Sentence([*subject, *denial], False, preceding, DENIAL_WEIGHT)
        return
    for index, piece in enumerate(subject[:-1]):
        if piece.type >= 0 and piece.type != lexicon.subject and subject[index + 1].type >= 0:
            yield Sentence(
                pieces[:index] + pieces[index + 1 :],
                sentence.opens_text,
                sentence.preceding,
                DERIVED_WEIGHT,
            )
    for predicate in _predicates(pieces, verbs, nouns, grammar):
        if any(piece.type == lexicon.subject >= 0 for piece in predicate):
            continue
        for words, weight in (
            (predicate, DERIVED_WEIGHT),
            (_denied(predicate, lexicon), DENIAL_WEIGHT),
        ):
            if words and naming.first_takes(words[0]):
                yield Sentence([*naming.first, *words], True, [], weight)
            if words and naming.pronoun_takes(words[0]):
                yield Sentence([naming.pronoun, *words], False, preceding, weight)


def _predicates(
    pieces: list[Piece], verbs: list[int], nouns: frozenset[str], grammar: Grammar
) -> Iterator[list[Piece]]:
    main = verbs[0]
    yield pieces[main:]
    is_copula, is_singular = pieces[main].key in BE, pieces[main].key.endswith("s")
    keys = [piece.key for piece in pieces]
    if "(" in keys[:main] and ")" in keys[:main] and keys[keys.index("(") + 1] == "born":
        yield [
            _word("was"),
            _word("born"),
            *pieces[keys.index("(") + 2 : keys.index(")")],
            pieces[-1],
        ]
    # In "is a flat in {city}", where the noun phrase ends.
    after_noun = -1
    if opens_predicate(pieces, main + 1):
        after_noun = next(
            (at for at in range(main + 2, len(pieces)) if ends_noun_phrase(pieces, at, grammar)), -1
        )
    for index in range(main + 1, len(pieces) - 1):
        before, key = pieces[index - 1], pieces[index].key
        follows_noun = before.type >= 0 or before.key in nouns or index == after_noun
        if index in verbs:
            if before.key in RELATIVES | PRONOUNS | {"and", "but"}:
                yield pieces[index:]
        elif not is_copula:
            continue
        elif key == "with" and follows_noun:
            yield [_word("has" if is_singular else "have"), *pieces[index + 1 :]]
        elif key in _PLACING and index == after_noun:
            yield [pieces[main], *pieces[index:]]
        elif (follows_noun or before.key in (",", "and")) and _is_participle(
            pieces, index, grammar
        ):
            rest = pieces[index:]
            slot = next((piece for piece in rest if piece.type >= 0), rest[0])
            is_past = rest[1].key == "by" or (
                rest[1].key in ("in", "on") and _YEAR.search(slot.text)
            )
            yield [_word("was" if is_singular else "were") if is_past else pieces[main], *rest]


def _is_participle(pieces: list[Piece], index: int, grammar: Grammar) -> bool:
    key = pieces[index].key
    return (key.endswith("ed") or key in IRREGULAR_PARTICIPLES) and is_verb(pieces, index, grammar)


def _denied(predicate: list[Piece], lexicon: Lexicon) -> list[Piece]:
    """A predicate that says one yes, turned to say no. Copy seldom says what a thing lacks."""
    slots = [piece for piece in predicate if piece.type >= 0]
    grammar = lexicon.grammar
    if len(slots) != 1 or not lexicon.types[slots[0].type].is_yes_no:
        return []
    keys = {piece.key for piece in predicate[:-1]}
    says = lexicon.types[slots[0].type].phrases.get(slots[0].text.lower())
    if (says, slots[0].value) != ("yes", "yes") or keys & (
        grammar.negators | grammar.boundaries - {"with"} | {"also"}
    ):
        return []
    verb, *rest = (piece._replace(value="no") if piece.value else piece for piece in predicate)
    if verb.key in BE | {"can", "do", "does"}:
        if rest[0].value:
            return [verb, rest[0]._replace(text=f"not {rest[0].text}"), *rest[1:]]
        return [verb, _word("not"), *rest]
    if verb.key in EITHER_NUMBER or is_verb(predicate, 1, grammar):
        return []
    return [
        _word("does" if verb.key.endswith("s") else "do"),
        _word("not"),
        _word("have" if verb.key == "has" else singular(verb.key)),
        *rest,
    ]
