"""Two columns that hold an attribute's name and its value."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from phrasemill_core.exports.vocabulary import joined, meanings, words_of

_RUN_TOGETHER = re.compile(r"(option|attribute)(?=name|value|group)", re.I)


@dataclass(frozen=True)
class Pair:
    name: str
    value: str
    is_choice: bool
    # The marks between a cell's values, if it may hold several.
    marks: str
    # The columns that belong to it, such as "Attribute 1 default".
    others: tuple[str, ...]
    shown: str


def find_pairs(columns: Sequence[str]) -> list[Pair]:
    """`Option1 Name` with `Option1 Value`, `optionGroups` with `optionValues`, and their like."""
    kinds = meanings("pairs")
    stems: dict[tuple[str, ...], dict[str, str]] = {}
    for column in columns:
        words = words_of(_RUN_TOGETHER.sub(r"\1 ", re.sub(r"\((\w)\)", r"\1", column)))
        part = next((kinds[w] for w in words if kinds.get(w) in ("name", "value", "shown")), "")
        # Odoo repeats a word: `Product Attributes/Attribute`.
        stem = tuple(dict.fromkeys(w.removesuffix("s") for w in words if kinds.get(w) != part))
        if any(kinds.get(word) in ("choice", "fact") for word in stem):
            stems.setdefault(stem, {}).setdefault(part, column)
    # As in a table of `sku`, `attribute` and `value`.
    lone_value = next((column for column in columns if joined(column) == "value"), None)
    pairs = []
    for stem, parts in stems.items():
        name = parts.get("name") or parts.get("")
        value = parts.get("value") or (lone_value if len(stem) == 1 else None)
        last = words_of(value or "")
        is_numbered = any(map(str.isdigit, stem))
        if not name or not value or ("description" in last and not is_numbered):
            continue
        is_listed = kinds.get(joined(value)) == "choice"
        is_plural = "(" in value or not {"values", "werte", "valeurs"}.isdisjoint(last)
        marks = "," * (is_listed or (is_plural and is_numbered))
        marks = marks if {"description", "choices"}.isdisjoint(last) else ";"
        others = (c for c in columns if set(stem) <= set(words_of(c)) and c not in (name, value))
        is_choice = is_listed or any(kinds.get(word) == "choice" for word in stem)
        pairs.append(Pair(name, value, is_choice, marks, tuple(others), parts.get("shown", "")))
    return pairs


def pair_columns(columns: Sequence[str]) -> set[str]:
    """Those that belong to any pair."""
    return {name for pair in find_pairs(columns) for name in (pair.name, pair.value, *pair.others)}
