"""Cuts a sentence into links, from slot to slot, and keeps the sound ones."""

from typing import NamedTuple

from phrasemill_core.wording.grammar import DETERMINERS, PREPOSITIONS, RELATIONS, RELATIVES
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.hsmm.contexts import FOLLOWING, OPENING, Context, Parse
from phrasemill_training.hsmm.soundness import Stretch

_JOINTS = frozenset({",", "and", "but", "or"})
_PHRASE_OPENERS = _JOINTS | RELATIVES | (PREPOSITIONS | RELATIONS) - {"of", "as", "to"}


class Link(NamedTuple):
    source: Context
    # The words after the source's slot, then the target's slot or a full stop.
    pieces: tuple[Piece, ...]
    target: Context


class Use(NamedTuple):
    link: Link
    # Where its words start in the sentence.
    start: int
    # False for a full stop where the writer went on.
    is_written: bool


def blank(piece: Piece) -> Piece:
    """Without what belongs to one example: the place, and a copied value."""
    is_copy = piece.type >= 0 and not piece.value
    return Piece("" if is_copy else piece.text, piece.spaced, 0, piece.type, piece.value)


def cut_links(parse: Parse, opens_text: bool) -> tuple[list[Use], bool]:
    """The sentence's sound links, and whether they cover all of it."""
    pieces, uses, is_whole = parse.pieces, [], True
    source, start = OPENING if opens_text else FOLLOWING, 0
    for index, piece in enumerate(pieces):
        if piece.type < 0 and index < len(pieces) - 1:
            continue
        target = FOLLOWING if piece.type < 0 else parse.context(index, source)
        if Stretch(parse, source, start, index, target).is_sound():
            words = tuple(map(blank, pieces[start : index + 1]))
            uses.append(Use(Link(source, words, target), start, True))
        else:
            is_whole = False
        stop = _early_stop(parse, source, start, index)
        if stop is not None and Stretch(parse, source, start, stop, FOLLOWING).is_sound():
            words = (*map(blank, pieces[start:stop]), Piece(".", False))
            uses.append(Use(Link(source, words, FOLLOWING), start, False))
        source, start = target, index + 1
    return uses, is_whole


def _early_stop(parse: Parse, source: Context, start: int, end: int) -> int | None:
    """Where the sentence could have stopped, before the next clause or phrase."""
    if source.type < 0 or source.after_comma or not parse.grammar.is_english:
        return None
    for index in range(start, end):
        key = parse.keys[index]
        is_rate = key == "a" and index == start and not parse.supported[index + 1]
        if key in _PHRASE_OPENERS or parse.is_verb(index) or is_rate:
            # In "a {colour}, {size} bag" the noun is yet to come.
            is_attribute = source.previous_word in DETERMINERS | {"<slot>", ",", "and"}
            wants_noun = key in _JOINTS and index == start and is_attribute
            return None if wants_noun or parse.is_finite_verb(index) else index
    return None
