"""A sentence as a subject and the phrases said of it. It is hashable, so like ones count as one."""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from phrasemill_core.wording.tokens import Piece

Words = tuple[Piece, ...]

STOP, COMMA = Piece(".", False), Piece(",", False)


def word(text: str) -> Piece:
    return Piece(text, True)


def blank(piece: Piece) -> Piece:
    """Without what belongs to one example: the place, and a copied value."""
    is_copy = piece.type >= 0 and not piece.value
    return Piece("" if is_copy else piece.text, piece.spaced, 0, piece.type, piece.value)


def slot_types(words: Words) -> list[int]:
    return [piece.type for piece in words if piece.type >= 0]


class Role(IntEnum):
    PREDICATE = auto()
    PARTICIPLE = auto()
    PREPOSITION = auto()
    WITH = auto()
    RELATIVE = auto()
    BRACKETS = auto()


class Topic(IntEnum):
    """What a statement is about."""

    # The thing described: by its name, a pronoun or its kind.
    THING = auto()
    # "There is a ...", of the thing.
    EXISTENCE = auto()
    OTHER = auto()
    # Its words are not taken apart.
    UNPARSED = auto()


class Noun(NamedTuple):
    """A noun phrase or an adjective."""

    words: Words
    # What follows it and holds no slot, as "per night" does.
    trailer: Words = ()
    # Whether it says what kind of thing this is: "a {colour} bag".
    is_kind: bool = False
    # Whether words that it may depend on were cut, so that it shows nothing of how writers write.
    is_cut: bool = False


class Phrase(NamedTuple):
    role: Role
    # Its verb with any auxiliaries, its preposition, or its relative pronoun.
    lead: Words
    objects: tuple[Noun, ...] = ()
    # The phrases that hang on it. Those of a relative pronoun are predicates.
    tails: "tuple[Phrase, ...]" = ()
    # The "and" or "but" before it.
    joint: str = ""


class Statement(NamedTuple):
    topic: Topic
    subject: Noun
    predicates: tuple[Phrase, ...] = ()
    # The phrases before the subject, and those between it and its verb.
    fronts: tuple[Phrase, ...] = ()
    asides: tuple[Phrase, ...] = ()


def nouns_in(statement: Statement) -> Iterator[Noun]:
    def under(phrases: tuple[Phrase, ...]) -> Iterator[Noun]:
        for phrase in phrases:
            yield from phrase.objects
            yield from under(phrase.tails)

    yield from under(statement.fronts)
    yield statement.subject
    yield from under(statement.asides + statement.predicates)


def said_types(statement: Statement) -> list[int]:
    return [kind for noun in nouns_in(statement) for kind in slot_types(noun.words)]


def written_out(statement: Statement, has_serial_comma: bool) -> Words:
    """The sentence, with commas and joints as its present phrases need them."""
    words: list[Piece] = []

    def joint(index: int, count: int, text: str) -> None:
        if index and (index < count - 1 or (count > 2 and has_serial_comma)):
            words.append(COMMA)
        if index and index == count - 1:
            words.append(word(text))

    def add(more: Words) -> None:
        if more:
            is_opened = bool(words) and words[-1].text == "("
            words.extend((more[0]._replace(spaced=not is_opened), *more[1:]))

    def coordinate(predicates: tuple[Phrase, ...]) -> None:
        for index, predicate in enumerate(predicates):
            joint(index, len(predicates), predicate.joint or "and")
            phrase(predicate)

    def phrase(own: Phrase, is_denied: bool = False) -> None:
        add(own.lead)
        opening = (*own.lead, *(noun.words[0] for noun in own.objects[:1]))
        is_denied |= any(piece.text.partition(" ")[0] in ("not", "no") for piece in opening)
        for index, noun in enumerate(own.objects):
            joint(index, len(own.objects), "or" if is_denied else "and")
            add(noun.words + noun.trailer)
        if own.role is Role.RELATIVE:
            coordinate(own.tails)
        else:
            follow(own.tails, is_denied)
        words.extend([Piece(")", False)] * (own.role is Role.BRACKETS))

    def follow(tails: tuple[Phrase, ...], is_denied: bool = False) -> None:
        for index, tail in enumerate(tails):
            if tail.joint and index and tails[index - 1].role is tail.role:
                words.append(word(tail.joint))
            elif index and tail.role is tails[index - 1].role is Role.WITH:
                tail = tail._replace(lead=(word("and"),))
            phrase(tail, is_denied)

    follow(statement.fronts)
    words.extend([COMMA] * bool(statement.fronts))
    add(statement.subject.words + statement.subject.trailer)
    follow(statement.asides)
    coordinate(statement.predicates)
    return (*words, STOP)
