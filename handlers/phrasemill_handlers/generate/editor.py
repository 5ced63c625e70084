"""Reads `templates.yaml`, where an editor names, writes, bans and approves templates."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from string import Formatter

import yaml

from phrasemill_core.errors import FailedPreconditionError, PhrasemillError
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.phrasebook import Part, Template
from phrasemill_core.wording.tokens import ends_sentence, word_key
from phrasemill_handlers.generate.templates import ID_PREFIX, signature, slots

_CLAUSE = re.compile(r".+?(?:[.!?](?= |$)|$)")


@dataclass
class Rules:
    named: dict[str, Template] = field(default_factory=dict)
    # Signatures, so that a ban holds whatever states or phrases an id carries.
    banned_templates: set[str] = field(default_factory=set)
    banned_phrases: re.Pattern[str] | None = None
    approved_only: bool = False

    def bans_phrase(self, text: str) -> bool:
        return bool(self.banned_phrases and self.banned_phrases.search(text))


def parse_pattern(text: str, lexicon: Lexicon) -> Template:
    """Reads "{name} is near {near}.", raising ValueError that says what is wrong."""
    text = " ".join(text.split())
    if not text.isprintable():
        raise ValueError("the pattern holds a control character")
    parts: list[Part] = []
    literal = " "
    try:
        fields = list(Formatter().parse(text if ends_sentence(text) else text + "."))
    except ValueError:
        raise ValueError("a brace is not paired; write {{ or }} for a brace of your own") from None
    for words, name, format_spec, conversion in fields:
        literal += words
        if name is None:
            continue
        index = lexicon.type_index(name)
        if index < 0 or format_spec or conversion:
            known = ", ".join(kind.name for kind in lexicon.types)
            raise ValueError(f"{{{name}}} is not a record type; the types are: {known}")
        parts += map(Part, _CLAUSE.findall(literal.rstrip()))
        parts.append(Part(" " * literal.endswith(" "), 0, lexicon.types[index].name))
        literal = ""
    template = (*parts, *map(Part, _CLAUSE.findall(literal)))
    if not slots(template):
        raise ValueError("the pattern has no {slot}")
    if len(set(slots(template))) < len(slots(template)):
        raise ValueError("the pattern has one slot twice; a record is said once")
    return template


def _phrase_expression(phrase: str) -> str:
    """Matches whole words, whatever their case, hyphens or a/an."""
    words = re.split(r"[\s-]+", word_key(phrase).strip())
    spelled = [
        "an?" if word in ("a", "an") else re.escape(word).replace("'", "['’]") for word in words
    ]
    return r"(?<!\w)" + r"[\s-]+".join(spelled) + r"(?!\w)"


class _Reader:
    def __init__(self, lexicon: Lexicon, resolve: Callable[[str], Template]) -> None:
        self._lexicon, self._resolve = lexicon, resolve
        self.rules = Rules()
        self.mistakes: list[tuple[int, str]] = []

    def read(self, root: yaml.Node | None) -> None:
        sections = self._mapping(root, {"templates", "ban", "approved_only"})
        for entry in self._list(sections.get("templates")):
            self._read_template(entry)
        bans = self._mapping(sections.get("ban"), {"templates", "phrases"})
        for node in self._list(bans.get("templates")):
            if template := self._template(node, self._by_name):
                self.rules.banned_templates.add(signature(template))
        phrases = [text for node in self._list(bans.get("phrases")) if (text := self._text(node))]
        if phrases:
            self.rules.banned_phrases = re.compile("|".join(map(_phrase_expression, phrases)), re.I)
        if flag := sections.get("approved_only"):
            if not flag.tag.endswith(":bool"):
                self._note(flag, "approved_only must be true or false")
            self.rules.approved_only = self._text(flag).lower() in ("true", "yes", "on")
            if self.rules.approved_only and not self.rules.named:
                self._note(flag, "approved_only is set, but no template is listed")

    def _read_template(self, entry: yaml.Node) -> None:
        fields = self._mapping(entry, {"name", "id", "pattern"})
        if "name" not in fields or ("id" in fields) == ("pattern" in fields):
            self._note(entry, "a template needs a name, and either an id or a pattern")
            return
        name = self._text(fields["name"])
        if name in self.rules.named:
            self._note(fields["name"], f"the name {name!r} is used twice")
        elif name.startswith(ID_PREFIX):
            self._note(fields["name"], f"a name cannot start with {ID_PREFIX}")
        elif template := (
            self._template(fields["id"], self._by_name)
            if "id" in fields
            else self._template(fields["pattern"], lambda text: parse_pattern(text, self._lexicon))
        ):
            self.rules.named[name] = template

    def _by_name(self, text: str) -> Template:
        return self.rules.named.get(text) or self._resolve(text)

    def _template(self, node: yaml.Node, parse: Callable[[str], Template]) -> Template:
        try:
            return parse(text) if (text := self._text(node)) else ()
        except (ValueError, PhrasemillError) as error:
            self._note(node, str(error).replace("template_id", "this"))
            return ()

    def _mapping(self, node: yaml.Node | None, keys: set[str]) -> dict[str, yaml.Node]:
        expected = ", ".join(sorted(keys))
        if node is None or node.tag.endswith(":null"):
            return {}
        if not isinstance(node, yaml.MappingNode):
            self._note(node, f"expected keys here: {expected}")
            return {}
        fields: dict[str, yaml.Node] = {}
        for key, value in node.value:
            name = self._text(key)
            if name in fields:
                self._note(key, f"{name} is given twice")
            elif name not in keys:
                self._note(key, f"unknown key {name!r}; expected: {expected}")
            fields[name] = value
        return fields

    def _list(self, node: yaml.Node | None) -> Iterator[yaml.Node]:
        if isinstance(node, yaml.SequenceNode):
            yield from node.value
        elif node is not None and not node.tag.endswith(":null"):
            self._note(node, "expected a list, one item to a line after a dash")

    def _text(self, node: yaml.Node) -> str:
        if isinstance(node, yaml.ScalarNode) and node.value.strip():
            return str(node.value).strip()
        self._note(node, "expected text; put it in quotes if it starts with a brace")
        return ""

    def _note(self, node: yaml.Node, mistake: str) -> None:
        self.mistakes.append((node.start_mark.line + 1, mistake))


def read_rules(path: Path, lexicon: Lexicon, resolve: Callable[[str], Template]) -> Rules:
    """Reports every mistake at once, by line. `resolve` finds a template by id or stored name."""
    if not path.is_file():
        return Rules()
    reader = _Reader(lexicon, resolve)
    try:
        reader.read(yaml.compose(path.read_bytes(), yaml.SafeLoader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        reader.mistakes.append(
            (line, f"{error.problem}; put a pattern in quotes, and indent with spaces")
        )
    except yaml.YAMLError:
        reader.mistakes.append((1, "the file is not UTF-8 text"))
    if reader.mistakes:
        lines = [f"{path}, line {line}: {mistake}" for line, mistake in sorted(reader.mistakes)]
        raise FailedPreconditionError("\n".join(lines), "BAD_TEMPLATES_FILE")
    return reader.rules
