"""Walks a YAML file's nodes, noting each mistake with its line."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import yaml

from phrasemill_core.errors import FailedPreconditionError


class Mistake(NamedTuple):
    line: int
    # Where it starts, in characters from the top of the file.
    offset: int
    text: str


class BadFileError(FailedPreconditionError):
    def __init__(self, path: Path, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = sorted(set(mistakes))
        lines = [f"{path}, line {each.line}: {each.text}" for each in self.mistakes]
        super().__init__("\n".join(lines), "BAD_TEMPLATES_FILE")


def _is_null(node: yaml.Node | None) -> bool:
    return node is None or node.tag.endswith(":null")


class NodeReader:
    def __init__(self) -> None:
        self.mistakes: list[Mistake] = []

    def note(self, node: yaml.Node, mistake: str) -> None:
        self.mistakes.append(Mistake(node.start_mark.line + 1, node.start_mark.index, mistake))

    def pairs(self, node: yaml.Node | None, expected: str) -> Iterator[tuple[yaml.Node, yaml.Node]]:
        """A mapping's keys and values, with no key twice."""
        if node is None or _is_null(node):
            return
        if not isinstance(node, yaml.MappingNode):
            self.note(node, f"expected {expected}")
            return
        seen = set()
        for key, value in node.value:
            name = self.text(key)
            if name in seen:
                self.note(key, f"{name} is given twice")
            elif name:
                seen.add(name)
                yield key, value

    def mapping(self, node: yaml.Node | None, keys: Collection[str]) -> dict[str, yaml.Node]:
        expected = ", ".join(sorted(keys))
        fields = {}
        for key, value in self.pairs(node, f"keys here: {expected}"):
            if (name := self.text(key)) in keys:
                fields[name] = value
            else:
                self.note(key, f"unknown key {name!r}; expected: {expected}")
        return fields

    def items(self, node: yaml.Node | None) -> Iterator[yaml.Node]:
        if isinstance(node, yaml.SequenceNode):
            yield from node.value
        elif node is not None and not _is_null(node):
            self.note(node, "expected a list, one item to a line after a dash")

    def text(self, node: yaml.Node) -> str:
        """As it is written, so that `no` and `0.50` are never taken for a boolean or a number."""
        if isinstance(node, yaml.ScalarNode) and node.value.strip():
            return str(node.value).strip()
        self.note(node, "expected text; put it in quotes if it starts with a brace or a bracket")
        return ""

    def exact_text(self, node: yaml.Node) -> str:
        """With its spaces. It may be empty."""
        return str(node.value) if isinstance(node, yaml.ScalarNode) else self.text(node)

    def texts(self, node: yaml.Node) -> list[str]:
        """One text, or a list of them."""
        nodes = node.value if isinstance(node, yaml.SequenceNode) else [node]
        return [self.exact_text(each).strip() for each in nodes]
