"""Examples as flat integer arrays, so that a large corpus costs a few bytes a token."""

from array import array
from collections.abc import Iterable, Sequence

import numpy as np
import torch
from torch import Tensor

from phrasemill_core.wording.alignment import Values
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.tokens import Piece
from phrasemill_core.wording.vocabulary import END, Vocabulary

MAX_TOKENS = 160

# Token ids, and the (type, value class) ids of the records that the tokens say.
Encoded = tuple[list[int], list[tuple[int, int]]]


def said_classes(pieces: Sequence[Piece], values: Values, lexicon: Lexicon) -> dict[int, int]:
    return {
        piece.type: lexicon.types[piece.type].value_class(values[piece.type])
        for piece in pieces
        if piece.type >= 0
    }


def encode(pieces: Sequence[Piece], classes: dict[int, int], vocabulary: Vocabulary) -> Encoded:
    return [*vocabulary.encode(pieces), END], vocabulary.encode_records(classes.items())


class Corpus:
    def __init__(self, examples: Iterable[Encoded]) -> None:
        tokens, records, ends = array("i"), array("i"), array("q", [0, 0])
        for example_tokens, example_records in examples:
            tokens.extend(example_tokens)
            records.extend(number for record in example_records for number in record)
            ends.extend((len(tokens), len(records) // 2))
        self._tokens = np.frombuffer(tokens, np.int32)
        self._records = np.frombuffer(records, np.int32).reshape(-1, 2)
        self._starts = np.frombuffer(ends, np.int64).reshape(-1, 2)
        self.lengths = np.diff(self._starts[:, 0])

    def __len__(self) -> int:
        return len(self.lengths)

    def batch(self, indexes: Iterable[int], device: torch.device) -> tuple[Tensor, Tensor, Tensor]:
        """Records [B, R, 2], tokens [B, T] and lengths [B], padded with 0."""
        records, tokens = [], []
        for index in indexes:
            (first_token, first_record), (end_token, end_record) = self._starts[index : index + 2]
            tokens.append(torch.tensor(self._tokens[first_token:end_token]))
            records.append(torch.tensor(self._records[first_record:end_record]))
        pad = torch.nn.utils.rnn.pad_sequence
        return (
            pad(records, batch_first=True).long().to(device),
            pad(tokens, batch_first=True).long().to(device),
            torch.tensor([len(row) for row in tokens], device=device),
        )
