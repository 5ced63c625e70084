"""What a product costs now, and what it cost before."""

import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from phrasemill_core.columns import UnreadableError
from phrasemill_core.columns.amounts import read_number, split_amount
from phrasemill_core.columns.reading import read_flag
from phrasemill_core.columns.units import find_currency
from phrasemill_core.exports.shape import Shape
from phrasemill_core.records import type_key

# Attributes by their `type_key`, each with its values.
Facts = dict[str, tuple[str, ...]]

_SURCHARGE = re.compile(r"\+ ?(?:[$£€] ?\d|\d[\d.,]* ?(?:[$£€]|USD|EUR|GBP))")
_PLAIN = re.compile(r"-?[0-9]{1,12}(?:\.[0-9]{1,2})?")


@lru_cache(maxsize=8192)
def _amount_of(cell: str) -> Decimal | None:
    """Good for comparing two cells of one table."""
    numbers, _ = split_amount(cell)
    for mark in ("", ",") if len(numbers) == 1 else ():
        with suppress(UnreadableError):
            return read_number(numbers[0], mark, is_money=True)
    return None


@lru_cache(maxsize=8192)
def _has_terms(price: str) -> bool:
    """As "159 until 3/31" has."""
    numbers, rest = split_amount(price)
    return bool(numbers and rest) and not find_currency(rest)


def is_auction(cell: str) -> bool:
    """Its price is then only the first bid."""
    return cell.lower() == "auction"


def has_surcharge(options: str) -> bool:
    """As "Walnut (+$12)" has."""
    return "+" in options and bool(_SURCHARGE.search(options))


class Prices:
    """Leaves a product either one reduced price and its former one, or just its current prices."""

    def __init__(self, shape: Shape) -> None:
        roles = (
            "price",
            "sale price",
            "former price",
            "on sale",
            "surcharge",
            "discount",
            "markup",
        )
        keys = [type_key(shape.prices.get(role, "")) for role in roles]
        self.price, self._sale, self._former, self._switch, self._surcharge = keys[:5]
        self._discount, self.markup = keys[5:]
        self._unit = type_key(shape.prices.get("price unit", ""))
        self._format = type_key(shape.prices.get("auction", ""))
        self._dates = [type_key(column) for column in shape.sale_dates]
        self.currency = type_key(shape.prices.get("currency", ""))
        self.keys = {*keys, *self._dates, self._format, self.currency} - {""}
        self._changes = self.keys - {self.price, self.currency}

    def settle(self, offers: Sequence[Facts]) -> Facts:
        """`offers` are the variants, or the product itself."""
        if self._unit and len({offer.get(self._unit) for offer in offers}) > 1:
            return {}  # "From $4" would not say for how much.
        if all(map(self._changes.isdisjoint, offers)):
            return self._current([offer.get(self.price, ()) for offer in offers])
        pairs = [self._now_and_before(offer) for offer in offers]
        now, before = pairs[0]
        if before and len(set(pairs)) == 1:
            if self._sale in offers[0] and before == offers[0].get(self.price):
                return {self._sale: now, self.price: before}
            return {self.price: now, self._former: before}
        return self._current([now for now, _ in pairs])

    def is_changed_by(self, row: Facts, product: Facts) -> bool:
        """By a row that is no variant, such as BigCommerce's rule with `[ADD]20.00`."""
        return self.price in row and row[self.price] != product.get(self.price)

    def _current(self, prices: list[tuple[str, ...]]) -> Facts:
        if not all(prices):
            return {}
        cells = tuple(dict.fromkeys(cell for price in prices for cell in price))
        # Beside a variant that is priced "on request", the others' price is not the product's.
        is_open = len(cells) > 1 and any(_has_terms(c) or _amount_of(c) is None for c in cells)
        return {} if is_open else {self.price: cells}

    def _now_and_before(self, offer: Facts) -> tuple[tuple[str, ...], tuple[str, ...]]:
        price, sale = offer.get(self.price, ()), offer.get(self._sale, ())
        if self._switch in offer and not is_yes(offer[self._switch][0]):
            sale = ()
        # A text outlives a dated sale, and a price with a rule on top is not what a shopper pays.
        is_unsure = sale and (any(key in offer for key in self._dates) or _has_terms(sale[0]))
        if is_unsure or self._discount in offer or self.markup in offer:
            return (), ()
        if any(map(is_auction, offer.get(self._format, ()))):
            return (), ()
        if extra := offer.get(self._surcharge):
            is_plain = not sale and len(price) == 1 and all(map(_PLAIN.fullmatch, price + extra))
            return ((str(sum(map(Decimal, price + extra))),) if is_plain else ()), ()
        now, before = (sale, price) if sale else (price, offer.get(self._former, ()))
        if len(now) == len(before) == 1:
            low, high = _amount_of(now[0]), _amount_of(before[0])
            if low and high and low < high:
                return now, before
        return (price or now), ()


def is_yes(cell: str) -> bool:
    try:
        return read_flag(cell) == "true"
    except UnreadableError:
        return False
