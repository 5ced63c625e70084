"""Records, and the examples that pair them with a text."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple


class Record(NamedTuple):
    type: str
    value: str


@dataclass(frozen=True, slots=True)
class Example:
    records: tuple[Record, ...]
    text: str
    # Where the user finds it in their file.
    row: int = 0


@lru_cache(maxsize=1024)
def type_key(name: str) -> str:
    """One spelling for `customer rating`, `Customer_Rating` and `customerRating`."""
    return re.sub(r"[\s_.\-]+", "", name).casefold()
