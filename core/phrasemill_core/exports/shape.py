"""How an export is laid out. `init` finds it, and the bundle keeps it in its settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from phrasemill_core.exports.tidying import STEPS


@dataclass(frozen=True)
class Shape:
    """Each string is a column or an attribute, by name. An empty one means that there is none."""

    name: str = ""

    # Rows with the same value here are one product.
    handle: str = ""
    # A variant names its parent, or a parent its variants, by one of the `ids`.
    parent: str = ""
    children: str = ""
    ids: list[str] = field(default_factory=list)
    # Says "Variant" or "Image" on the rows that belong to the product above.
    row_kind: str = ""
    # Whether a row with no name belongs to the product above, unless it fills one of `own`.
    by_position: bool = False
    own: list[str] = field(default_factory=list)
    # Filled on rows that repeat a product in another language.
    translation: str = ""

    # Cells of `name=value` pairs, and those among them whose values the shopper picks from.
    packed: list[str] = field(default_factory=list)
    packed_choices: list[str] = field(default_factory=list)
    # Columns that each hold one option's values, and that option's name.
    choices: dict[str, str] = field(default_factory=dict)
    # Names a variant where no option does: "Large", "Oat milk".
    variation: str = ""
    # A variant's own column that replaces the product's, and `Feature 2` that adds to `Feature 1`.
    overrides: dict[str, str] = field(default_factory=dict)
    sequels: dict[str, str] = field(default_factory=dict)
    # Category paths, each with the mark between its levels.
    categories: dict[str, str] = field(default_factory=dict)
    # Lists that Generate splits, so their escapes must stay.
    lists: list[str] = field(default_factory=list)

    # What each variant has for itself, and so does not take from the first one.
    of_variant: list[str] = field(default_factory=list)
    # What may differ between variants, to be said as a list or a range. Others must agree.
    alternatives: list[str] = field(default_factory=list)
    zero_is_unknown: list[str] = field(default_factory=list)
    # For each of `tidying.STEPS`, the attributes that go through it.
    tidying: dict[str, list[str]] = field(default_factory=dict)
    # Colours that are said with "or". Those that are no choice become one value: "red/white".
    colors: list[str] = field(default_factory=list)
    # A product with no more than these has nothing to be said of it.
    too_little: list[str] = field(default_factory=list)
    # Attributes that stand in for another of the same meaning.
    stand_ins: dict[str, str] = field(default_factory=dict)
    # The attribute that takes a category's "Men" or "Women".
    audience: str = ""
    # The attribute that holds "this pair" for a product whose name is plural.
    pronoun: str = ""
    tags: str = ""
    # The attributes that tags give, by role.
    from_tags: dict[str, str] = field(default_factory=dict)

    # The columns about the price, by role, and the currency to pick where rows differ in it.
    prices: dict[str, str] = field(default_factory=dict)
    sale_dates: list[str] = field(default_factory=list)
    currency: str = ""

    # All that `init` saw, said or not. Anything else is new, and is reported.
    seen: list[str] = field(default_factory=list)

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> "Shape":
        # An earlier release gave each step a key of its own, and put a "No" last in any choice.
        tidying = {step: settings[step] for step in STEPS if step in settings}
        tidying["none last"] = settings.get("alternatives", [])
        given = {"tidying": tidying, **settings}
        return cls(**{key.name: given[key.name] for key in fields(cls) if key.name in given})

    @property
    def carriers(self) -> list[str]:
        """Columns whose cells are sent under another name."""
        return [*self.packed, *self.choices, *self.overrides, *self.sequels]

    @property
    def ties_rows(self) -> bool:
        return bool(
            self.handle or self.parent or self.children or self.row_kind or self.by_position
        )
