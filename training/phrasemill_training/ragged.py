"""Tables of integers in a temporary file, so that a corpus need not fit in memory."""

import tempfile
from array import array
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from phrasemill_training.loop import Indexes


class Ragged:
    """Tables of integers with one width and many lengths: appended, sealed, then read."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - closed by seal
        self._ends = array("q", [0])

    def append(self, values: Iterable[int]) -> None:
        numbers = array("i", values)
        self._file.write(numbers)
        self._ends.append(self._ends[-1] + len(numbers) // self._width)

    def seal(self) -> None:
        with self._file as file:
            # One spare row, since an empty file cannot be mapped.
            file.write(bytes(4 * self._width))
            file.flush()
            self.rows = np.memmap(file, np.int32, "r").reshape(-1, self._width)
        self.starts: Indexes = np.array(self._ends[:-1], np.int64)
        self.lengths: Indexes = np.diff(self._ends)

    def __len__(self) -> int:
        return len(self._ends) - 1

    def stack(self, indexes: Indexes) -> NDArray[np.int64]:
        """[B, longest, width]. A shorter table repeats its last row."""
        lengths = self.lengths[indexes, None]
        steps = np.minimum(np.arange(lengths.max()), lengths - 1)
        return np.asarray(self.rows[self.starts[indexes, None] + steps], np.int64)
