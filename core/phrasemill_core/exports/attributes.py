"""A row's attributes: its plain cells, and those named in a twin column or packed in a cell."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from phrasemill_core.exports.cells import json_items, plain, split, unpacked, without_markup
from phrasemill_core.exports.grouping import Line
from phrasemill_core.exports.pairs import find_pairs
from phrasemill_core.exports.prices import Facts
from phrasemill_core.exports.shape import Shape
from phrasemill_core.exports.vocabulary import joined, spellings
from phrasemill_core.records import type_key


class Attributes(NamedTuple):
    facts: Facts
    # The keys among them that were named in the row, and of those the ones that a shopper picks.
    named: frozenset[str]
    choices: frozenset[str]


_ZERO = re.compile(r"\D{0,5}0+(?:[.,]0*)?\D{0,12}")
_NONE: frozenset[str] = frozenset()


class AttributeReader:
    def __init__(self, shape: Shape, columns: Sequence[str], names: dict[str, str]) -> None:
        """Adds the spelling of each attribute that it meets to `names`."""
        self._names = names
        self._columns = frozenset(map(type_key, columns))
        self._name = type_key(shape.name)
        self._kind = type_key(shape.row_kind)
        self._children = type_key(shape.children)
        self._pairs = [
            (type_key(pair.name), type_key(pair.value), type_key(pair.shown), pair)
            # The keys of nested JSON are in no header, but `init` has seen them.
            for pair in find_pairs([*columns, *shape.seen])
        ]
        self._packed = {type_key(name): name in shape.packed_choices for name in shape.packed}
        self._choices = {type_key(column): name for column, name in shape.choices.items()}
        self._overrides, self._sequels = (
            {type_key(one): type_key(other) for one, other in twins.items()}
            for twins in (shape.overrides, shape.sequels)
        )
        self._uncut = frozenset(map(type_key, [*shape.lists, *shape.categories, shape.tags]))
        self._amounts = frozenset(map(type_key, shape.zero_is_unknown))
        # The columns that only carry other attributes.
        paired = (key for keys in self._pairs for key in keys[:3] if key)
        self.carriers = {*map(type_key, shape.carriers), *paired}
        self._values = lru_cache(maxsize=8192)(self._read_values)
        self._paired = lru_cache(maxsize=8192)(self._read_pair)
        self._unpacked = lru_cache(maxsize=8192)(self._read_packed)

    def __call__(self, line: Line, lead: Line) -> Attributes:
        """`lead` is the product's first row, which names the options for the others."""
        cells, read, carriers = line.cells, self._values, self.carriers
        facts = {
            key: values
            for key, cell in cells.items()
            if key not in carriers and (values := read(key, cell))
        }
        if not carriers and not self._children and not self._kind:
            return Attributes(facts, _NONE, _NONE)
        for key, target in self._overrides.items():
            if key in cells and (values := read(target, cells[key])):
                facts[target] = values
        for key, target in self._sequels.items():
            if key in cells:
                facts[target] = facts.get(target, ()) + read(target, cells[key])
        named: Facts = {}
        choices: Facts = {}
        for found, is_choice in self._named(cells, lead.cells):
            (choices if is_choice else named).update(found)
        return Attributes(
            facts | named | choices, frozenset((*named, *choices)), frozenset(choices)
        )

    def _named(
        self, cells: Mapping[str, str], lead: Mapping[str, str]
    ) -> Iterator[tuple[Facts, bool]]:
        if self._children in cells:
            yield dict(list(self._unpacked(cells[self._children]).items())[1:]), True
        # BigCommerce writes a variant's options where a product has its name.
        if self._kind and cells is not lead and cells.get(self._name, "").startswith("["):
            yield self._unpacked(cells[self._name]), True
        for key, is_choice in self._packed.items():
            if key in cells:
                yield self._unpacked(cells[key]), is_choice
        for key, label in self._choices.items():
            if key in cells:
                yield self._paired(label, cells[key], ""), True
        for name, value, shown, pair in self._pairs:
            if value in cells and cells.get(shown) != "0":
                label = cells.get(name) or lead.get(name, "")
                yield self._paired(label, cells[value], pair.marks), pair.is_choice

    def _read_values(self, key: str, cell: str) -> tuple[str, ...]:
        if key in self._amounts and _ZERO.fullmatch(cell):
            return ()
        if "metafields" in key and cell[0] not in "[{":
            # Shopify lists a shop's own values a line each, and its standard ones with "; ".
            lines = cell.split("; ") if "metafieldsshopify" in key else cell.splitlines()
            if lines[1:]:
                return tuple(filter(None, map(plain, lines)))
        items = json_items(cell) if cell[0] in "[{" else None
        return (plain(cell, key in self._uncut),) if items is None else tuple(items)

    def _read_packed(self, cell: str) -> Facts:
        facts: dict[str, dict[str, None]] = {}
        for name, value in unpacked(cell):
            key = self._key(name)
            if key not in self._amounts or not _ZERO.fullmatch(value):
                facts.setdefault(key, {})[value] = None
        return {key: tuple(values) for key, values in facts.items()}

    def _read_pair(self, label: str, cell: str, marks: str) -> Facts:
        labels = json_items(label) or label.split("|")
        cells = (json_items(cell) or cell.split("|")) if labels[1:] else [cell]
        if len(labels) != len(cells) or joined(cell) in spellings("no value"):
            return {}
        facts = {}
        for name, text in zip(map(plain, labels), cells, strict=True):
            text = without_markup(text)
            values = split(text, marks) if marks else [plain(text)]
            if name and any(values):
                facts[self._key(name)] = tuple(_without(name, value) for value in values)
        return facts

    def _key(self, name: str) -> str:
        # An option called Type is not the column of that name.
        name = f"{name} option" if type_key(name) in self._columns else name
        self._names.setdefault(type_key(name), name)
        return type_key(name)


def _without(name: str, value: str) -> str:
    """The size `Size 40` is 40."""
    start, rest = value[: len(name) + 1], value[len(name) + 1 :]
    return rest if start.casefold() == f"{name.casefold()} " and rest[:3] != "of " else value
