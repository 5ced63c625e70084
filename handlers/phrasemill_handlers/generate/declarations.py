"""Reads the `columns` of `templates.yaml`."""

from collections.abc import Collection
from typing import Any

import yaml

from phrasemill_core.columns import KINDS, Column, UnreadableError
from phrasemill_core.columns.column import SETTINGS
from phrasemill_core.columns.reading import read_flag
from phrasemill_core.columns.units import is_currency
from phrasemill_core.records import type_key
from phrasemill_handlers.generate.yaml_nodes import NodeReader

_KEYS = {"kind", "missing", "unless_in", *(key for keys in KINDS.values() for key in keys)}


def read_columns(
    node: yaml.Node | None, table: Collection[str], reader: NodeReader
) -> list[Column]:
    """`table` names the columns that the bundle was made from, if it has any."""
    columns: dict[str, Column] = {}
    entries = list(reader.pairs(node, "each column's name here, and then its kind"))
    known = set(map(type_key, [*table, *(key.value for key, _ in entries)]))
    for key, entry in entries:
        name = reader.text(key)
        if type_key(name) in columns:
            reader.note(key, f"{name} and {columns[type_key(name)].name} name the same column")
            continue
        column = columns[type_key(name)] = _read_column(name, entry, reader)
        if column.twin and type_key(column.twin) == type_key(name):
            reader.note(entry, f"{name} cannot be its own unit or currency")
        elif column.twin and table and type_key(column.twin) not in known:
            reader.note(entry, f"{column.twin} is not a column: declare it with kind skip")
        if column.unless_in and type_key(column.unless_in) not in known - {type_key(name)}:
            reader.note(entry, f"unless_in must name another column, and not {column.unless_in}")
    return list(columns.values())


def _read_column(name: str, entry: yaml.Node, reader: NodeReader) -> Column:
    fields = reader.mapping(entry, _KEYS)
    kind = reader.text(fields["kind"]) if "kind" in fields else "text"
    if kind not in KINDS:
        reader.note(fields["kind"], f"unknown kind {kind!r}; expected: {', '.join(KINDS)}")
        return Column(name)
    given: dict[str, Any] = {}
    for key, node in fields.items():
        if key == "missing":
            given[key] = tuple(reader.texts(node))
        elif key in (*KINDS[kind], "unless_in"):
            given[key] = (
                _read_words(node, kind, reader) if key == "words" else _read(key, node, reader)
            )
        elif key != "kind":
            takes = ", ".join([*KINDS[kind], "missing", "unless_in"])
            reader.note(node, f"a column of kind {kind} takes no {key}; it takes: {takes}")
    if kind == "choice" and not given.get("words"):
        reader.note(entry, "a choice needs words: each value, and the phrase that says it")
    return Column(name, kind, **given)


def _read(key: str, node: yaml.Node, reader: NodeReader) -> str:
    if key == "separator":
        return reader.exact_text(node) or reader.text(node) or ","
    text = reader.text(node)
    if text and key == "currency":
        if not is_currency(text.upper()):
            reader.note(node, f"{text!r} is not a currency's code, such as USD or EUR")
        return text.upper()
    if text and key in SETTINGS and text not in SETTINGS[key]:
        reader.note(node, f"{key} must be {' or '.join(map(repr, SETTINGS[key]))}")
        return ""
    return text


def _read_words(node: yaml.Node, kind: str, reader: NodeReader) -> dict[str, str]:
    words = {}
    for key, phrase in reader.pairs(node, "each value here, and then the phrase that says it"):
        try:
            value = read_flag(reader.text(key)) if kind == "flag" else reader.text(key)
            words[value] = reader.text(phrase)
        except UnreadableError:
            reader.note(key, "a flag has words for true and for false only")
    return words
