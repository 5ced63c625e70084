"""The `type[value], type[value]` form of records."""

import re

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.records import Record

_BRACKET = re.compile(r"[\[\]]")
_SEPARATORS = ",; \t\n"


def parse_records(notation: str) -> list[Record]:
    """A value may hold commas and paired brackets. An empty value is no record."""
    records = []
    depth = type_start = value_start = 0
    for bracket in _BRACKET.finditer(notation):
        if bracket.group() == "[":
            value_start = value_start if depth else bracket.end()
            depth += 1
            continue
        depth -= 1
        if depth > 0:
            continue
        name = notation[type_start : value_start - 1].lstrip(_SEPARATORS).strip()
        if depth < 0 or not name or "," in name:
            raise _malformed(notation[type_start : bracket.end()])
        if value := notation[value_start : bracket.start()].strip():
            records.append(Record(name, value))
        type_start = bracket.end()
    if notation[type_start:].strip(_SEPARATORS):
        raise _malformed(notation[type_start:])
    return records


def _malformed(part: str) -> InvalidArgumentError:
    return InvalidArgumentError(
        f"cannot read {part.lstrip(_SEPARATORS)[:60]!r}: write records as type[value], type[value]",
        field="records",
    )
