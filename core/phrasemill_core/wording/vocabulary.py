"""The network's tokens: words, one slot token for each copied type, and one for each phrase."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from phrasemill_core.model_folder import read_json, write_json
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.tokens import Piece, word_key

VOCABULARY = "vocabulary.json"
PADDING, UNKNOWN, END = 0, 1, 2

# A word as ("", word); a slot as (type name, phrase), with no phrase if it copies.
Entry = tuple[str, str]
_RESERVED: list[Entry] = [("", "<pad>"), ("", "<unk>"), ("", "<end>")]


def entry_of(piece: Piece, lexicon: Lexicon) -> Entry:
    if piece.type < 0:
        return "", piece.key
    return lexicon.types[piece.type].name, word_key(piece.text) if piece.value else ""


class Vocabulary:
    def __init__(self, entries: Iterable[Entry], lexicon: Lexicon) -> None:
        slots = [(kind.name, "") for kind in lexicon.types]
        self.entries = list(dict.fromkeys([*_RESERVED, *slots, *entries]))
        self._ids = {entry: index for index, entry in enumerate(self.entries)}
        self._lexicon = lexicon
        # Every type's classes are numbered in one range, after 0 for padding.
        self._first_class = [1]
        for kind in lexicon.types:
            self._first_class.append(self._first_class[-1] + len(kind.classes))

    @property
    def class_count(self) -> int:
        return self._first_class[-1]

    def encode(self, pieces: Sequence[Piece]) -> list[int]:
        entries = (entry_of(piece, self._lexicon) for piece in pieces)
        return [self._ids.get(entry, self._ids.get((entry[0], ""), UNKNOWN)) for entry in entries]

    def encode_typed(self, pieces: Sequence[Piece]) -> list[int]:
        """Of an editor's own words. Training knows "an" only as "a"."""
        if self._lexicon.grammar.is_english:
            pieces = [piece._replace(text="a") if piece.key == "an" else piece for piece in pieces]
        return self.encode(pieces)

    def encode_records(self, classes: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        """Each type and value class as the network numbers them."""
        return [(kind + 1, self._first_class[kind] + value) for kind, value in sorted(classes)]

    def token_owners(self) -> list[int]:
        """The type whose states emit each token: -1 for a word, and one past the last for END."""
        owners = [self._lexicon.type_index(name) if name else -1 for name, _ in self.entries]
        owners[END] = len(self._lexicon.types)
        return owners

    def save(self, folder: Path) -> None:
        write_json(folder / VOCABULARY, self.entries)

    @classmethod
    def load(cls, folder: Path, lexicon: Lexicon) -> "Vocabulary":
        return cls(map(tuple, read_json(folder / VOCABULARY)), lexicon)
