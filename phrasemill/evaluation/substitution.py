"""The paper's SUB baseline: the nearest training text, with the new values swapped in."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from phrasemill_core.records import Example, Record, type_key


class Substitution:
    def __init__(self, examples: Iterable[Example]) -> None:
        self._by_types: dict[frozenset[str], dict[frozenset[tuple[str, str]], str]] = defaultdict(
            dict
        )
        for example in examples:
            values = _values(example.records)
            self._by_types[frozenset(values)].setdefault(frozenset(values.items()), example.text)

    def write(self, records: Sequence[Record]) -> str:
        """Takes the example with the most types, then values, in common and no type extra."""
        values = _values(records)
        overlaps = {
            types: (types <= values.keys(), len(types & values.keys())) for types in self._by_types
        }
        best = max(overlaps.values())
        rows = (
            row
            for types, size in overlaps.items()
            if size == best
            for row in self._by_types[types].items()
        )
        old, text = max(rows, key=lambda row: len(row[0].intersection(values.items())))
        swaps = {value.lower(): values[name] for name, value in sorted(old) if name in values}
        if not swaps:
            return text
        anywhere = "|".join(map(re.escape, sorted(swaps, key=len, reverse=True)))
        return re.sub(
            rf"(?<!\w)(?:{anywhere})(?!\w)",
            lambda match: swaps.get(match[0].lower(), match[0]),
            text,
            flags=re.I,
        )


def _values(records: Iterable[Record]) -> dict[str, str]:
    return {type_key(name): value for name, value in records}
