"""Makes one product of its rows, with only what is true of all of its variants."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

from phrasemill_core.columns import is_placeholder
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.exports.attributes import AttributeReader, Attributes
from phrasemill_core.exports.categories import read_categories, tagged
from phrasemill_core.exports.grouping import Line, LineReader, row_kind
from phrasemill_core.exports.prices import Facts, Prices, has_surcharge
from phrasemill_core.exports.shape import Shape
from phrasemill_core.exports.tidying import pronoun_for, tidied
from phrasemill_core.limits import MAX_VALUE_CHARS
from phrasemill_core.records import Record, type_key

# No sentence lists more, and a request has a limit of its own.
_MOST_ALTERNATIVES = 40


class Family(NamedTuple):
    """A product's rows, sorted out."""

    # What the product says of itself, and its variants with what they take from it.
    parent: Facts
    variants: list[Facts]
    # The same variants as they are priced in the wanted currency.
    offers: list[Facts]
    # As in `Attributes`, for all of its rows.
    named: frozenset[str]
    choices: frozenset[str]


class ProductReader:
    def __init__(
        self, shape: Shape, columns: Sequence[str], known: Collection[str] | None = None
    ) -> None:
        """`known` are the model's record types. What `init` saw beyond those is not sent."""

        def keys(names: Collection[str]) -> frozenset[str]:
            return frozenset(type_key(name) for name in names if name)

        self._shape = shape
        self._prices = Prices(shape)
        self._name, self._kind = type_key(shape.name), type_key(shape.row_kind)
        self._translation, self._tags = type_key(shape.translation), type_key(shape.tags)
        self._ids, self._of_variant = keys(shape.ids), keys(shape.of_variant)
        self._alternatives = keys(shape.alternatives)
        self._colors, self._variation = keys(shape.colors), type_key(shape.variation)
        self._steps: dict[str, tuple[str, ...]] = {}
        for step, tidy in shape.tidying.items():
            self._steps |= {key: (*self._steps.get(key, ()), step) for key in keys(tidy)}
        self._categories = {type_key(name): mark for name, mark in shape.categories.items()}
        self._stand_ins = {type_key(a): type_key(b) for a, b in shape.stand_ins.items()}
        self._unsaid = frozenset() if known is None else keys(shape.seen) - keys(known)
        names: dict[str, str] = {}
        self.attributes = AttributeReader(shape, columns, names)
        ties = [shape.name, shape.handle, shape.parent, shape.children, shape.row_kind]
        needed = keys([*ties, shape.translation, *shape.ids, *shape.own]) if shape.ties_rows else ()
        helpers = {self._name, *self._prices.keys, *self._stand_ins, *self.attributes.carriers}
        helpers |= keys([shape.tags] if shape.from_tags else []) | set(self._categories)
        self.line = LineReader(columns, self._unsaid - helpers - set(needed))
        derived = [
            shape.audience,
            shape.pronoun,
            *shape.from_tags.values(),
            *shape.stand_ins.values(),
        ]
        names.update(self.line.names)
        for name in filter(None, derived):
            names.setdefault(type_key(name), name)
        self.line.names = self.names = names

    def is_product(self, group: Sequence[Line]) -> bool:
        """As against a row that describes a category."""
        cells = group[0].cells
        return self._name in cells or row_kind(cells.get(self._kind, "")) != "extra"

    def records(self, group: Sequence[Line]) -> list[Record] | None:
        """Raises the problem of any of the product's rows."""
        if not self.is_product(group):
            return None
        facts = self.facts(self.family(group))
        is_nameless = all(map(is_placeholder, facts.get(self._name, ())))
        if is_nameless and self._name and self._name not in self._unsaid:
            raise InvalidArgumentError(f"{self._shape.name} is empty", "BAD_ROW")
        return [
            Record(self.names[key], value[:MAX_VALUE_CHARS])
            for key, values in facts.items()
            if key not in self._unsaid
            for value in values
        ]

    def facts(self, family: Family) -> Facts:
        parent, variants, offers, *_ = family
        facts = self._shared(variants) if variants[1:] else dict(variants[0])
        if self._prices.price:
            for key in self._prices.keys:
                facts.pop(key, None)
            options = (facts.get(key, ()) for key in (*family.choices, *self._alternatives))
            if not has_surcharge("|".join(chain(*options))):
                facts |= self._prices.settle(offers)
            currency = self._prices.currency
            if currency in offers[0]:
                facts[currency] = offers[0][currency]
        self._derive(facts, parent)
        self._tidy(facts, family)
        return facts

    def family(self, group: Sequence[Line]) -> Family:
        lead = group[0]
        for line in group:
            if line.problem:
                where = "" if line is lead else f"its row {line.number} cannot be read: "
                raise InvalidArgumentError(where + line.problem, "BAD_ROW")
        first = self.attributes(lead, lead)
        if len(group) == 1:
            return Family(first.facts, [first.facts], [first.facts], first.named, first.choices)
        parent, named, choices = first
        rows = []
        # The options that rows of their own list, a value to a row.
        listed: set[str] = set()
        is_repriced = False
        for line in group[1:]:
            if self._translation in line.cells:
                continue
            row = self.attributes(line, lead)
            named, choices = named | row.named, choices | row.choices
            if self._is_variant(row, parent):
                rows.append(row)
            else:
                for key in row.facts:
                    if key in row.named or key == self._prices.markup:
                        parent[key] = tuple(dict.fromkeys(parent.get(key, ()) + row.facts[key]))
                listed |= row.choices
                is_repriced |= self._prices.is_changed_by(row.facts, parent)
        variants = [row.facts for row in rows]
        inherited = parent
        if not rows or self._is_first_variant(first, rows):
            own = self._of_variant.union(*variants) - {self._name}
            inherited = {key: values for key, values in parent.items() if key not in own}
            variants.insert(0, parent)
        elif any({*parent[key]}.difference(*(v.get(key, ()) for v in variants)) for key in listed):
            variants.insert(0, parent)  # A choice with no row of its own is sold as the product is.
        name = {self._name: parent[self._name]} if self._name in parent else {}
        variants = [inherited | facts | name for facts in variants]
        variants, offers = self._by_currency(parent, variants)
        return Family(parent, variants, [{}] if is_repriced else offers, named, choices)

    def _is_variant(self, row: Attributes, parent: Facts) -> bool:
        """As against a row that only adds a picture or another attribute."""
        facts = row.facts
        if kind := self._kind in facts and row_kind(facts[self._kind][0]):
            return kind != "extra"
        if row.choices:
            # Odoo lists a further option, with all its values, on a row that holds nothing else.
            return len(facts) > len(row.choices) or not row.choices.isdisjoint(parent)
        telling = self._ids | self._of_variant
        differs = any(facts[key] != parent.get(key) for key in facts.keys() & telling - row.named)
        return differs or (self._prices.price in facts and not row.named)

    def _is_first_variant(self, first: Attributes, rows: list[Attributes]) -> bool:
        """Shopify's first row is a variant too. Spree's and WooCommerce's stand above theirs."""
        shape = self._shape
        if shape.parent or shape.children or shape.row_kind:
            return False
        if any(row.choices for row in rows):
            return bool(first.choices)
        price = self._prices.price
        return price in first.facts or not any(price in row.facts for row in rows)

    def _by_currency(self, parent: Facts, variants: list[Facts]) -> tuple[list[Facts], list[Facts]]:
        """A row in a second currency repeats a variant for the sake of its price."""
        key = self._prices.currency
        groups: dict[str, list[Facts]] = {}
        for variant in variants:
            (code, *_) = variant.get(key) or parent.get(key) or ("",)
            groups.setdefault(code.upper(), []).append(variant)
        main = max(groups.values(), key=lambda group: len(group[0]))
        return main, groups.get(self._shape.currency, main)

    def _shared(self, variants: list[Facts]) -> Facts:
        facts = {}
        for key, first in variants[0].items():
            each = [variant.get(key, ()) for variant in variants]
            if each.count(first) == len(each):
                facts[key] = first
            elif key in self._alternatives and all(each):
                values = tuple(dict.fromkeys(value for values in each for value in values))
                if len(values) <= _MOST_ALTERNATIVES and not any(map(is_placeholder, values)):
                    facts[key] = values
        return facts

    def _derive(self, facts: Facts, parent: Facts) -> None:
        shape = self._shape
        for key, mark in self._categories.items():
            if cells := parent.get(key) or facts.get(key):
                category, people = read_categories(cells, mark)
                facts[key] = (category,) if category else ()
                if people and shape.audience:
                    facts.setdefault(type_key(shape.audience), people)
        if shape.pronoun and (words := pronoun_for(facts.get(self._name, ("",))[0])):
            facts[type_key(shape.pronoun)] = (words,)
        for key, other in self._stand_ins.items():
            if key in facts and key in self._unsaid:
                facts.setdefault(other, facts[key])
        for role, name in shape.from_tags.items() if self._tags in facts else ():
            values = tuple(tag for cell in facts[self._tags] for tag in tagged(cell, role))
            if values:
                facts.setdefault(type_key(name), values)

    def _tidy(self, facts: Facts, family: Family) -> None:
        # Where options tell the variants apart, or there is only one, its name says nothing.
        if self._variation in facts and (family.choices or len(facts[self._variation]) < 2):
            del facts[self._variation]
        for key, steps in self._steps.items():
            if key in facts:
                facts[key] = tidied(steps, facts[key], self.names.get(key, ""))
        for key in self._colors:
            if len(facts.get(key, ())) > 1 and not self._is_choice(key, family):
                facts[key] = ("/".join(v for v in facts[key] if not is_placeholder(v)) or "-",)

    def _is_choice(self, key: str, family: Family) -> bool:
        sources = [key, *(other for other, name in self._stand_ins.items() if name == key)]
        return any(
            source in family.choices or len({each.get(source) for each in family.variants}) > 1
            for source in sources
        )
