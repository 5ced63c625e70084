"""Reads `templates.yaml`, where an editor declares columns, and writes, bans and approves texts."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from string import Formatter
from typing import NamedTuple

import yaml

from phrasemill_core.columns import Formats
from phrasemill_core.errors import PhrasemillError
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.locales import default_formats
from phrasemill_core.wording.parts import Part, Template, slots
from phrasemill_core.wording.repertoire import Fallback
from phrasemill_core.wording.tokens import ends_sentence, word_key
from phrasemill_handlers.generate.declarations import read_columns
from phrasemill_handlers.generate.record_types import RecordTypes
from phrasemill_handlers.generate.rules import Rules
from phrasemill_handlers.generate.sentences.passages import (
    MAX_SENTENCES,
    PASSAGE_PREFIX,
    Passage,
    as_passage,
)
from phrasemill_handlers.generate.sentences.syntax import Sentence, parse_sentence
from phrasemill_handlers.generate.templates import ID_PREFIX, Parsed
from phrasemill_handlers.generate.yaml_nodes import BadFileError, Mistake, NodeReader

_SECTIONS = {"locale", "columns", "sentences", "templates", "ban", "approved_only"}
_SENTENCE_NAME = re.compile("s-[0-9a-f]{8}")
_CLAUSE = re.compile(r".+?(?:[.!?](?= |$)|$)")

# Finds a template by its id or its stored name.
Resolve = Callable[[str, RecordTypes], Template | Passage]


class Model(NamedTuple):
    """What the file is read against."""

    lexicon: Lexicon
    # The columns that `init` found, with example values.
    table: Mapping[str, Sequence[str]]
    resolve: Resolve
    fallbacks: Sequence[Fallback] = ()
    # The names of the sentences that the model was trained from. Learned ones come before those.
    trained_from: Collection[str] = ()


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
    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model = model
        self._lexicon, self._table, self._resolve = model.lexicon, model.table, model.resolve

    def read(self, root: yaml.Node | None) -> Rules:
        sections = self.mapping(_with_lists_merged(root), _SECTIONS)
        columns = read_columns(sections.get("columns"), self._table, self)
        formats = self._formats(sections.get("locale"))
        self._rules = rules = Rules(RecordTypes(self._lexicon, self._table, columns, formats))
        if "sentences" in sections:
            rules.written = self._passage(sections["sentences"], is_lines=False)
        if flag := sections.get("approved_only"):
            if not flag.tag.endswith(":bool"):
                self.note(flag, "approved_only must be true or false")
            rules.approved_only = self.text(flag).lower() in ("true", "yes", "on")
        self._rank_sentences()
        for entry in self.items(sections.get("templates")):
            self._read_template(entry)
        bans = self.mapping(sections.get("ban"), {"templates", "phrases"})
        for node in self.items(bans.get("templates")):
            # A sentence's name stays good when a retrained model lacks it, and may learn it again.
            if _SENTENCE_NAME.fullmatch(name := self.exact_text(node)) and name not in rules.named:
                rules.banned_sentences.add(name)
            elif template := self._template(node, self._by_name):
                rules.ban(template)
        phrases = [text for node in self.items(bans.get("phrases")) if (text := self.text(node))]
        if phrases:
            rules.banned_phrases = re.compile("|".join(map(_phrase_expression, phrases)), re.I)
        is_empty = not (rules.named or rules.written.sentences or self.mistakes)
        if flag and rules.approved_only and is_empty:
            self.note(flag, "approved_only is set, but no template or sentence is listed")
        if is_empty and not self._lexicon.types:
            self.mistakes.append(
                Mistake(1, 0, "this model has learned nothing, so it needs sentences")
            )
        return rules

    def _rank_sentences(self) -> None:
        rules = self._rules
        rules.sentences = written = rules.written
        if not rules.composes:
            return
        earlier = [
            each
            for each in written.sentences
            if each.columns and each.short_name in self._model.trained_from
        ]
        first = tuple(each for each in written.sentences if each not in earlier)
        rules.sentences = Passage(first, False, written.is_html)
        rules.fallbacks = Passage((*earlier, *self._fallbacks()), False, written.is_html)

    def _fallbacks(self) -> Iterator[Sentence]:
        for say, when in self._model.fallbacks:
            # The editor may have skipped its column, or given it another kind.
            with suppress(ValueError):
                yield parse_sentence(say, when, self._rules.types)

    def _formats(self, node: yaml.Node | None) -> Formats:
        if node is not None and (locale := self.text(node)):
            try:
                return Formats(locale)
            except ValueError as error:
                self.note(node, str(error))
        return default_formats(self._lexicon.language)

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


def _with_lists_merged(root: yaml.Node | None) -> yaml.Node | None:
    """An entry that is pasted at the end of the file brings its own `templates:` along."""
    if not isinstance(root, yaml.MappingNode):
        return root
    pairs, lists = [], dict[str, yaml.SequenceNode]()
    for key, value in root.value:
        is_list = isinstance(value, yaml.SequenceNode) and key.value in ("sentences", "templates")
        if not is_list or lists.setdefault(key.value, value) is value:
            pairs.append((key, value))
        else:
            lists[key.value].value += value.value
    root.value = pairs
    return root


def read_rules(path: Path, model: Model) -> Rules:
    """Reports every mistake at once, by line."""
    reader = _Reader(model)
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
