"""A row's values as the copy writes them, and the formats that make them so."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from functools import lru_cache
from typing import Any

from phrasemill_core.columns import Column, Formats, UnreadableError, is_placeholder, read_cell
from phrasemill_core.columns.units import find_currency
from phrasemill_core.records import Example, Record, type_key
from phrasemill_core.wording.alignment import Values
from phrasemill_core.wording.lexicon import Lexicon, RecordType

PROBE_ROWS = 200
# A format is taken if it matches the copy this much more often than the cells as typed.
_GAIN = 1.25
_SIGN = re.compile(r"([^\w\s.,:(/-])\s?\d|\d\s?([^\w\s.,:)/-])")


def format_of(column: Column) -> dict[str, Any]:
    """The keys that declare it."""
    plain = Column(column.name, "")
    keys = (each.name for each in fields(column))
    return {
        key: getattr(column, key) for key in keys if getattr(column, key) != getattr(plain, key)
    }


class ValueReader:
    def __init__(self, lexicon: Lexicon, formats: Formats) -> None:
        self._lexicon, self._formats = lexicon, formats
        self._columns = [
            Column(kind.name, **kind.format) if kind.format else None for kind in lexicon.types
        ]
        self._items = lru_cache(maxsize=65_536)(self._read)

    def __call__(self, records: Sequence[Record]) -> Values:
        values: dict[int, list[str]] = {}
        for name, cell in records:
            if (index := self._lexicon.type_index(name)) >= 0:
                column = self._columns[index]
                if items := self._items(index, cell, _twin(column, records) if column else ""):
                    values.setdefault(index, []).extend(items)
        return values

    def _read(self, index: int, cell: str, twin: str) -> list[str]:
        kind, column = self._lexicon.types[index], self._columns[index]
        if column:
            return written(column, kind.decoded(cell), twin, self._formats)
        return [item for item in kind.items(kind.decoded(cell)) if not is_placeholder(item)]


def written(column: Column, cell: str, twin: str, formats: Formats) -> list[str]:
    """A cell's items in the column's format. A range, or a cell that does not fit, has none."""
    try:
        values = read_cell(column, cell, formats.locale, twin)
    except UnreadableError:
        return []
    if column.kind == "flag":
        return [str(value.content) for value in values]
    items = (formats.item(column, value) for value in values)
    return list(filter(None, items)) if column.kind == "list" or len(values) == 1 else []


def _twin(column: Column, records: Iterable[Record]) -> str:
    wanted = type_key(column.twin)
    return next((cell for name, cell in records if type_key(name) == wanted), "") if wanted else ""


class _Probe:
    """Some rows that have one column."""

    def __init__(self, kind: RecordType, examples: Sequence[Example], formats: Formats) -> None:
        self._kind, self._formats, key = kind, formats, type_key(kind.name)
        cells = (
            (cell, example)
            for example in examples
            for name, cell in example.records
            if type_key(name) == key
        )
        self.rows = [row for row, _ in zip(cells, range(PROBE_ROWS), strict=False)]

    def matches(self, column: Column | None, is_coded: bool, flags: int = re.I) -> int:
        """The texts that hold one of their row's items, letter for letter and past the start."""
        count = 0
        for cell, example in self.rows:
            cell = cell.replace("_", " ") if is_coded else cell
            twin = _twin(column, example.records) if column else ""
            items = written(column, cell, twin, self._formats) if column else self._kind.items(cell)
            lowered = example.text.lower()
            count += any(
                re.search(rf"(?<![\w.,]){re.escape(item)}(?!\w|[.,]\d)", example.text, flags)
                for item in items
                if item.lower() in lowered
            )
        return count


def learn_format(
    kind: RecordType, examples: Sequence[Example], drafted: Column | None, formats: Formats
) -> tuple[dict[str, Any], bool]:
    """The format in which the copy writes the type's values, if any, and whether they are codes.

    `drafted` is what `init` takes the column for.
    """
    probe = _Probe(kind, examples, formats)
    typed = probe.matches(None, False)
    if any("_" in cell for cell, _ in probe.rows) and probe.matches(None, True) > _GAIN * typed:
        return {}, True
    if not any(char.isdigit() for value in kind.examples for char in value):
        return _lowered(kind, probe), False
    best, most = None, _GAIN * typed
    for column in _candidates(kind, probe, drafted, formats):
        count = probe.matches(column, False)
        # A sign that nearly every amount has is part of it.
        is_signed = column.kind == "money" and column.currency and count >= 0.9 * typed
        if count > 1 and (count > most or (is_signed and not best and _is_bare(kind))):
            best, most = column, max(most, count)
    return format_of(best) if best else {}, False


def _is_bare(kind: RecordType) -> bool:
    return all(re.fullmatch(r"[\d.,]+", value) for value in kind.examples)


def _candidates(
    kind: RecordType, probe: _Probe, drafted: Column | None, formats: Formats
) -> Iterator[Column]:
    """Those that say more come first."""
    if kind.is_list or kind.is_yes_no:
        return
    if drafted and drafted.kind in ("money", "measure", "date"):
        yield drafted
    signs = Counter(
        before or after for _, one in probe.rows for before, after in _SIGN.findall(one.text)
    )
    place = "en_US" if formats.locale == "en" else formats.locale
    for currency in filter(None, (find_currency(sign, place) for sign, _ in signs.most_common(3))):
        yield Column(kind.name, "money", currency=currency)
    decimal = drafted.decimal if drafted else ""
    yield from (Column(kind.name, each, decimal=decimal) for each in ("measure", "number"))
    yield Column(kind.name, "date")


def _lowered(kind: RecordType, probe: _Probe) -> dict[str, Any]:
    """For cells such as `Black`, of which the copy says "in black"."""
    marks = Counter(mark for cell, _ in probe.rows for mark in re.findall("[,;|]", cell))
    column = Column(kind.name, "text", case="lower")
    if kind.is_list and marks:
        column = Column(kind.name, "list", case="lower", separator=marks.most_common(1)[0][0])
    is_lowered = probe.matches(column, False, 0) > 2 * probe.matches(None, False, 0) + 1
    return format_of(column) if is_lowered and not kind.is_yes_no else {}


def declared_formats(declared: Iterable[Column]) -> Mapping[str, dict[str, Any]]:
    """By `type_key`. A name, or a text with no other key, is copied as typed."""
    formats = {type_key(column.name): format_of(column) for column in declared}
    return {
        key: {} if each in ({"kind": "name"}, {"kind": "text"}) else each
        for key, each in formats.items()
    }
