"""Reads example compressions, and aligns each to its sentence."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

from phrasemill_core.compression.words import Word
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_training.lines import read_lines


def read_pairs(path: Path) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(read_lines(path), 1):
        columns = line.split("\t")
        if len(columns) >= 2:
            yield columns[0], columns[1]
        elif line.strip():
            raise InvalidArgumentError(
                f"{path}, line {number}: expected a sentence, a tab and its compression",
                field="pairs",
            )


def align(source: list[Word], target: list[Word]) -> list[int]:
    """The index in `source` of each target word, rising; -1 for a word that is not copied."""
    source_keys = [word.key for word in source]
    target_keys = [word.key for word in target]
    places: dict[str, list[int]] = {}
    for index, key in enumerate(source_keys):
        places.setdefault(key, []).append(index)
    # For each place of the latest word, the alignment so far that has the fewest gaps.
    best: dict[int, tuple[int, list[int]]] = {-1: (0, [])}
    for key in target_keys:
        extended = {}
        for place in places.get(key, ()):
            options = [
                (gaps + (place > last + 1), path)
                for last, (gaps, path) in best.items()
                if last < place
            ]
            if options:
                gaps, path = min(options)
                extended[place] = (gaps, [*path, place])
        best = extended
    if best:
        return min(best.values())[1]
    aligned = [-1] * len(target)
    matcher = SequenceMatcher(None, source_keys, target_keys, autojunk=False)
    for start, target_start, size in matcher.get_matching_blocks():
        aligned[target_start : target_start + size] = range(start, start + size)
    return aligned
