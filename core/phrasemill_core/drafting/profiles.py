"""What each attribute holds across the sampled products."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from phrasemill_core.columns import is_placeholder
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.exports.grouping import Line
from phrasemill_core.exports.headers import Header, read_header
from phrasemill_core.exports.products import ProductReader


@dataclass
class Profile:
    header: Header
    # Each value, and how many products have it.
    values: Counter[str] = field(default_factory=Counter)
    # The products that have it, by their place in the sample.
    products: set[int] = field(default_factory=set)
    # Named in a row, as an option or in a packed cell, and not by the header.
    is_named: bool = False
    is_choice: bool = False
    # Whether it differs between a product's variants, and whether one thing has several values.
    varies: bool = False
    has_several: bool = False

    def share(self, values: Sequence[str] | set[str]) -> float:
        return sum(self.values[value] for value in values) / self.values.total()

    @property
    def is_option(self) -> bool:
        """Its several values are to pick from. A blend of wool and silk is not."""
        return self.is_choice or (self.varies and not self.has_several)


def profile_products(
    reader: ProductReader, groups: Sequence[Sequence[Line]], subject: str
) -> dict[str, Profile]:
    """By `type_key`, with the columns in their order and the named attributes after them."""
    profiles: dict[str, Profile] = {}

    def of(key: str) -> Profile:
        if key not in profiles:
            profiles[key] = Profile(read_header(reader.names[key], subject))
        return profiles[key]

    for place, group in enumerate(groups):
        with suppress(InvalidArgumentError):
            parent, variants, offers = reader.family(group)
            for line in group:
                row = reader.attributes(line, group[0])
                for key in filter(row.named.__contains__, row.facts):
                    of(key).is_named = True
                    of(key).is_choice |= key in row.choices
            for key in dict.fromkeys(key for facts in (parent, *variants) for key in facts):
                each = {facts[key] for facts in variants if key in facts}
                priced = (facts.get(key, ()) for facts in offers)
                found = {v for values in (*each, *priced) for v in values if not is_placeholder(v)}
                if found:
                    profile = of(key)
                    profile.values.update(sorted(found))
                    profile.products.add(place)
                    profile.varies |= len(each) > 1
                    profile.has_several |= len(each) == 1 and any(values[1:] for values in each)
    filled = (key for key in reader.names if key in profiles and profiles[key].values)
    return {key: profiles[key] for key in filled}
