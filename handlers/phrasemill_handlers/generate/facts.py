"""Sorts a request's records into facts that the model can say, and omissions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from phrasemill_core.caches import MEGABYTE, SizedCache
from phrasemill_core.columns import Column, UnreadableError, Value, is_placeholder, read_cell
from phrasemill_core.columns.column import AMOUNTS
from phrasemill_core.columns.echoes import is_echo
from phrasemill_core.english import join_list, without_leading_and
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.model_folder import EDITOR_FILE
from phrasemill_core.wording.lexicon import Classes, Lexicon
from phrasemill_handlers.generate.record_types import RecordTypes

# A record's index, and why it is left out.
Omitted = tuple[int, "pb.Omission.Reason", str]

# What a sentence needs to know of a fact. A flag may have no words for one of its values.
WORDLESS, ONE, SEVERAL, RANGE = range(4)
_MOST_VALUES_KEPT = 16


class Reading(NamedTuple):
    column: Column
    # The type's place in the lexicon, or -1 where only an editor's sentences may say it.
    type: int
    values: tuple[Value, ...]
    # Each value as learned sentences see it, and all of them as a slot says them.
    items: tuple[str, ...]
    text: str
    shape: int


class _Refusal(NamedTuple):
    reason: "pb.Omission.Reason"
    message: str


@dataclass(slots=True)
class Fact:
    """All the records of one type."""

    column: Column
    type: int
    values: tuple[Value, ...]
    items: tuple[str, ...]
    text: str
    shape: int
    record_indexes: list[int]
    # The records that gave it a unit or a currency.
    twin_indexes: Sequence[int] = ()


# A record's type and value, and the cell of its unit or currency: None where that is unclear.
_Cell = tuple[str, str, str | None]


def _reading_size(key: _Cell, reading: Reading | _Refusal) -> int:
    values = len(reading.values) if isinstance(reading, Reading) else 1
    return 300 * values + 4 * len(key[0] + key[1] + (key[2] or ""))


class FactReader:
    def __init__(self, types: RecordTypes, known_names: Sequence[str]) -> None:
        self._types, self._known_names = types, known_names
        self._declared = frozenset(types.declared)
        self._twin_names = frozenset(types.twins.values())
        self._holders = {
            column.name: holder.name
            for column in filter(None, map(types.find, types.declared))
            if column.unless_in and (holder := types.find(column.unless_in))
        }
        self._column = lru_cache(maxsize=1024)(types.find)
        self._readings = SizedCache(self._read, _reading_size, 8 * MEGABYTE)
        self._merged = lru_cache(maxsize=256)(self._merge)

    def read(self, records: Sequence[pb.Record]) -> tuple[dict[str, Fact], list[Omitted]]:
        """Returns the facts by type name."""
        pairs = [(record.type, record.value) for record in records]
        twins = self._twins(pairs) if self._twin_names else {}
        facts: dict[str, Fact] = {}
        omitted: list[Omitted] = []
        repeats: dict[str, list[Reading]] = {}
        for position, (name, cell) in enumerate(pairs):
            twin, twin_indexes = twins.get(position, ("", ()))
            reading = self._readings[name, cell, twin]
            if isinstance(reading, _Refusal):
                if not name.strip() or not cell.strip():
                    raise _empty(position, "value" if name.strip() else "type")
                omitted.append((position, *reading))
            elif fact := facts.get(reading.column.name):
                fact.record_indexes.append(position)
                fact.twin_indexes = sorted({*fact.twin_indexes, *twin_indexes})
                repeats.setdefault(reading.column.name, []).append(reading)
            else:
                facts[reading.column.name] = Fact(*reading, [position], twin_indexes)
        for name, readings in repeats.items():
            self._add_to(facts, name, readings, omitted)
        self._drop_echoes(facts, omitted)
        if not facts:
            raise self._nothing_to_say(pairs, omitted)
        return facts, omitted

    def _drop_echoes(self, facts: dict[str, Fact], omitted: list[Omitted]) -> None:
        for name, holder in self._holders.items():
            fact, other = facts.get(name), facts.get(holder)
            if fact and other and fact.shape == ONE and is_echo(fact.text, other.text):
                cause = pb.Omission.REASON_SKIPPED, f"{holder} says it already"
                omitted += [(position, *cause) for position in facts.pop(name).record_indexes]

    def _twins(self, pairs: list[tuple[str, str]]) -> dict[int, tuple[str | None, Sequence[int]]]:
        """For each amount, its unit's or currency's cell and where that stands. None if unclear."""
        places: dict[str, list[int]] = {}
        for position, (name, _) in enumerate(pairs):
            if column := self._column(name):
                places.setdefault(column.name, []).append(position)
        twins: dict[int, tuple[str | None, Sequence[int]]] = {}
        for name, twin in self._types.twins.items():
            amounts, units = places.get(name, ()), places.get(twin, ())
            if not (amounts and units):
                continue
            cells = [pairs[position][1] for position in units]
            if cells.count(cells[0]) == len(cells):
                twins |= dict.fromkeys(amounts, (cells[0], units))
            elif len(amounts) == len(units):
                twins |= {at: (pairs[of][1], [of]) for at, of in zip(amounts, units, strict=True)}
            else:
                twins |= dict.fromkeys(amounts, (None, ()))
        return twins

    def _read(self, key: _Cell) -> Reading | _Refusal:
        name, cell, twin = key
        column = self._column(name)
        if column is None:
            return _Refusal(pb.Omission.REASON_UNKNOWN_TYPE, "the model cannot say this type")
        if column.name in self._twin_names and column.name not in self._known_names:
            return _Refusal(pb.Omission.REASON_SKIPPED, "it belongs to an amount that is not said")
        if column.kind == "skip":
            return _Refusal(pb.Omission.REASON_SKIPPED, f"{EDITOR_FILE} skips this type")
        try:
            if twin is None:
                raise UnreadableError(f"it is not clear which {column.twin} goes with it")
            values = self._values(column, cell, twin)
        except UnreadableError as error:
            return _Refusal(pb.Omission.REASON_UNKNOWN_VALUE, str(error))
        if not values:
            return _Refusal(pb.Omission.REASON_NO_VALUE, "the value stands for a missing one")
        return self._merge(column.name, values)

    def _values(self, column: Column, cell: str, twin: str) -> tuple[Value, ...]:
        index = self._types.learned.get(column.name, -1)
        kind = self._types.lexicon.types[index] if index >= 0 else None
        cell = kind.decoded(cell) if kind else cell
        if not kind or column.name in self._declared:
            return read_cell(column, cell, self._types.formats.locale, twin)
        if kind.phrases and kind.closed_value(cell) in kind.classes:
            return read_cell(column, cell) or (Value(cell.strip()),)
        if is_placeholder(cell):
            return ()
        if kind.phrases:
            raise UnreadableError(f"the known values are {', '.join(kind.classes)}")
        items = without_leading_and(kind.items(cell) or [cell])
        return tuple(Value(item) for item in items if not is_placeholder(item))

    def _merge(self, name: str, values: tuple[Value, ...]) -> Reading:
        types, formats = self._types, self._types.formats
        column, index = types.sayable(name), types.learned.get(name, -1)
        items: tuple[str, ...]
        if len(values) == 1:
            text = formats.item(column, values[0])
            items, shape = (text,), ONE if text else WORDLESS
        else:
            # Values that are written alike are one value.
            by_text = {formats.item(column, value): value for value in values}
            values, items = tuple(dict.fromkeys(values)), tuple(by_text)
            is_range = column.kind in AMOUNTS and len({value.unit for value in values}) == 1
            shape = ONE if len(items) == 1 else RANGE if is_range else SEVERAL
            if index >= 0 and name not in self._declared and types.has_own_language:
                text = join_list(items, types.lexicon.list_joints)
            else:
                text = formats.say(column, values)
        if index >= 0 and (kind := types.lexicon.types[index]).phrases:
            items = tuple(dict.fromkeys(kind.closed_value(str(one.content)) for one in values))
            index = index if set(items) <= set(kind.classes) else -1
        return Reading(column, index, values, items, text, shape)

    def _add_to(
        self, facts: dict[str, Fact], name: str, readings: list[Reading], omitted: list[Omitted]
    ) -> None:
        first = facts[name]
        values = (*first.values, *(value for reading in readings for value in reading.values))
        merge = self._merge if len(values) > _MOST_VALUES_KEPT else self._merged
        fact = facts[name] = Fact(*merge(name, values), first.record_indexes, first.twin_indexes)
        if len(fact.items) == 1:
            return
        is_phrased = fact.type >= 0 and self._types.lexicon.types[fact.type].phrases
        if fact.column.kind == "flag" and name in self._declared:
            # Variants may differ, and then neither is true of the product.
            cause = pb.Omission.REASON_UNKNOWN_VALUE, "the records say both yes and no"
            omitted += [(position, *cause) for position in facts.pop(name).record_indexes]
        elif is_phrased or name == self._types.subject:
            raise InvalidArgumentError(
                f"records gives {name} two different values, and it takes one",
                "CONFLICTING_RECORDS",
                field="records",
                record_type=name,
            )

    def _nothing_to_say(
        self, pairs: list[tuple[str, str]], omitted: list[Omitted]
    ) -> InvalidArgumentError:
        causes = [
            f" ({pairs[position][0][:100]}: {message})"
            for position, reason, message in omitted
            if reason != pb.Omission.REASON_UNKNOWN_TYPE
        ]
        return InvalidArgumentError(
            f"records holds nothing that this model can say{''.join(causes[:1])}; "
            f"its types are: {', '.join(self._known_names)}",
            "NO_KNOWN_RECORDS",
            field="records",
        )


def _empty(position: int, field: str) -> InvalidArgumentError:
    return InvalidArgumentError(
        f"records[{position}].{field} is empty", "EMPTY", field=f"records.{field}"
    )


def classes_of(facts: Sequence[Fact], lexicon: Lexicon) -> Classes:
    return tuple(
        sorted(
            (fact.type, lexicon.types[fact.type].value_class(list(fact.items))) for fact in facts
        )
    )
