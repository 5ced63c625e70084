"""Reads a sentence: `{column}`, `[optional]`, `(one|other)`, and the `when` that goes with it."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from phrasemill_core.columns.column import AMOUNTS
from phrasemill_core.wording.sources import slot_source
from phrasemill_handlers.generate.record_types import Condition, RecordTypes

FORMS = ("lowest", "one", "or", "several")
MAX_DEPTH = 12
MAX_CHARS = 8_192
TAG = re.compile(r"</?[a-zA-Z][^<>]*>")

_TOKEN = re.compile(r"\\[][(){}|\\]|\{(?:\\.|[^{}\\])*\}|[^][(){}|\\]+|.", re.DOTALL)
_ESCAPED = re.compile(r"\\([][(){}|\\])")
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# What follows a subject that "It" can stand for.
_SINGULAR_VERB = re.compile(r"\{[^}]+\} \(?(?:[a-z]+(?:s|ed)|also|can|may|will)\b")


class Slot(NamedTuple):
    column: str
    form: str = ""


class Choice(NamedTuple):
    """An optional part is a choice between itself and nothing."""

    # None stands for an option that these records rule out.
    options: "tuple[Nodes | None, ...]"
    is_optional: bool = False


Nodes = tuple[str | Slot | Choice, ...]


@dataclass(frozen=True)
class Sentence:
    source: str
    when: tuple[Condition, ...] = ()
    nodes: Nodes = field(default=(), compare=False)
    # Whether it opens with the name, in such a way that "It" could take its place.
    takes_pronoun: bool = field(default=False, compare=False)

    @cached_property
    def columns(self) -> list[str]:
        """All that it can say."""
        slots = (slot.column for slot in slots_in(self.nodes))
        return list(dict.fromkeys([*slots, *(condition.column for condition in self.when)]))

    @cached_property
    def needs(self) -> list[str]:
        """The columns that it is never said without."""
        slots = (node.column for node in self.nodes if isinstance(node, Slot))
        return [*slots, *(condition.column for condition in self.when)]

    @property
    def size(self) -> int:
        """Roughly its bytes in memory."""
        cells = sum(len(cell) + 4 for condition in self.when for cell in condition.cells)
        return 600 + 40 * (len(self.source) + cells)

    @cached_property
    def short_name(self) -> str:
        content = repr((self.source, [(each.column, each.cells) for each in self.when]))
        return "s-" + hashlib.sha256(content.encode()).hexdigest()[:8]


def slots_in(nodes: Nodes) -> Iterator[Slot]:
    for node in nodes:
        if isinstance(node, Slot):
            yield node
        elif isinstance(node, Choice):
            for option in node.options:
                yield from slots_in(option or ())


def words_in(nodes: Nodes) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, str):
            yield node
        elif isinstance(node, Choice):
            for option in node.options:
                yield from words_in(option or ())


def source_of(nodes: Nodes) -> str:
    """For people to read, so with no escapes."""
    written = []
    for node in nodes:
        if isinstance(node, Choice):
            options = [source_of(option or ()) for option in node.options]
            written.append(f"[{options[0]}]" if node.is_optional else f"({'|'.join(options)})")
        else:
            written.append(node if isinstance(node, str) else slot_source(*node))
    return "".join(written)


def parse_sentence(
    source: str, when: Mapping[str, Sequence[str]], types: RecordTypes, is_line: bool = False
) -> Sentence:
    """Raises ValueError that says what is wrong."""
    if not is_line:
        source = re.sub(r"[ \t\r\n]+", " ", source).strip(" ")
    if len(source) > MAX_CHARS:
        raise ValueError(f"the sentence has {len(source):,} characters; the limit is {MAX_CHARS:,}")
    if _CONTROL.search(source):
        raise ValueError("the sentence holds a control character")
    (nodes,) = _Parser(source, types).options("", 0)
    _check_once(nodes, set(), types.subject if is_line else "")
    opens_with_name = nodes[:1] == (Slot(types.subject),) and not is_line
    return Sentence(
        source,
        tuple(types.condition(name, cells) for name, cells in when.items()),
        nodes,
        opens_with_name and types.formats.is_english and bool(_SINGULAR_VERB.match(source)),
    )


def _check_once(nodes: Nodes, around: set[str], repeatable: str) -> None:
    own = [node.column for node in nodes if isinstance(node, Slot) and node.column != repeatable]
    seen = set(around)
    for column in own:
        if column in seen:
            raise ValueError(f"{{{column}}} stands twice, and a record is said once")
        seen.add(column)
    for node in nodes:
        for option in node.options if isinstance(node, Choice) else ():
            _check_once(option or (), seen, repeatable)


class _Parser:
    def __init__(self, source: str, types: RecordTypes) -> None:
        self._tokens = iter(_TOKEN.findall(source))
        self._types = types

    def options(self, closer: str, depth: int) -> list[Nodes]:
        """Reads up to `closer`. Only parentheses hold more than one option."""
        if depth > MAX_DEPTH:
            raise ValueError(f"brackets are nested more than {MAX_DEPTH} deep")
        options: list[list[str | Slot | Choice]] = [[]]
        for token in self._tokens:
            if token == closer:
                break
            if token == "|" and closer == ")":
                options.append([])
            elif token == "[":
                options[-1].append(self._optional(depth))
            elif token == "(":
                inner = self.options(")", depth + 1)
                options[-1] += [Choice(tuple(inner))] if inner[1:] else ["(", *inner[0], ")"]
            elif token in ("]", ")", "{", "}"):
                raise _unpaired(token)
            elif token[0] == "{":
                options[-1].append(self._slot(_ESCAPED.sub(r"\1", token[1:-1])))
            else:
                options[-1].append(_ESCAPED.sub(r"\1", token))
        else:
            if closer:
                raise _unpaired("[" if closer == "]" else "(")
        return [_with_words_joined(nodes) for nodes in options]

    def _optional(self, depth: int) -> Choice:
        (inner,) = self.options("]", depth + 1)
        if not any(slots_in(inner)):
            raise ValueError("[...] holds no {slot}; write \\[ and \\] for brackets of your own")
        return Choice((inner, ()), is_optional=True)

    def _slot(self, text: str) -> Slot:
        name, form = text, ""
        if ":" in text and not self._types.find(text):
            name, _, form = (part.strip() for part in text.rpartition(":"))
        column = self._types.sayable(name)
        if form and form not in FORMS:
            raise ValueError(f"{{{text}}} has an unknown form; the forms are: {', '.join(FORMS)}")
        if form == "lowest" and column.kind not in AMOUNTS:
            raise ValueError(f"{{{text}}} needs a column of kind {', '.join(AMOUNTS)}")
        if column.kind == "flag" and not column.words:
            raise ValueError(f"the flag {column.name} needs words: {{true: ..., false: ...}}")
        return Slot(column.name, form)


def _with_words_joined(nodes: Sequence[str | Slot | Choice]) -> Nodes:
    joined: list[str | Slot | Choice] = []
    for node in nodes:
        if isinstance(node, str) and joined and isinstance(joined[-1], str):
            joined[-1] += node
        else:
            joined.append(node)
    return tuple(joined)


def _unpaired(mark: str) -> ValueError:
    return ValueError(f"a {mark} is not paired; write \\{mark} for one of your own")
