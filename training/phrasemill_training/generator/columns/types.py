"""Infers each record type's nature from a plain table: list, yes/no, closed set, subject."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from phrasemill_core.records import Example, type_key
from phrasemill_core.wording.alignment import Values, find_matches, neighbours
from phrasemill_core.wording.grammar import NO, PREPOSITIONS, YES, Grammar
from phrasemill_core.wording.lexicon import SHAPES, Lexicon, RecordType, split_items, type_words
from phrasemill_core.wording.tokens import Piece, tokenise, word_key

MAX_CLOSED_VALUES = 12
MAX_VALUE_CLASSES = 20
MIN_CLASS_ROWS = 20
# Inference reads this many rows of a column.
PROBE_ROWS = 500


def infer_types(examples: Sequence[Example], list_columns: Sequence[str]) -> list[RecordType]:
    """Types in alphabetical order, so that the order of the columns changes nothing."""
    cells: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
    names: dict[str, str] = {}
    for example in examples:
        row = defaultdict(list)
        for name, value in example.records:
            names.setdefault(type_key(name), name)
            row[type_key(name)].append(value)
        for key, values in row.items():
            cells[key].append((values, example.text))
    lists = {type_key(name) for name in list_columns}
    return [_infer_type(names[key], cells[key], key in lists) for key in sorted(cells)]


def _infer_type(name: str, cells: list[tuple[list[str], str]], is_list: bool) -> RecordType:
    counts = Counter(value.strip() for values, _ in cells for value in values)
    probe = cells[:: max(1, len(cells) // PROBE_ROWS)]
    # A stray "n/a" or "maybe" does not make a yes/no column something else.
    flags = Counter(dict.fromkeys(("word", "digit"), 0))
    for value, count in counts.items():
        if word_key(value) in YES | NO:
            flags["word" if len(value) > 1 else "digit"] += count
    is_yes_no = False
    if flags.total() >= 0.9 * counts.total():
        copied = sum(_is_copied(values[0], text) for values, text in probe) / len(probe)
        is_yes_no = flags["word"] > flags["digit"] or copied < 0.4
    examples = [value for value, _ in counts.most_common(5)]
    return RecordType(name, is_list or _reads_as_list(probe), is_yes_no, examples=examples)


def _is_copied(value: str, text: str) -> bool:
    return bool(find_matches(tokenise(text), {0: [value]}))


def _reads_as_list(cells: Sequence[tuple[list[str], str]]) -> bool:
    """A list's items are said one by one; a date or an address with commas is copied whole."""
    whole, by_item = [], []
    for values, text in cells:
        items = [item for value in values for item in split_items(value)]
        if len(items) > 1:
            whole.append(
                all(len(split_items(value)) > 1 and _is_copied(value, text) for value in values)
            )
            by_item.append(sum(_is_copied(item, text) for item in items) / len(items))
    if len(whole) < max(2, 0.05 * len(cells)):
        return False
    return sum(whole) < 0.5 * len(whole) and sum(by_item) > 0.1 * len(by_item)


def with_neighbours(
    texts: Sequence[list[Piece]], rows: Sequence[Values], lexicon: Lexicon
) -> Lexicon:
    """Learns which words surround each type, to tell apart two records with the same value."""
    by_type: dict[int, Counter[str]] = defaultdict(Counter)
    overall: Counter[str] = Counter()
    for tokens, values in zip(texts, rows, strict=True):
        matches = find_matches(tokens, values)
        places = Counter(first for _, first, _ in matches)
        for kind, first, last in matches:
            if places[first] == 1:
                words = [word for word, _ in neighbours(tokens, first, last)]
                by_type[kind].update(words)
                overall.update(words)

    def weights(index: int, kind: RecordType) -> dict[str, float]:
        seen = by_type[index].most_common(60)
        own = (side.format(word) for word in type_words(kind.name) for side in ("{} _", "_ {}"))
        return {word: round(n / (overall[word] + 2), 2) for word, n in seen} | dict.fromkeys(own, 1)

    types = [replace(kind, neighbours=weights(at, kind)) for at, kind in enumerate(lexicon.types)]
    return replace(lexicon, types=types)


def may_be_subject(kind: int, texts: Sequence[list[Piece]], rows: Sequence[Values]) -> bool:
    """Not if most rows lack it, or the copy says it never, or only as in "leaves at {time}"."""
    if sum(kind in values for values in rows) < len(rows) / 2:
        return False
    before = [
        pieces[at - 1].key if at else "."
        for pieces in texts
        for at, piece in enumerate(pieces)
        if piece.type == kind
    ]
    return sum(key in PREPOSITIONS for key in before) < 0.8 * len(before)


def find_subject(texts: Sequence[list[Piece]], rows: Sequence[Values], grammar: Grammar) -> int:
    """The type that stands before most texts' first verb; or else one that most texts say, early,
    and that tells rows apart."""
    early: Counter[int] = Counter()
    before_verb: Counter[int] = Counter()
    for pieces in texts:
        said = list(dict.fromkeys(piece.type for piece in pieces if piece.type >= 0))
        early.update(said + said[:1])
        verb = next((at for at in range(1, len(pieces)) if grammar.is_finite_verb(pieces, at)), 0)
        before_verb[pieces[verb - 1].type] += verb > 0
    for kind in sorted(early, key=lambda kind: early[kind] + 2 * before_verb[kind], reverse=True):
        values = {tuple(values[kind]) for values in rows if kind in values}
        is_number = all(any(map(str.isdigit, items[0][:2])) for items in values)
        tells_apart = len(values) > len(rows) / 5 and not is_number
        if before_verb[kind] >= 0.4 * len(texts) or (
            early[kind] >= 0.9 * len(texts) and tells_apart
        ):
            return kind
    return -1


def list_joints(
    texts: Sequence[list[Piece]], rows: Sequence[Values], grammar: Grammar
) -> list[str]:
    """The word before a list's last item, with a comma if one goes with it."""
    gaps: Counter[tuple[str, ...]] = Counter()
    for tokens, values in zip(texts, rows, strict=True):
        for kind, items in values.items():
            if len(items) > 1:
                matches = sorted(find_matches(tokens, {kind: items}))
                if len(matches) == len(items):
                    gap = tokens[matches[-2][2] + 1 : matches[-1][1]]
                    gaps[(str(min(len(items), 3)), *(word_key(token.text) for token in gap))] += 1
    words = Counter({gap[1]: n for gap, n in gaps.items() if len(gap) == 2 and gap[1].isalpha()})
    word = "and" if grammar.is_english else max(words, key=words.__getitem__, default="")
    serial_comma = gaps["3", ",", word] > gaps["3", word]
    joint = f" {word} " if word else ", "
    return [joint, "," + joint if serial_comma and word else joint]


def closed_values(rows: Sequence[Values], index: int, kind: RecordType) -> Counter[str]:
    """The type's values with their counts, if it has few that recur; else nothing."""
    counts = Counter(kind.closed_value(values[index][0]) for values in rows if index in values)
    is_closed = len(counts) <= min(MAX_CLOSED_VALUES, math.ceil(counts.total() / 4))
    return counts if kind.is_yes_no or (is_closed and not kind.is_list) else Counter()


def with_classes(rows: Sequence[Values], lexicon: Lexicon) -> Lexicon:
    """Gives a class of its own to each common value of a type with few values or items."""

    def classes(index: int, kind: RecordType) -> list[str]:
        if kind.phrases or index == lexicon.subject:
            return kind.classes if kind.phrases else SHAPES[:1]
        counts = Counter(kind.class_name(values[index]) for values in rows if index in values)
        is_open = len(counts) > MAX_CLOSED_VALUES and not kind.is_list
        common = [] if is_open else counts.most_common(MAX_VALUE_CLASSES)
        return SHAPES + sorted(name for name, n in common if n >= MIN_CLASS_ROWS)

    types = [replace(kind, classes=classes(at, kind)) for at, kind in enumerate(lexicon.types)]
    return replace(lexicon, types=types)
