"""A template: a row of segments, each a phrase or a slot."""

from collections.abc import Iterator
from typing import NamedTuple

from phrasemill_core.wording.tokens import SENTENCE_ENDS


class Part(NamedTuple):
    """One segment of a template."""

    # Its words, with the space before them. A slot that copies has the space alone.
    text: str
    state: int = 0
    # The name of the record type that a slot says.
    type: str = ""
    # The value that a slot's phrase says.
    value: str = ""


Template = tuple[Part, ...]


def slots(template: Template) -> list[str]:
    return [part.type for part in template if part.type]


def sentences(template: Template) -> Iterator[Template]:
    start = 0
    for end, part in enumerate(template, 1):
        if (not part.type and part.text[-1] in SENTENCE_ENDS) or end == len(template):
            yield template[start:end]
            start = end
