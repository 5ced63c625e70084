"""Reads `templates.yaml`, where an editor declares columns, and writes, bans and approves texts."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from string import Formatter

import yaml

from phrasemill_core.columns import Formats
from phrasemill_core.errors import PhrasemillError
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.phrasebook import Part, Template
from phrasemill_core.wording.tokens import ends_sentence, word_key
from phrasemill_handlers.generate.declarations import read_columns
from phrasemill_handlers.generate.record_types import RecordTypes, default_formats
from phrasemill_handlers.generate.rules import Rules
from phrasemill_handlers.generate.sentences.passages import (
    MAX_SENTENCES,
    PASSAGE_PREFIX,
    Passage,
    as_passage,
)
from phrasemill_handlers.generate.sentences.syntax import Sentence, parse_sentence
from phrasemill_handlers.generate.templates import ID_PREFIX, Parsed, slots
from phrasemill_handlers.generate.yaml_nodes import BadFileError, Mistake, NodeReader

_SECTIONS = {"locale", "columns", "sentences", "templates", "ban", "approved_only"}
_CLAUSE = re.compile(r".+?(?:[.!?](?= |$)|$)")

# Finds a template by its id or its stored name.
Resolve = Callable[[str, RecordTypes], Template | Passage]


def parse_pattern(text: str, types: RecordTypes) -> Template | Passage:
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
        column = types.sayable(f"{name}:{format_spec}" if format_spec else name)
        if conversion:
            raise ValueError(f"{{{name}!{conversion}}} is not a record type")
        parts += map(Part, _CLAUSE.findall(literal.rstrip()))
        parts.append(Part(" " * literal.endswith(" "), 0, column.name))
        literal = ""
    template = (*parts, *map(Part, _CLAUSE.findall(literal)))
    if not slots(template):
        raise ValueError("the pattern has no {slot}")
    if len(set(slots(template))) < len(slots(template)):
        raise ValueError("the pattern has one slot twice; a record is said once")
    is_learned = types.has_own_language and all(name in types.learned for name in slots(template))
    return template if is_learned else as_passage(template, types)


def _phrase_expression(phrase: str) -> str:
    """Matches whole words, whatever their case, hyphens or a/an."""
    words = re.split(r"[\s-]+", word_key(phrase).strip())
    spelled = [
        "an?" if word in ("a", "an") else re.escape(word).replace("'", "['’]") for word in words
    ]
    return r"(?<!\w)" + r"[\s-]+".join(spelled) + r"(?!\w)"


class _Reader(NodeReader):
    def __init__(
        self, lexicon: Lexicon, table: Mapping[str, Sequence[str]], resolve: Resolve
    ) -> None:
        super().__init__()
        self._lexicon, self._table, self._resolve = lexicon, table, resolve

    def read(self, root: yaml.Node | None) -> Rules:
        sections = self.mapping(root, _SECTIONS)
        columns = read_columns(sections.get("columns"), self._table, self)
        formats = self._formats(sections.get("locale"))
        self._rules = rules = Rules(RecordTypes(self._lexicon, self._table, columns, formats))
        if "sentences" in sections:
            rules.sentences = self._passage(sections["sentences"], is_lines=False)
        for entry in self.items(sections.get("templates")):
            self._read_template(entry)
        bans = self.mapping(sections.get("ban"), {"templates", "phrases"})
        for node in self.items(bans.get("templates")):
            if template := self._template(node, self._by_name):
                rules.ban(template)
        phrases = [text for node in self.items(bans.get("phrases")) if (text := self.text(node))]
        if phrases:
            rules.banned_phrases = re.compile("|".join(map(_phrase_expression, phrases)), re.I)
        is_empty = not (rules.named or rules.sentences.sentences or self.mistakes)
        if flag := sections.get("approved_only"):
            if not flag.tag.endswith(":bool"):
                self.note(flag, "approved_only must be true or false")
            rules.approved_only = self.text(flag).lower() in ("true", "yes", "on")
            if rules.approved_only and is_empty:
                self.note(flag, "approved_only is set, but no template or sentence is listed")
        if is_empty and not self._lexicon.types:
            self.mistakes.append(
                Mistake(1, 0, "this model has learned nothing, so it needs sentences")
            )
        return rules

    def _formats(self, node: yaml.Node | None) -> Formats:
        if node is not None and (locale := self.text(node)):
            try:
                return Formats(locale)
            except ValueError as error:
                self.note(node, str(error))
        return default_formats(self._lexicon)

    def _passage(self, node: yaml.Node, is_lines: bool) -> Passage:
        noted = len(self.mistakes)
        found = [self._sentence(entry, is_lines) for entry in self.items(node)]
        passage = Passage.of(filter(None, found), is_lines)
        if len(found) > MAX_SENTENCES:
            self.note(node, f"there are {len(found):,} entries; the limit is {MAX_SENTENCES:,}")
        # Beside learned sentences, one with no slot is a closing line.
        elif (is_lines or (found and not self._lexicon.types)) and not (
            passage.columns or self.mistakes[noted:]
        ):
            self.note(node, "none of these has a {slot}")
        return passage

    def _sentence(self, entry: yaml.Node, is_line: bool) -> Sentence | None:
        say, when = entry, {}
        # Unquoted, "{title}" is a mapping to YAML.
        if isinstance(entry, yaml.MappingNode) and any(value.value for _, value in entry.value):
            fields = self.mapping(entry, {"say", "when"})
            if "say" not in fields:
                self.note(entry, "expected say and when; put a sentence with a colon in quotes")
                return None
            say = fields["say"]
            for key, node in self.pairs(fields.get("when"), "a column here, and then its value"):
                name, cells = self.text(key), self.texts(node)
                if self._attempt(node, self._rules.types.condition, name, cells):
                    when[name] = cells
        source = self.exact_text(say) if is_line else self.text(say)
        return self._attempt(say, parse_sentence, source, when, self._rules.types, is_line)

    def _read_template(self, entry: yaml.Node) -> None:
        fields = self.mapping(entry, {"name", "id", "pattern", "lines"})
        if "name" not in fields or len(fields) != 2:
            self.note(entry, "a template needs a name, and either an id, a pattern or lines")
            return
        name = self.text(fields["name"])
        if name in self._rules.named:
            self.note(fields["name"], f"the name {name!r} is used twice")
        elif name.startswith((ID_PREFIX, PASSAGE_PREFIX)):
            self.note(fields["name"], f"a name cannot start with {name[:3]}")
        elif "lines" in fields:
            self._rules.named[name] = self._passage(fields["lines"], is_lines=True)
        elif template := (
            self._template(fields["id"], self._by_name)
            if "id" in fields
            else self._template(fields["pattern"], parse_pattern)
        ):
            self._rules.named[name] = template

    def _by_name(self, text: str, types: RecordTypes) -> Template | Passage:
        return self._rules.find(text) or self._resolve(text, types)

    def _template(self, node: yaml.Node, parse: Resolve) -> Template | Passage | None:
        text = self.text(node)
        return self._attempt(node, parse, text, self._rules.types) if text else None

    def _attempt(
        self, node: yaml.Node, parse: Callable[..., Parsed], *arguments: object
    ) -> Parsed | None:
        try:
            return parse(*arguments)
        except (ValueError, PhrasemillError) as error:
            self.note(node, str(error).replace("template_id", "this"))
            return None


def read_rules(
    path: Path, lexicon: Lexicon, table: Mapping[str, Sequence[str]], resolve: Resolve
) -> Rules:
    """Reports every mistake at once, by line. `table` has the columns that `init` found."""
    reader = _Reader(lexicon, table, resolve)
    try:
        content = path.read_bytes() if path.is_file() else b""
        rules = reader.read(yaml.compose(content, yaml.SafeLoader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        advice = "put a sentence in quotes, and indent with spaces"
        reader.mistakes.append(Mistake(line, 0, f"{error.problem}; {advice}"))
    except yaml.YAMLError:
        reader.mistakes.append(Mistake(1, 0, "the file is not UTF-8 text"))
    if reader.mistakes:
        raise BadFileError(path, reader.mistakes)
    return rules
