"""Puts texts into the objects of a JSON or JSON Lines file, and leaves every other character."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from phrasemill_core.records import type_key
from phrasemill_core.tables.json_rows import DECODER, json_documents, json_items
from phrasemill_core.tables.rows import clean_cell
from phrasemill_core.write_back.texts import Target, Texts

_GAP = re.compile(r"[\s,:\ufeff]*")


class _Span(NamedTuple):
    value: object
    start: int
    end: int


def copy_json(lines: Iterator[str], path: Path, target: Target, texts: Texts) -> Iterator[str]:
    number = 0
    for document in json_documents(lines, path)[0]:
        try:
            items = json_items(document)
        except ValueError:
            items = [{}]
        copied = 0
        if number < texts.next_row <= number + len(items):
            for place, start in enumerate(_item_starts(document, items), number + 1):
                if (text := texts.take(place)) is not None:
                    before, after, written = _edit(document, start, target.name, text)
                    yield document[copied:before] + written
                    copied = after
        number += len(items)
        yield document[copied:]


def _skip_gap(document: str, position: int) -> int:
    gap = _GAP.match(document, position)
    return gap.end() if gap else position


def _inside(document: str, start: int) -> Iterator[_Span]:
    """The items of the list at `start`, or an object's keys and values in turn."""
    position = _skip_gap(document, start + 1)
    while document[position] not in "]}":
        value, end = DECODER.raw_decode(document, position)
        yield _Span(value, position, end)
        position = _skip_gap(document, end)


def _item_starts(document: str, items: list[object]) -> list[int]:
    start = _skip_gap(document, 0)
    if document[start] == "{":
        if [DECODER.raw_decode(document, start)[0]] == items:
            return [start]
        *_, wrapped = _inside(document, start)
        start = wrapped.start
    return [item.start for item in _inside(document, start)]


def _edit(document: str, start: int, name: str, text: str) -> tuple[int, int, str]:
    """The stretch of the object at `start` to replace, and what replaces it."""
    spans = list(_inside(document, start))
    keys, values = spans[::2], spans[1::2]
    members = {clean_cell(str(key.value)): value for key, value in zip(keys, values, strict=True)}
    alike = (value for key, value in members.items() if type_key(key) == type_key(name))
    written = json.dumps(text, ensure_ascii=False)
    if old := members.get(name) or next(alike, None):
        return old.start, old.end, written
    # A new member is spaced like the last one.
    key, value = keys[-1], values[-1]
    comma = document[values[-2].end : key.start] if len(values) > 1 else ", "
    member = json.dumps(name, ensure_ascii=False) + document[key.end : value.start] + written
    return value.end, value.end, comma + member
