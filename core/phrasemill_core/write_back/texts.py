"""What is to be written, and where."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    name: str
    # Its place among the header's cells, from 0.
    index: int
    is_new: bool


class Texts:
    """Texts in row order, for a writer that passes each row once."""

    def __init__(self, numbered: Iterator[tuple[int, str]]) -> None:
        self._numbered = numbered
        self._advance()

    def take(self, number: int) -> str | None:
        if number != self.next_row:
            return None
        text = self._text
        self._advance()
        return text

    def _advance(self) -> None:
        # 0 once every text is taken.
        self.next_row, self._text = next(self._numbered, (0, ""))
