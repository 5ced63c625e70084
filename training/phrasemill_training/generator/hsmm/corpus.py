"""Examples as flat integer arrays, so that a large corpus costs a few bytes a token."""

import hashlib
from array import array
from collections.abc import Iterable

import numpy as np
import torch
from torch import Tensor

# Token ids, and the (type, value class) ids of the records.
Encoded = tuple[list[int], list[tuple[int, int]]]


class Corpus:
    def __init__(self, examples: Iterable[Encoded], is_segmented: bool = False) -> None:
        """In a segmented text, each token is followed by its state and its offset."""
        tokens, records, ends = array("i"), array("i"), array("q", [0, 0])
        width = 3 if is_segmented else 1
        for example_tokens, example_records in examples:
            tokens.extend(example_tokens)
            records.extend(number for record in example_records for number in record)
            ends.extend((len(tokens) // width, len(records) // 2))
        self._tokens = np.frombuffer(tokens, np.int32).reshape((-1, 3) if is_segmented else -1)
        self._records = np.frombuffer(records, np.int32).reshape(-1, 2)
        self._starts = np.frombuffer(ends, np.int64).reshape(-1, 2)
        self.lengths = np.diff(self._starts[:, 0])

    def __len__(self) -> int:
        return len(self.lengths)

    def digest(self) -> str:
        return hashlib.sha256(self._tokens.tobytes() + self._records.tobytes()).hexdigest()

    def batch(self, indexes: Iterable[int], device: torch.device) -> tuple[Tensor, Tensor, Tensor]:
        """Records [B, R, 2], tokens [B, T] or [B, T, 3], and lengths [B], padded with 0."""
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
