"""Reads a cell as its column's kind, or says why it cannot."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from phrasemill_core.columns.amounts import read_number, split_amount
from phrasemill_core.columns.column import AMOUNTS, Column, UnreadableError, Value
from phrasemill_core.columns.dates import read_date
from phrasemill_core.columns.placeholders import is_placeholder
from phrasemill_core.columns.units import find_currency, find_unit, quantity_of
from phrasemill_core.english import without_leading_and
from phrasemill_core.wording.grammar import NO, YES

# What a spreadsheet writes for TRUE and FALSE in other languages.
_TRUE = YES | {"wahr", "vrai", "verdadero", "vero", "waar", "verdadeiro", "1.0"}
_FALSE = NO | {"falsch", "faux", "falso", "onwaar", "0.0"}


def read_cell(
    column: Column, cell: str, locale: str = "en_US", twin: str = ""
) -> tuple[Value, ...]:
    """A cell's value; a list's items; a range's two ends; or nothing, if it holds no fact.

    `twin` is the row's cell in the column that holds the currency or unit.
    """
    cell = cell.strip()
    if _is_missing(column, cell):
        return ()
    if column.kind in AMOUNTS:
        return _read_amount(column, cell, locale, "" if is_placeholder(twin) else twin.strip())
    if column.kind == "date":
        return (Value(read_date(cell, column.order, locale)),)
    if column.kind == "flag":
        return (Value(read_flag(cell)),)
    if column.kind == "choice":
        return (Value(_read_choice(column, cell)),)
    if column.kind == "list":
        items = without_leading_and(_split(cell, column.separator))
        return tuple(Value(item) for item in items if not _is_missing(column, item))
    return (Value(cell),)


def read_flag(cell: str) -> str:
    """Returns "true" or "false"."""
    word = cell.lower()
    if word not in _TRUE and word not in _FALSE:
        raise UnreadableError("the known values are yes, no")
    return "true" if word in _TRUE else "false"


@lru_cache(maxsize=4096)
def loose(text: str) -> str:
    """One spelling for `in_stock` and `In Stock`. A last or first dash counts, as in `A-`."""
    return re.sub(r"[\s_]+|(?<=[^\W\d])-(?=\w)", " ", text).strip().casefold()


def _is_missing(column: Column, cell: str) -> bool:
    if column.missing and loose(cell) in map(loose, column.missing):
        return True
    # A choice may give words to "-" or "N/A".
    return is_placeholder(cell) and cell not in column.words


def _split(cell: str, separator: str) -> list[str]:
    """A backslash keeps a separator in its item, as do the commas of 1,000 and of (a, b)."""
    mark = separator.strip() or separator
    kept = r"(?!(?<=\d,)\d{3}(?!\d))(?![^()]{0,80}\))" if mark == "," else ""
    items = re.split(rf"(?<!\\){re.escape(mark)}{kept}", cell)
    return [item.replace("\\" + mark, mark).strip() for item in items]


def _read_choice(column: Column, cell: str) -> str:
    if cell in column.words:
        return cell
    for known in column.words:
        if loose(known) == loose(cell):
            return known
    raise UnreadableError(f"the known values are {', '.join(column.words)}")


def _read_amount(column: Column, cell: str, locale: str, twin: str) -> tuple[Value, ...]:
    texts, own = split_amount(cell)
    if not texts or (own and column.kind == "number"):
        wanted = {"number": "a number", "money": "an amount of money", "measure": "a measure"}
        raise UnreadableError(f"{cell[:60]} is not {wanted[column.kind]}")
    is_money = column.kind == "money"
    numbers = [read_number(text, column.decimal, locale, is_money) for text in texts]
    if len(numbers) > 1 and numbers[0] >= numbers[1]:
        raise UnreadableError(f"{cell} is neither one number nor a range")
    if not numbers[1:] and numbers[0] in _missing_numbers(column.missing, column.decimal, locale):
        return ()
    if column.kind == "number":
        unit = ""
    elif is_money:
        unit = _currency(column, own, twin, locale)
    else:
        unit = _unit(column, own, twin)
    return tuple(Value(number, unit) for number in numbers)


@lru_cache(maxsize=256)
def _missing_numbers(missing: tuple[str, ...], decimal: str, locale: str) -> list[Decimal]:
    """So that "0" stands for 0.00 too."""
    numbers = []
    for text in missing:
        with suppress(UnreadableError):
            numbers.append(read_number(text, decimal, locale))
    return numbers


def _currency(column: Column, own: str, twin: str, locale: str) -> str:
    """The cell's own comes first, then its row's, then the column's."""
    code = column.currency
    for written in filter(None, (twin, own)):
        if not (code := find_currency(written, locale, code)):
            raise UnreadableError(f"{written[:60]} is not a currency")
    if not code:
        raise UnreadableError("it has no currency: set currency or currency_column", "currency")
    return code


def _unit(column: Column, own: str, twin: str) -> str:
    written = twin or column.unit
    declared = find_unit(written) or written.replace("_", " ")
    if not own or own.casefold() == written.casefold():
        if not declared:
            raise UnreadableError("it has no unit: set unit or unit_column", "unit")
        return declared
    unit = find_unit(own)
    if not unit or (declared and quantity_of(unit) != quantity_of(declared)):
        raise UnreadableError(f"{own} is not a unit" + (f" like {written}" if written else ""))
    return unit
