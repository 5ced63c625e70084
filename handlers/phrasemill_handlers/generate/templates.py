"""A template as an id, a short name and a readable pattern."""

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from phrasemill_core.caches import MEGABYTE, SizedCache
from phrasemill_core.errors import FailedPreconditionError, NotFoundError
from phrasemill_core.limits import MAX_SENTENCE_CHARS
from phrasemill_core.records import type_key
from phrasemill_core.wording.parts import Part, Template, sentences, slots
from phrasemill_core.wording.sources import escaped, slot_source
from phrasemill_handlers.generate.record_types import UnknownTypeError

ID_PREFIX = "t1."
MAX_PARTS = 4_096
_MAX_DECODED_BYTES = 4 * MAX_SENTENCE_CHARS

Parsed = TypeVar("Parsed")


def size_of(template: Template) -> int:
    """Roughly its bytes in memory."""
    return sum([200 + 4 * len(part.text + part.type + part.value) for part in template])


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


def as_written(sentence: Template) -> str:
    """As an editor would write it under `sentences`, with each phrase in its place."""
    written = (
        escaped(part.text) + (slot_source(part.type) if part.type and not part.value else "")
        for part in sentence
    )
    return capitalised("".join(written).strip())


class Signature(NamedTuple):
    """Equal for two templates that differ only in states, case or a/an."""

    pattern: str
    # What says each value that is not copied. An editor's pattern leaves that open.
    phrases: tuple[str, ...] = ()


def _signature(template: Template) -> Signature:
    plain = tuple(part._replace(type=type_key(part.type)) for part in template)
    words = re.sub(r"\ban\b", "a", " ".join(pattern(plain).lower().split()))
    return Signature(words, tuple(part.text.strip().lower() for part in template if part.value))


signature = SizedCache(_signature, lambda key, _: 2 * size_of(key), 2 * MEGABYTE).__getitem__


def short_name(template: Template, prefix: str = "t-") -> str:
    """Follows from the wording, so that retraining never gives a name to another template."""
    phrases = [part.text for part in template if part.value]
    content = f"{_signature(template).pattern}{phrases}"
    return prefix + hashlib.sha256(content.encode()).hexdigest()[:8]


def sentence_name(sentence: Template) -> str:
    """Names it as a part of any text, where `short_name` names a whole one."""
    return short_name(sentence, "s-")


def words_of(parts: Template) -> str:
    """The template's own words, with a mark in place of each copied value."""
    return "".join(part.text + "\0" * (bool(part.type) and not part.value) for part in parts)


def missing_record(name: str) -> FailedPreconditionError:
    return FailedPreconditionError(
        f"the template needs a record of type {name}", "MISSING_RECORD", record_type=name
    )


def misfit_error(names: Iterable[str]) -> FailedPreconditionError:
    listed = ", ".join(names)
    return FailedPreconditionError(
        f"the template's words cannot truly say these values of {listed}",
        "VALUE_DOES_NOT_FIT",
        record_type=listed,
    )
