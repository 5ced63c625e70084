"""Turns words into the ids that the network reads. Case is never among them."""

import zlib
from pathlib import Path

from phrasemill_core.compression.words import (
    CLOSING_QUOTES,
    DASHES,
    NUMBER,
    OPENING_QUOTES,
    STOPS,
    Word,
)
from phrasemill_core.model_folder import read_json, write_json

VOCABULARY = "vocabulary.json"

PAD, START, END, FIRST_UNKNOWN = 0, 1, 2, 3
# The i-th unknown word of a sentence is oov_i, as in the paper.
UNKNOWN_SLOTS = 10
FIRST_WORD = FIRST_UNKNOWN + UNKNOWN_SLOTS

# A word is its own id and three feature ids: its ending, its form and its punctuation.
ID_COLUMNS = 4
_CLITICS = {"": 0, "'s": 1, "n't": 2}
_FIRST_FORM, _FIRST_MARKS, _FIRST_ENDING, _ENDINGS = 1, 16, 272, 1024
FEATURE_COUNT = _FIRST_ENDING + _ENDINGS
_LEAD_BITS = dict.fromkeys(OPENING_QUOTES, 1) | dict.fromkeys("([", 2)
_TRAIL_BITS = (
    dict.fromkeys(CLOSING_QUOTES, 4)
    | dict.fromkeys(")]", 8)
    | dict.fromkeys(STOPS, 16)
    | dict.fromkeys(":;", 32)
    | dict.fromkeys(DASHES, 64)
    | {",": 128}
)


class Vocabulary:
    def __init__(self, words: list[str], plain: list[str]) -> None:
        # Commonest first.
        self.words = words
        # Those that rewrite mode may bring in: no name, number, date, negation or hedge.
        self.plain = plain
        self.ids = {word: index for index, word in enumerate(words, FIRST_WORD)}

    def __len__(self) -> int:
        return FIRST_WORD + len(self.words)

    @classmethod
    def load(cls, folder: Path) -> "Vocabulary":
        return cls(**read_json(folder / VOCABULARY))

    def save(self, folder: Path) -> None:
        write_json(folder / VOCABULARY, {"words": self.words, "plain": self.plain})

    def encode(self, sentence: str, words: list[Word]) -> list[int]:
        """ID_COLUMNS ids for START, for each word and for END, flat."""
        ids = [START, 0, 0, 0]
        unknown = 0
        for word in words:
            key = word.key
            form = _CLITICS.get(word.clitic, 3)
            if key == NUMBER:
                text = sentence[word.start : word.end]
                key = "$" if text[0] in "$£€¥₹" else "%" if text[-1] == "%" else NUMBER
            word_id = self.ids.get(word.key)
            if word_id is None and "-" in key:
                word_id, form = self.ids.get(key.rpartition("-")[2]), form + 4
            if word_id is None:
                word_id, unknown = FIRST_UNKNOWN + unknown % UNKNOWN_SLOTS, unknown + 1
            marks = 0
            for mark in word.lead:
                marks |= _LEAD_BITS.get(mark, 0)
            for mark in word.trail:
                marks |= _TRAIL_BITS.get(mark, 0)
            ending = zlib.crc32(key[-3:].encode()) % _ENDINGS
            ids += (word_id, _FIRST_ENDING + ending, _FIRST_FORM + form, _FIRST_MARKS + marks)
        if words:
            # A headline has no final stop, and must read like a sentence that has one.
            ids[-1] = _FIRST_MARKS + ((ids[-1] - _FIRST_MARKS) & ~_TRAIL_BITS["."])
        return [*ids, END, 0, 0, 0]
