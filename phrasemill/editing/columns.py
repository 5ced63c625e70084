"""Every column that a bundle says or could say, with what the table holds in it."""

from dataclasses import asdict
from typing import Any

from phrasemill.editing.products import Products
from phrasemill.editing.working_copy import Version
from phrasemill_core.columns import Column
from phrasemill_core.columns.units import is_babel_unit
from phrasemill_core.drafting.fallbacks import Fallbacks
from phrasemill_core.records import type_key

_VALUES_SHOWN = 40


def column_cards(
    version: Version, known: list[str], products: Products | None, guesses: Fallbacks | None
) -> list[dict[str, Any]]:
    """Those with nothing to say come last. `keys` is None for one that is not declared."""
    declared = {type_key(name): keys for name, keys in version.document.columns.items()}
    types = {type_key(each.name): each for each in version.model.record_types}
    names = [*version.document.columns, *(each.name for each in types.values())]
    names += products.columns if products else known
    reasons = {type_key(name): why for name, why in (guesses.skipped if guesses else {}).items()}
    guessed = {type_key(name): each for name, each in (guesses.columns if guesses else {}).items()}
    twins = {
        type_key(keys[key]): name
        for name, keys in version.document.columns.items()
        for key in ("unit_column", "currency_column")
        if key in keys
    }
    cards: dict[str, dict[str, Any]] = {}
    for name in names:
        if (key := type_key(name)) in cards:
            continue
        counted = products.values.get(key) if products else None
        values = [value for value, _ in counted.most_common(_VALUES_SHOWN)] if counted else []
        if not products and key in types:
            values = list(types[key].example_values)
        cards[key] = {
            "name": name,
            "is_said": key in types and key not in twins,
            "keys": declared.get(key),
            "guess": _keys(guessed.get(key, Column(name))),
            "why_not": f"it goes with {twins[key]}" if key in twins else reasons.get(key, ""),
            "values": [value[:200] for value in values],
        }
    return sorted(cards.values(), key=lambda card: not (card["is_said"] or card["values"]))


def _keys(column: Column) -> dict[str, Any]:
    plain = asdict(Column(column.name))
    keys = {key: value for key, value in asdict(column).items() if value != plain[key]}
    if is_babel_unit(column.unit):
        keys["unit"] = column.unit.partition("-")[2].replace("-", " ")
    return {"kind": column.kind} | keys
