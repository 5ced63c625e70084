"""Rows from JSON and JSON Lines."""

import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TypeGuard

from phrasemill_core.tables.rows import JsonNumber, Row, clean_cell
from phrasemill_core.text_files import file_error

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")

DECODER = json.JSONDecoder(
    parse_int=JsonNumber, parse_float=JsonNumber, parse_constant=lambda _: None
)


def json_documents(lines: Iterator[str], path: Path) -> tuple[Iterator[str], bool]:
    """Each line of JSON Lines or the whole of a JSON file, and whether it is the whole."""
    head, first = [], ""
    for line in lines:
        head.append(line)
        if first := clean_cell(line):
            break
    line_per_row = first.startswith("{") and first.endswith("}")
    if path.suffix.lower() != ".json" and not line_per_row:
        line_per_row = path.suffix.lower() in JSON_SUFFIXES and first not in ("[", "{")
    lines = chain(head, lines)
    return (lines, False) if line_per_row else (iter(["".join(lines)]), True)


def json_items(document: str) -> list[object]:
    """An object is a row, and a list holds rows, bare or as in {"products": [...]}.

    An empty document counts as an empty row, so that rows are numbered as lines are.
    """
    document = document.removeprefix("\ufeff")
    try:
        value = DECODER.decode(document) if document.strip() else {}
        if "\\ud" in document or "\\uD" in document:
            # Half a surrogate pair is valid JSON, but no text.
            json.dumps(value, ensure_ascii=False).encode()
    except RecursionError as error:
        raise ValueError("nested too deeply") from error
    if isinstance(value, dict) and len(value) == 1:
        (inner,) = value.values()
        if is_list_of_objects(inner):
            return inner
    return (value or [{}]) if isinstance(value, list) else [value]


def is_list_of_objects(value: object) -> TypeGuard[list[object]]:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def json_rows(lines: Iterator[str], path: Path) -> Iterator[Row]:
    documents, is_whole = json_documents(lines, path)
    number = 0
    for document in documents:
        try:
            items = json_items(document)
        except ValueError as error:
            if is_whole:
                raise file_error(path, f"this is not JSON: {error}") from error
            number += 1
            yield Row(number, problem=f"this is not JSON: {getattr(error, 'msg', error)}")
            continue
        for item in items:
            number += 1
            if not isinstance(item, dict):
                yield Row(number, problem='a row must be a JSON object, such as {"name": "Ada"}')
            elif item:
                yield Row(number, [(clean_cell(name), value) for name, value in item.items()])
