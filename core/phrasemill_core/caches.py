"""A cache that callers cannot grow: it is bounded by the size of its entries, not their number."""

import threading
from collections import deque
from collections.abc import Callable, Hashable
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

MEGABYTE = 2**20
# What any entry costs beside its content.
_ENTRY_BYTES = 250


class SizedCache(dict[Key, Value]):
    """`cache[key]` makes what is missing, and then forgets the oldest entries that do not fit.

    A hit is a plain dictionary lookup.
    """

    def __init__(
        self,
        make: Callable[[Key], Value],
        size_of: Callable[[Key, Value], int],
        most_bytes: int,
        most_entries: int = 2**31,
    ) -> None:
        """`size_of` gives roughly the bytes that an entry keeps alive."""
        super().__init__()
        self._make, self._size_of = make, size_of
        self._room, self._most_entries = most_bytes, most_entries
        self._sizes: deque[tuple[Key, int]] = deque()
        self._lock = threading.Lock()

    def __missing__(self, key: Key) -> Value:
        return self.keep(key, self._make(key))

    def keep(self, key: Key, value: Value) -> Value:
        size = _ENTRY_BYTES + self._size_of(key, value)
        with self._lock:
            if key not in self:
                self[key] = value
                self._sizes.append((key, size))
                self._room -= size
            while self._room < 0 or len(self) > self._most_entries:
                oldest, freed = self._sizes.popleft()
                del self[oldest]
                self._room += freed
        return value
