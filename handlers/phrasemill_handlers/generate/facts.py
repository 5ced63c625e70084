"""Sorts a request's records into facts that the model can say, and omissions."""

from collections.abc import Sequence
from dataclasses import dataclass

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.wording.lexicon import Lexicon, RecordType

# Each type that is to be said, with its value's class. The search depends on nothing else.
Classes = tuple[tuple[int, int], ...]
# A record's index, and why it is left out.
Omitted = tuple[int, "pb.Omission.Reason", str]


@dataclass(slots=True)
class Fact:
    """All the records of one type."""

    type: int
    items: list[str]
    record_indexes: list[int]


def read_facts(
    records: Sequence[pb.Record], lexicon: Lexicon
) -> tuple[dict[str, Fact], list[Omitted]]:
    """Returns the facts by type name."""
    facts: dict[str, Fact] = {}
    omitted: list[Omitted] = []
    for position, record in enumerate(records):
        name, value = record.type, record.value
        if not name.strip() or not value.strip():
            field = "value" if name.strip() else "type"
            raise InvalidArgumentError(
                f"records[{position}].{field} is empty", "EMPTY", field=f"records.{field}"
            )
        index = lexicon.type_index(name)
        if index < 0:
            omitted.append(
                (position, pb.Omission.REASON_UNKNOWN_TYPE, "the model cannot say this type")
            )
            continue
        kind = lexicon.types[index]
        items = [kind.closed_value(value)] if kind.phrases else kind.items(value) or [value]
        if kind.phrases and items[0] not in kind.classes:
            known = f"the known values are {', '.join(kind.classes)}"
            omitted.append((position, pb.Omission.REASON_UNKNOWN_VALUE, known))
        elif kind.name not in facts:
            facts[kind.name] = Fact(index, items, [position])
        else:
            _add_to(facts[kind.name], items, position, kind, index == lexicon.subject)
    if not facts:
        known = ", ".join(kind.name for kind in lexicon.types)
        raise InvalidArgumentError(
            f"records holds nothing that this model can say; its types are: {known}",
            "NO_KNOWN_RECORDS",
            field="records",
        )
    return facts, omitted


def _add_to(
    fact: Fact, items: list[str], position: int, kind: RecordType, is_subject: bool
) -> None:
    fact.items = list(dict.fromkeys([*fact.items, *items]))
    fact.record_indexes.append(position)
    if len(fact.items) > 1 and (is_subject or kind.phrases):
        raise InvalidArgumentError(
            f"records gives {kind.name} two different values, and it takes one",
            "CONFLICTING_RECORDS",
            field="records",
            record_type=kind.name,
        )


def classes_of(facts: Sequence[Fact], lexicon: Lexicon) -> Classes:
    return tuple(
        sorted((fact.type, lexicon.types[fact.type].value_class(fact.items)) for fact in facts)
    )
