"""Reads the words around a value: which of them could name its type, and which only qualify."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from phrasemill_core.wording.grammar import (
    ATTRIBUTE_NOUNS,
    BE,
    DETERMINERS,
    HAVE,
    IRREGULAR_PARTICIPLES,
    PREPOSITIONS,
    RELATIONS,
    RELATIVES,
    Grammar,
)
from phrasemill_core.wording.tokens import Piece

# How far from its value a label may stand.
REACH = 6
_LINKS_TO_VALUE = BE | {"of", ":"}
_LINKS_FROM_VALUE = frozenset({"of", "in", "by", "from", "per"})


class Role(Enum):
    # A verb or relation that leads to the value, or a noun that is linked to it.
    LABEL = auto()
    # Stands before such a noun, as an adjective does.
    MODIFIER = auto()
    # Says what the thing is: the noun of "is a ...".
    KIND = auto()
    # Merely near the value.
    NEARBY = auto()


@dataclass(frozen=True, slots=True)
class Attachment:
    word: int
    value: int
    role: Role


def is_verb(pieces: Sequence[Piece], index: int, grammar: Grammar) -> bool:
    if not grammar.is_english or pieces[index].type >= 0:
        return False
    if grammar.is_finite_verb(pieces, index):
        return True
    word = pieces[index].key
    before = pieces[index - 1].key if index else "."
    after = pieces[min(index + 1, len(pieces) - 1)]
    if before in DETERMINERS or before in HAVE or word in DETERMINERS | PREPOSITIONS:
        return False
    leads_on = after.key in PREPOSITIONS | RELATIONS | DETERMINERS
    if word.endswith(("ed", "en")) or word in IRREGULAR_PARTICIPLES:
        return leads_on or (after.type >= 0 and (before in BE or before in grammar.boundaries))
    if word.endswith("ing") and word not in ATTRIBUTE_NOUNS:
        return (leads_on and after.key != "of") or after.type >= 0
    return before in ("can", "will", "you") or (before == "not" and pieces[index - 2].key == "does")


def opens_predicate(pieces: Sequence[Piece], index: int) -> bool:
    """Whether this is the "a" of "is a" or "is also a"."""
    before = [
        piece.key for piece in pieces[max(0, index - 3) : index] if piece.key not in ("also", "not")
    ]
    return pieces[index].key == "a" and bool(before) and before[-1] in BE and "there" not in before


def ends_noun_phrase(pieces: Sequence[Piece], index: int, grammar: Grammar) -> bool:
    key = pieces[index].key
    if key in (",", "and"):
        # These also join two modifiers, as in "a red, round bag".
        return pieces[min(index + 1, len(pieces) - 1)].key in DETERMINERS
    is_function_word = key in PREPOSITIONS | RELATIONS | RELATIVES | HAVE | {".", ";", "but", "it"}
    return is_function_word or is_verb(pieces, index, grammar)


def governors(pieces: Sequence[Piece], grammar: Grammar) -> list[str]:
    """The verb or preposition that each piece depends on, with forms of be and have as one each."""
    found, governor = [], ""
    for index, piece in enumerate(pieces):
        found.append(governor)
        if not grammar.is_english:
            governor = pieces[index - 1].key if index and piece.type < 0 else ""
        elif piece.key in BE:
            governor = "be"
        elif piece.key in HAVE:
            governor = "have"
        elif piece.key == ".":
            governor = ""
        elif piece.key in (PREPOSITIONS | RELATIONS) - {"of"} or is_verb(pieces, index, grammar):
            governor = piece.key
    return found


def attachments(pieces: Sequence[Piece], grammar: Grammar) -> Iterator[Attachment]:
    """Pairs each content word with the values whose frame it stands in."""
    content = [grammar.is_content(piece) for piece in pieces]
    verbs = [
        wanted and (piece.key in RELATIONS or is_verb(pieces, index, grammar))
        for index, (piece, wanted) in enumerate(zip(pieces, content, strict=True))
    ]
    nouns = [wanted and not verb for wanted, verb in zip(content, verbs, strict=True)]
    governed = governors(pieces, grammar)
    for value, piece in enumerate(pieces):
        if piece.type < 0:
            continue
        for word in _frame(pieces, value, grammar):
            if not content[word]:
                continue
            if not grammar.is_english:
                role = Role.LABEL if abs(word - value) <= 4 else Role.NEARBY
            elif verbs[word]:
                role = Role.LABEL if word < value or pieces[word].key == "per" else Role.NEARBY
            else:
                role = _noun_role(pieces, word, value, nouns, governed)
            yield Attachment(word, value, role)


def _frame(pieces: Sequence[Piece], value: int, grammar: Grammar) -> Iterator[int]:
    for direction in (-1, 1):
        for distance in range(1, REACH + 1):
            index = value + direction * distance
            if not 0 <= index < len(pieces) or pieces[index].type >= 0:
                break
            if pieces[index].key in grammar.boundaries:
                # "is lined with {material}" is one frame.
                if pieces[index].key != "with" or direction > 0 or not index:
                    break
                if not is_verb(pieces, index - 1, grammar):
                    break
            elif direction > 0 and grammar.is_finite_verb(pieces, index):
                break
            yield index


def _noun_role(
    pieces: Sequence[Piece], word: int, value: int, nouns: list[bool], governed: list[str]
) -> Role:
    if not pieces[word].text[-1].isalpha() or not pieces[word].spaced:
        # A unit or a sign, as in "{length}cm" and "${price}".
        return Role.LABEL if abs(word - value) == 1 else Role.NEARBY
    if word + 1 < len(pieces) and (nouns[word + 1] or pieces[word + 1].type >= 0):
        head = word
        while head + 1 < len(pieces) and nouns[head + 1]:
            head += 1
        if head + 1 == value:
            return Role.NEARBY
        is_linked = head == word or _noun_role(pieces, head, value, nouns, governed) != Role.NEARBY
        return Role.MODIFIER if is_linked and (head > word or word == value + 1) else Role.NEARBY
    opening = word
    while opening and (nouns[opening - 1] or pieces[opening - 1].type >= 0):
        opening -= 1
    if governed[word] == "be" and opening and pieces[opening - 1].key == "a":
        return Role.KIND
    between = [
        pieces[index].key
        for index in range(min(word, value) + 1, max(word, value))
        if not nouns[index] and pieces[index].key not in DETERMINERS
    ]
    if word < value:
        is_linked = len(between) == 1 and between[0] in _LINKS_TO_VALUE
    else:
        is_linked = not between or (len(between) == 1 and between[0] in _LINKS_FROM_VALUE)
    return Role.LABEL if is_linked else Role.NEARBY
