"""What each attribute holds across the sampled products."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

from phrasemill_core.columns import is_placeholder
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.exports.grouping import Line
from phrasemill_core.exports.headers import Header, read_header
from phrasemill_core.exports.products import ProductReader
from phrasemill_core.records import Record, type_key


@dataclass
class Profile:
    header: Header
    # Each value, and how often it comes.
    values: Counter[str] = field(default_factory=Counter)
    # The values of each product that has it, by the product's place in the sample.
    products: dict[int, frozenset[str]] = field(default_factory=dict)
    # Named in a row, as an option or in a packed cell, and not by the header.
    is_named: bool = False
    is_choice: bool = False
    # Whether it differs between a product's variants, and whether one thing has several values.
    varies: bool = False
    has_several: bool = False
    # The steps of `tidying` that its values have been through.
    steps: tuple[str, ...] = ()

    def share(self, values: Iterable[str]) -> float:
        return sum(self.values[value] for value in values) / self.values.total()

    @property
    def is_own(self) -> bool:
        """Whether the shop is known to have added it, and not the platform."""
        return self.is_named or self.header.is_custom

    @property
    def offers_several(self) -> bool:
        """An option, of which some product has more than one value."""
        return self.is_option and any(len(values) > 1 for values in self.products.values())

    @property
    def is_option(self) -> bool:
        """Its several values are to pick from. A blend of wool and silk is not."""
        return self.is_choice or (self.varies and not self.has_several)


def profile_products(
    reader: ProductReader, groups: Sequence[Sequence[Line]], subject: str
) -> dict[str, Profile]:
    """By `type_key`, with the columns in their order and the named attributes after them."""
    # For each attribute and product, the values that its variants have.
    found: defaultdict[str, dict[int, set[tuple[str, ...]]]] = defaultdict(dict)
    named: set[str] = set()
    choices: set[str] = set()
    for place, group in enumerate(groups):
        with suppress(InvalidArgumentError):
            family = reader.family(group)
            named |= family.named
            choices |= family.choices
            for facts in family.variants:
                for key, values in facts.items():
                    found[key].setdefault(place, set()).add(values)
    profiles = {}
    for key in filter(found.__contains__, reader.names):
        products = found[key]
        counts = Counter(
            value for each in products.values() for values in sorted(each) for value in values
        )
        for placeholder in list(filter(is_placeholder, counts)):
            del counts[placeholder]
        if counts:
            profiles[key] = Profile(
                _header(reader.names[key], subject, counts),
                counts,
                {place: frozenset(chain(*each)) for place, each in products.items()},
                is_named=key in named,
                is_choice=key in choices,
                varies=any(len(each) > 1 for each in products.values()),
                has_several=any(
                    len(each) == 1 and len(min(each)) > 1 for each in products.values()
                ),
            )
    return profiles


def profile_records(rows: Sequence[Sequence[Record]]) -> dict[str, Profile]:
    """As above, for rows that are one plain product each."""
    profiles: dict[str, Profile] = {}
    for place, row in enumerate(rows):
        for name, value in row:
            if is_placeholder(value):
                continue
            if (profile := profiles.get(type_key(name))) is None:
                profile = profiles[type_key(name)] = Profile(read_header(name))
            profile.has_several |= place in profile.products
            profile.products[place] = profile.products.get(place, frozenset()) | {value}
            profile.values[value] += 1
    for profile in profiles.values():
        profile.header = _header(profile.header.name, "", profile.values)
    return profiles


def _header(name: str, subject: str, values: Counter[str]) -> Header:
    figures = sum(count for value, count in values.items() if value.lstrip("-.")[:1].isdigit())
    return read_header(name, subject, has_figures=2 * figures > values.total())
