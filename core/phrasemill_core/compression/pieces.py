"""Turns tokens into what the judge reads: word pieces, each with its token's written form."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer

from phrasemill_core.compression.judge_settings import JUDGE_TOKENIZER, WINDOW
from phrasemill_core.compression.tokens import Kind, Token

# A word's first pieces say enough of it, and this bounds a call's cost.
MOST_PIECES = 5
MOST_LETTERS = 40
LONGEST_READING = WINDOW * MOST_PIECES + 2

_LOWER, _CAPITAL, _UPPER, _UNCASED = range(len(Kind), len(Kind) + 4)
_SHAPES = _UNCASED + 1
_SPACES = {" ": 0, "": 1, "\n": 2}
# A form is a shape after a kind of space. Form 0 is for the opening and the closing piece.
FORM_COUNT = 1 + len(_SPACES) * _SHAPES
_STRAIGHT = str.maketrans("“”„«»‘’‹›\u00a0\u202f", '"""""\'\'\'\'  ')


class Reading(NamedTuple):
    pieces: list[int]
    forms: list[int]
    # Each token's first piece, with the opening and the closing piece around them.
    firsts: list[int]


class PieceReader:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._opening, self._closing = tokenizer.encode("").ids
        self._pieces = lru_cache(maxsize=20_000)(self._split)

    @classmethod
    def load(cls, folder: Path) -> "PieceReader":
        return cls(Tokenizer.from_file(str(folder / JUDGE_TOKENIZER)))

    def save(self, folder: Path) -> None:
        self._tokenizer.save(str(folder / JUDGE_TOKENIZER), pretty=False)

    def read(self, tokens: Sequence[Token], most_pieces: int = MOST_PIECES) -> Reading:
        pieces, forms, firsts = [self._opening], [0], [0]
        for index, (text, _, _, kind, space) in enumerate(tokens):
            before = _SPACES[space] if index else 0
            ids, shape = self._pieces(text[:MOST_LETTERS], kind, before != 1)
            firsts.append(len(pieces))
            pieces += ids[:most_pieces]
            forms += [1 + before * _SHAPES + shape] * (len(pieces) - len(forms))
        return Reading([*pieces, self._closing], [*forms, 0], [*firsts, len(pieces)])

    def _split(self, text: str, kind: Kind, is_spaced: bool) -> tuple[list[int], int]:
        shape: int = kind
        if kind == Kind.LINK:
            text = "link"
        elif kind == Kind.WORD:
            is_upper = text.isupper() and len(text) > 1
            cased = _UPPER if is_upper else _CAPITAL if text[0].isupper() else _LOWER
            shape = cased if text.lower() != text.upper() else _UNCASED
        spelled = " " * is_spaced + text.translate(_STRAIGHT).replace("``", '"').replace("''", '"')
        ids = self._tokenizer.encode(spelled, add_special_tokens=False).ids
        # An invisible character has no piece of its own.
        return ids[:MOST_PIECES] or [self._closing], shape
