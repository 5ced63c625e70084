"""Splits text into tokens for matching values, and joins what is left back into words."""

import re
import unicodedata
from typing import NamedTuple

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|\S")
_GROUPED_NUMBER = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_JOINERS = frozenset("-'’")
_NO_SPACE_BEFORE = frozenset(",.)]")

SENTENCE_ENDS = frozenset(".!?")


class Piece(NamedTuple):
    """A word, a mark, or a stretch of text that says a record."""

    text: str
    spaced: bool
    start: int = 0
    # The record type that it says, as an index into the lexicon; -1 for a word or mark.
    type: int = -1
    # Set where a learned phrase says the value in place of a copy.
    value: str = ""

    @property
    def key(self) -> str:
        return f"<{self.type}>" if self.type >= 0 else self.text.lower().replace("’", "'")

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def word_key(text: str) -> str:
    return text.lower().replace("’", "'")


def ends_sentence(text: str) -> bool:
    """Whether its last mark, inside any closing quote or bracket, is a stop."""
    return text.rstrip("\"'”’)")[-1:] in SENTENCE_ENDS


def tokenise(text: str) -> list[Piece]:
    """Numbers, runs of letters and single marks."""
    return [
        Piece(match.group(), start == 0 or text[start - 1].isspace(), start)
        for match in _TOKEN.finditer(text)
        for start in (match.start(),)
    ]


def match_key(token: str) -> str:
    """One spelling for `Café` and `cafe`, and for `1,299.50` and `1299.5`."""
    if token[0].isdigit():
        number = token.replace(",", "") if _GROUPED_NUMBER.fullmatch(token) else token
        return number.rstrip("0").rstrip(".") if re.fullmatch(r"\d+\.\d+", number) else number
    if token.isascii():
        return token.lower()
    letters = unicodedata.normalize("NFKD", word_key(token))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def first_key(value: str) -> str:
    """The first of `match_keys`, or ""."""
    token = _TOKEN.search(value.lstrip("- "))
    return match_key(token[0]) if token else ""


def match_keys(value: str) -> tuple[str, ...]:
    """Hyphens are left out, so that `third person` matches `third-person`."""
    return tuple(match_key(token) for token in _TOKEN.findall(value) if token != "-")


def join_words(pieces: list[Piece]) -> list[Piece]:
    """Makes one piece of `isn't`, of `kid-friendly`, and of the `-star` after a value."""
    words: list[Piece] = []
    for piece in pieces:
        last = words[-1] if words else None
        if last and not piece.spaced and _is_word_part(last) and _is_word_part(piece):
            words[-1] = last._replace(text=last.text + piece.text)
        elif (piece.type < 0 and piece.text in _NO_SPACE_BEFORE) or (
            last and last.type < 0 and last.text in "(["
        ):
            words.append(piece._replace(spaced=False))
        else:
            words.append(piece)
    return words


def _is_word_part(piece: Piece) -> bool:
    last = piece.text[-1]
    return piece.type < 0 and (last in _JOINERS or unicodedata.category(last)[0] in "LMN")
