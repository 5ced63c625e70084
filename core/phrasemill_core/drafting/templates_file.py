"""Writes a draft as a `templates.yaml` that a person will read and edit."""

import json
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import fields

from phrasemill_core.columns import Column
from phrasemill_core.columns.units import is_babel_unit
from phrasemill_core.drafting.said import Said
from phrasemill_core.drafting.sentences import Sentence

EXAMPLES = {
    "currency": "currency: USD",
    "unit": "unit: kg",
    "order": "order: dmy",
    "decimal": 'decimal: ","',
}
_BARE = re.compile(r"[^\W_](?:[\w ()/.-]*[\w)])?")
_UNPRINTABLE = re.compile(r"[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_WIDEST_KEY = 28


def templates_text(
    locale: str, said: Sequence[Said], sentences: Sequence[Sentence], skipped: Sequence[str]
) -> str:
    width = min(_WIDEST_KEY, max(len(_scalar(each.column.name)) for each in said) + 1)
    lines = [
        "# Written by `phrasemill init`, for you to edit. A text says only what is listed here.",
        f"locale: {locale}",
        "columns:",
        *(_column_line(each, width) for each in said),
        "# Tried in order, and each fact is said once. [...] is said if its slots are filled.",
        "# (a|b) is a, or with --seed either.",
        "sentences:",
        *(f"  - {_sentence(sentence)}" for sentence in sentences),
    ]
    if skipped:
        names = " ".join(", ".join(map(_printable, skipped)).split())
        note = f"Not said: {names}. To say one, give it a {{slot}} in a sentence."
        lines += textwrap.wrap(note, 100, initial_indent="# ", subsequent_indent="# ")
    return "\n".join(lines) + "\n"


def _column_line(each: Said, width: int) -> str:
    line = f"  {_scalar(each.column.name) + ':':{width}} {{{', '.join(_keys(each.column))}}}"
    return f"{line}  # Needs a key such as {EXAMPLES[each.needs]}" if each.needs else line


def _keys(column: Column) -> Iterator[str]:
    yield f"kind: {column.kind}"
    plain = Column(column.name, column.kind)
    for key in (field.name for field in fields(Column)):
        value = getattr(column, key)
        if value == getattr(plain, key):
            continue
        if key == "words":
            words = ", ".join(f"{_scalar(old)}: {_scalar(new)}" for old, new in value.items())
            yield f"words: {{{words}}}"
        elif key == "missing":
            yield f"missing: [{', '.join(map(_quoted, value))}]"
        else:
            # Babel's "mass-kilogram" is known as "kilogram" too.
            is_id = key == "unit" and is_babel_unit(value)
            yield f"{key}: {_scalar(value.partition('-')[2].replace('-', ' ') if is_id else value)}"


def _sentence(sentence: Sentence) -> str:
    if sentence.when is None:
        return _quoted(sentence.say)
    column, answer = sentence.when
    flag = "true" if answer == "yes" else "false"
    return f"{{say: {_quoted(sentence.say)}, when: {{{_scalar(column)}: {flag}}}}}"


def _scalar(text: str) -> str:
    return text if _BARE.fullmatch(text) else _quoted(text)


def _quoted(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda mark: f"\\u{ord(mark[0]):04x}", quoted)


def _printable(text: str) -> str:
    return "".join(mark if mark.isprintable() else " " for mark in text)
