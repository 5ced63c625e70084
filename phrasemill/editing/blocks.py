"""Edits YAML one entry at a time, so that every other line stays as its author left it."""

import io
import re
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import yaml
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from phrasemill_core.errors import FailedPreconditionError

# As YAML counts lines.
_LINE = re.compile("[^\n\x85\u2028\u2029]*[\n\x85\u2028\u2029]")
_FLOW_STARTS = (yaml.FlowMappingStartToken, yaml.FlowSequenceStartToken)
_FLOW_ENDS = (yaml.FlowMappingEndToken, yaml.FlowSequenceEndToken)


class Entry(NamedTuple):
    # The comments and empty lines that stand over it, and move with it.
    above: str
    body: str


class Block:
    """A mapping or a list that has each entry on lines of its own."""

    def __init__(self, text: str, indent: int = 0) -> None:
        spans, column = _entry_spans(text)
        lines, done = _LINE.findall(text), 0
        self._margin = " " * (column if spans else indent)
        self.entries: list[Entry] = []
        for start, end in spans:
            self.entries.append(Entry("".join(lines[done:start]), "".join(lines[start:end])))
            done = end
        self._tail = "".join(lines[done:])

    def __str__(self) -> str:
        return "".join(above + body for above, body in self.entries) + self._tail

    def place_of(self, key: str) -> int | None:
        keys = (_first_scalar(entry.body) for entry in self.entries)
        return next((place for place, found in enumerate(keys) if found == key), None)

    def insert(self, place: int, content: object) -> None:
        """`content` is a list or a mapping of one entry."""
        entry = Entry("", textwrap.indent(_dumped(content), self._margin))
        if not self.entries:
            entry, self._tail = entry._replace(above=self._tail), ""
        self.entries.insert(place, entry)

    def change(self, place: int, change: Callable[[Any], object]) -> None:
        """`change` gets the entry as a list or a mapping of one, and alters it."""
        above, old = self.entries[place]
        new = _changed(re.sub(f"(?m)^ {{0,{len(self._margin)}}}", "", old), change)
        new = textwrap.indent(new, self._margin)
        self.entries[place] = Entry(above + self._lost_comments(old, new), new)

    def remove(self, place: int) -> None:
        above, body = self.entries.pop(place)
        kept = above + self._lost_comments(body, "")
        if self.entries[place:]:
            self.entries[place] = self.entries[place]._replace(
                above=kept + self.entries[place].above
            )
        else:
            self._tail = kept + self._tail

    @contextmanager
    def section(self, key: str) -> Iterator["Block"]:
        """The block under a key, which is added if it is missing."""
        if (place := self.place_of(key)) is None:
            self.insert(place := len(self.entries), {key: None})
        indent = len(self._margin) + 2
        if not Block(_below_key(self.entries[place].body)).entries:
            self.change(place, lambda entry: _unfold(entry, key))
        above, body = self.entries[place]
        inner = Block(_below_key(body), indent)
        yield inner
        self.entries[place] = Entry(above, _LINE.findall(body)[0] + str(inner))

    def _lost_comments(self, old: str, new: str) -> str:
        kept = set(_comments(new))
        return "".join(f"{self._margin}{each}\n" for each in _comments(old) if each not in kept)


def root_block(text: str) -> Block:
    text += "\n" * (text[-1:] not in ("", "\n"))
    block = Block(text)
    is_flow = not block.entries and yaml.load(text, yaml.CBaseLoader)
    return Block(_changed(text, lambda root: root.fa.set_block_style())) if is_flow else block


def _entry_spans(text: str) -> tuple[list[list[int]], int]:
    """Each entry's first line and the one after its last, and the column where they start."""
    spans: list[list[int]] = []
    first, depth = None, 0
    for token in _tokens(text):
        start, end = token.start_mark, token.end_mark
        if not depth and isinstance(token, yaml.KeyToken | yaml.BlockEntryToken):
            first = first or token
            if type(token) is type(first) and start.column == first.start_mark.column:
                spans.append([start.line, start.line])
        depth += isinstance(token, _FLOW_STARTS) - isinstance(token, _FLOW_ENDS)
        if spans and end.index > start.index and not isinstance(token, yaml.DocumentEndToken):
            spans[-1][1] = end.line + bool(end.column)
    return spans, first.start_mark.column if first else 0


def _tokens(text: str) -> Iterator[Any]:
    return iter(yaml.scan(text, yaml.CBaseLoader))


def _first_scalar(text: str) -> str:
    return next((str(t.value) for t in _tokens(text) if isinstance(t, yaml.ScalarToken)), "")


def _below_key(body: str) -> str:
    """Nothing if the value starts beside its key."""
    is_beside = sum(
        token.start_mark.line == 0 and isinstance(token, (yaml.ScalarToken, *_FLOW_STARTS))
        for token in _tokens(body)
    )
    return "" if is_beside > 1 else "".join(_LINE.findall(body)[1:])


def _unfold(entry: Any, key: str) -> None:
    if entry[key]:
        entry[key].fa.set_block_style()
    else:
        entry[key] = None


def _comments(text: str) -> Iterator[str]:
    done = 0
    for token in _tokens(text):
        start = token.start_mark.index
        is_folded = getattr(token, "style", "") in ("|", ">")
        yield from re.findall("#.*", text[done : text.index("\n", start) if is_folded else start])
        done = max(done, token.end_mark.index)


def _changed(text: str, change: Callable[[Any], object]) -> str:
    try:
        content = _round_trip(text.lstrip().startswith("-")).load(text)
    except YAMLError as error:
        problem = "this entry refers to another part of the file"
        raise FailedPreconditionError(problem, "ENTRY_TOO_INVOLVED") from error
    change(content)
    return _dumped(content)


def _dumped(content: object) -> str:
    text = io.StringIO()
    _round_trip(isinstance(content, list)).dump(content, text)
    return text.getvalue()


def _round_trip(is_list: bool) -> YAML:
    editor = YAML(pure=True)
    editor.preserve_quotes, editor.width = True, 1 << 20
    if not is_list:
        editor.indent(mapping=2, sequence=4, offset=2)
    return editor
