"""A column as `templates.yaml` declares it, and a value that was read from one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

# Each kind, and the keys that it takes beside `kind`, `missing` and `unless_in`.
KINDS: dict[str, tuple[str, ...]] = {
    "name": ("case",),
    "text": ("case",),
    "number": ("decimal",),
    "money": ("currency", "currency_column", "decimal"),
    "measure": ("unit", "unit_column", "decimal"),
    "date": ("order",),
    "list": ("separator", "case"),
    "choice": ("words",),
    "flag": ("words",),
    "skip": (),
}
# The keys that take one of a few settings.
SETTINGS = {
    "case": ("lower", "upper", "title", "prose"),
    "decimal": (".", ","),
    "order": ("dmy", "mdy", "ymd"),
}
# Several values of these kinds are said as a range.
AMOUNTS = ("number", "money", "measure")


@dataclass(frozen=True)
class Column:
    name: str
    kind: str = "text"
    # Cells that are no fact, beside the usual placeholders.
    missing: tuple[str, ...] = ()
    # A lone value is not said if this other column's value holds it.
    unless_in: str = ""
    case: str = ""
    # The mark before a number's decimals. Empty where the cells and the locale settle it.
    decimal: str = ""
    currency: str = ""
    currency_column: str = ""
    unit: str = ""
    unit_column: str = ""
    order: str = ""
    separator: str = ","
    # The phrase for each value of a choice, or for a flag's "true" and "false".
    words: Mapping[str, str] = field(default_factory=dict, hash=False)

    @property
    def twin(self) -> str:
        """The column that holds this one's currency or unit, if any."""
        return self.currency_column or self.unit_column


class Day(NamedTuple):
    """A date, with 0 for the parts that its cell leaves out."""

    year: int
    month: int = 0
    day: int = 0


class Value(NamedTuple):
    # A choice has its key in `words`, and a flag "true" or "false".
    content: str | Decimal | Day
    # A currency's code, Babel's id of a unit, or a unit that Babel lacks as it is written.
    unit: str = ""


class UnreadableError(ValueError):
    """A cell does not fit its kind. `key` is set where declaring that key would settle it."""

    def __init__(self, message: str, key: str = "") -> None:
        super().__init__(message)
        self.key = key
