"""Reads example compressions, aligns each to its sentence, and mends those that lose the truth."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

from phrasemill_core.compression import lexicon
from phrasemill_core.compression.guards import Clauses, Scopes, guard_meaning
from phrasemill_core.compression.quantities import bind_quantities
from phrasemill_core.compression.words import Word
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_training.seq3.lines import read_lines

# Each of these needs a subject and more, so it cannot be put back alone.
_VERBS = (
    lexicon.UNCERTAIN | lexicon.UNCERTAIN_BEFORE_CLAUSE | lexicon.DENIALS | lexicon.MODALS
) - lexicon.QUALIFIERS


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


def mend(words: list[Word], kept: list[int]) -> list[int]:
    """Puts back every dropped word that negates, hedges, conditions or measures a kept one."""
    clauses = Clauses(words)
    scopes = Scopes.empty(len(words))
    guard_meaning(clauses, scopes)
    bind_quantities(clauses, scopes)
    chosen = set(kept)
    while needed := {
        word
        for word, (first, last) in enumerate(zip(scopes.first, scopes.last, strict=True))
        if first < last and word not in chosen and not chosen.isdisjoint(range(first, last + 1))
    }:
        for word in sorted(needed):
            run = _run_around(word, chosen, needed, len(words))
            touches_kept = run.start - 1 in chosen or run.stop in chosen
            is_verb = words[word].key in _VERBS or clauses.is_negator(word)
            if is_verb or not touches_kept:
                needed.update(_run_around(word, chosen, None, len(words)))
        chosen |= needed
    return sorted(chosen)


def _run_around(word: int, chosen: set[int], within: set[int] | None, count: int) -> range:
    """The dropped words on both sides of `word`, as far as they are `within` a set."""

    def belongs(index: int) -> bool:
        return 0 <= index < count and index not in chosen and (within is None or index in within)

    first = last = word
    while belongs(first - 1):
        first -= 1
    while belongs(last + 1):
        last += 1
    return range(first, last + 1)
