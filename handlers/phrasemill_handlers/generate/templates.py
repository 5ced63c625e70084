"""A template as an id, a short name and a readable pattern."""

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

from phrasemill_core.errors import FailedPreconditionError, NotFoundError
from phrasemill_core.limits import MAX_SENTENCE_CHARS
from phrasemill_core.records import type_key
from phrasemill_core.wording.phrasebook import Part, Template
from phrasemill_core.wording.tokens import SENTENCE_ENDS
from phrasemill_handlers.generate.record_types import UnknownTypeError

ID_PREFIX = "t1."
MAX_PARTS = 4_096
_MAX_DECODED_BYTES = 4 * MAX_SENTENCE_CHARS

Parsed = TypeVar("Parsed")


@lru_cache(maxsize=4096)
def template_id(template: Template) -> str:
    return packed_id(ID_PREFIX, template_rows(template))


def template_rows(template: Template) -> str:
    rows = [part if part.value else part[:3] if part.type else part[:2] for part in template]
    return json.dumps(rows, ensure_ascii=False, separators=(",", ":"))


def packed_id(prefix: str, content: str) -> str:
    """JSON, deflated, in URL-safe base 64."""
    return prefix + base64.urlsafe_b64encode(zlib.compress(content.encode())).decode().rstrip("=")


def parse_id(text: str, prefix: str, read: Callable[[Any], Parsed]) -> Parsed:
    """Reads an id, which is untrusted input. `read` raises ValueError or TypeError."""
    try:
        if not text.startswith(prefix):
            raise ValueError("no such name")
        inflater = zlib.decompressobj()
        packed = base64.urlsafe_b64decode(text.removeprefix(prefix) + "==")
        content = json.loads(inflater.decompress(packed, _MAX_DECODED_BYTES).decode())
        if not inflater.eof:
            raise ValueError("not a template")
        return read(content)
    except UnknownTypeError as error:
        raise FailedPreconditionError(
            f"the template says {error.name}, which this model cannot say",
            "UNKNOWN_TYPE",
            record_type=error.name,
        ) from None
    except (ValueError, TypeError, KeyError, RecursionError, zlib.error):
        raise NotFoundError(
            "template_id is neither a template's name nor a whole id",
            "UNKNOWN_TEMPLATE",
            field="template_id",
        ) from None


def template_of(rows: Any) -> Template:
    template = tuple(Part(*row) for row in rows)
    if not (len(template) <= MAX_PARTS and slots(template) and all(map(_is_well_formed, template))):
        raise ValueError("not a template")
    return template


def _is_well_formed(part: Part) -> bool:
    texts = part.text, part.type, part.value
    # A phrase or a literal has words, and a slot that copies has none.
    has_words = bool(part.value) or not part.type
    return (
        all(isinstance(text, str) and text.isprintable() for text in texts)
        and type(part.state) is int
        and 0 <= part.state < 2**31
        and bool(part.text.strip()) == has_words
        and bool(part.type or not part.value)
    )


def slots(template: Template) -> list[str]:
    return [part.type for part in template if part.type]


def sentences(template: Template) -> Iterator[Template]:
    start = 0
    for end, part in enumerate(template, 1):
        if (not part.type and part.text[-1] in SENTENCE_ENDS) or end == len(template):
            yield template[start:end]
            start = end


def capitalised(text: str) -> str:
    """With a capital on its first letter, unless the word has one inside, as "iOS" does."""
    word = text.lstrip()
    if word[1:2].isupper():
        return text
    return text[: len(text) - len(word)] + word[:1].upper() + word[1:]


def pattern(template: Template) -> str:
    """Such as "{name} is a {eatType} near {near}."."""
    written = []
    for sentence in sentences(template):
        for index, part in enumerate(sentence):
            if part.type:
                written.append(" " * part.text.startswith(" ") + "{" + part.type + "}")
            else:
                text = part.text.replace("{", "{{").replace("}", "}}")
                written.append(text if index else capitalised(text))
    return "".join(written).strip()


@lru_cache(maxsize=4096)
def signature(template: Template) -> str:
    """Equal for two templates that differ only in states, case, a/an or a slot's phrase."""
    plain = tuple(part._replace(type=type_key(part.type)) for part in template)
    return re.sub(r"\ban\b", "a", " ".join(pattern(plain).lower().split()))


def short_name(template: Template) -> str:
    """Follows from the wording, so that retraining never gives a name to another template."""
    phrases = [part.text for part in template if part.value]
    return "t-" + hashlib.sha256(f"{signature(template)}{phrases}".encode()).hexdigest()[:8]


def words_of(parts: Template) -> str:
    """The template's own words, with a mark in place of each copied value."""
    return "".join(part.text + "\0" * (bool(part.type) and not part.value) for part in parts)


def missing_record(name: str) -> FailedPreconditionError:
    return FailedPreconditionError(
        f"the template needs a record of type {name}", "MISSING_RECORD", record_type=name
    )


def misfit_error(names: Iterable[str]) -> FailedPreconditionError:
    return FailedPreconditionError(
        f"the template's words cannot truly say these values of {', '.join(names)}",
        "VALUE_DOES_NOT_FIT",
    )
