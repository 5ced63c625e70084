"""A template as an id, a short name and a readable pattern."""

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Iterator
from functools import lru_cache

from phrasemill_core.errors import NotFoundError
from phrasemill_core.limits import MAX_SENTENCE_CHARS
from phrasemill_core.records import type_key
from phrasemill_core.wording.phrasebook import Part, Template
from phrasemill_core.wording.tokens import SENTENCE_ENDS

ID_PREFIX = "t1."
MAX_PARTS = 4_096
_MAX_DECODED_BYTES = 4 * MAX_SENTENCE_CHARS


@lru_cache(maxsize=4096)
def template_id(template: Template) -> str:
    """The parts as JSON, deflated, in URL-safe base 64."""
    rows = [part if part.value else part[:3] if part.type else part[:2] for part in template]
    packed = json.dumps(rows, ensure_ascii=False, separators=(",", ":")).encode()
    return ID_PREFIX + base64.urlsafe_b64encode(zlib.compress(packed)).decode().rstrip("=")


def parse_id(text: str) -> Template:
    """Reads an id, which is untrusted input."""
    try:
        if not text.startswith(ID_PREFIX):
            raise ValueError("no such name")
        inflater = zlib.decompressobj()
        packed = base64.urlsafe_b64decode(text.removeprefix(ID_PREFIX) + "==")
        rows = json.loads(inflater.decompress(packed, _MAX_DECODED_BYTES).decode())
        template = tuple(Part(*row) for row in rows)
        if not (inflater.eof and len(template) <= MAX_PARTS and slots(template)):
            raise ValueError("not a template")
        if not all(map(_is_well_formed, template)):
            raise ValueError("not a template")
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise NotFoundError(
            "template_id is neither a template's name nor a whole id",
            "UNKNOWN_TEMPLATE",
            field="template_id",
        ) from None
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
