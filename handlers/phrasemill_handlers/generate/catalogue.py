"""The templates that a model can be asked for: stored, named by an editor, or carried by an id."""

from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from phrasemill_core.errors import FailedPreconditionError, NotFoundError
from phrasemill_core.model_folder import EDITOR_FILE, SETTINGS, Manifest, read_json
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.phrasebook import Phrasebook, Template
from phrasemill_handlers.generate.editor import read_rules
from phrasemill_handlers.generate.record_types import RecordTypes
from phrasemill_handlers.generate.rules import banned_error
from phrasemill_handlers.generate.sentences.passages import (
    PASSAGE_PREFIX,
    Passage,
    as_passage,
    passage_of,
)
from phrasemill_handlers.generate.sentences.syntax import TAG, words_in
from phrasemill_handlers.generate.templates import (
    ID_PREFIX,
    misfit_error,
    parse_id,
    short_name,
    signature,
    slots,
    template_of,
)


def columns_of(template: Template | Passage) -> list[str]:
    if isinstance(template, Passage):
        return [*template.columns, *slots(template.learned)]
    return slots(template)


class Catalogue:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.book = Phrasebook.load(folder) if manifest.has_network else None
        lexicon = Lexicon.load(folder) if self.book else Lexicon(manifest.language, [])
        self.settings: dict[str, Any] = read_json(folder / SETTINGS)
        table = self.settings.get("record_types", {})
        self.rules = rules = read_rules(folder / EDITOR_FILE, lexicon, table, self.resolve)
        listed = [rules.sentences, *rules.named.values()]
        passages = [each for each in listed if isinstance(each, Passage)]
        self._listed_sentences = {one for each in passages for one in each.sentences}
        parts = (each.learned if isinstance(each, Passage) else each for each in listed)
        self._listed = set(map(signature, parts))
        self.find = lru_cache(maxsize=256)(self._find)

    @cached_property
    def defaults(self) -> list[Template | Passage]:
        """What a text may follow where none is asked for and none may be composed."""
        rules = self.rules
        named = [each for each in rules.named.values() if not rules.bans(each)]
        prose = [each for each in named if not (isinstance(each, Passage) and each.is_lines)]
        if not rules.sentences.sentences:
            return prose or named
        return [rules.sentences, *(prose if rules.approved_only else ())]

    @cached_property
    def stored(self) -> dict[str, tuple[Template, int]]:
        """By short name, with their counts, commonest first."""
        found: dict[str, tuple[Template, int]] = {}
        if self.book:
            for links, count in zip(self.book.templates, self.book.template_counts, strict=True):
                template = self.book.template(links)
                found.setdefault(short_name(template), (template, count))
        return found

    def resolve(self, text: str, types: RecordTypes) -> Template | Passage:
        """An id or a stored name as a template, with this model's spelling of each type."""
        if text.startswith(PASSAGE_PREFIX):
            return parse_id(text, PASSAGE_PREFIX, partial(_passage, types))
        if not text.startswith(ID_PREFIX) and text in self.stored:
            template = self.stored[text][0]
        else:
            template = parse_id(text, ID_PREFIX, partial(_template, types))
        if all(name in types.learned for name in slots(template)):
            return template
        if phrased := [part.type for part in template if part.value]:
            raise misfit_error(phrased)
        try:
            return as_passage(template, types)
        except ValueError as error:
            raise FailedPreconditionError(f"template_id does not fit: {error}") from None

    def _find(self, text: str) -> Template | Passage:
        """The template that a caller asks for, if the editor's rules allow it."""
        rules = self.rules
        template = rules.find(text) or self.resolve(text, rules.types)
        if rules.bans(template):
            raise banned_error()
        sentences = template.sentences if isinstance(template, Passage) else ()
        parts = template.learned if isinstance(template, Passage) else template
        unlisted = [each for each in sentences if each not in self._listed_sentences]
        parts = () if signature(parts) in self._listed else parts
        if not (unlisted or parts):
            return self._said_once(template)
        if rules.approved_only:
            raise FailedPreconditionError(
                "this model uses approved templates only, and template_id is not one",
                "TEMPLATE_NOT_APPROVED",
                field="template_id",
            )
        words = [part.text for part in parts if not part.value]
        words += [TAG.sub("", each) for sentence in unlisted for each in words_in(sentence.nodes)]
        if any(char.isdigit() for each in words for char in each):
            raise _made_by_hand()
        return self._said_once(template)

    def _said_once(self, template: Template | Passage) -> Template | Passage:
        names = slots(self.rules.flat(template))
        if isinstance(template, Passage) and template.is_lines:
            names = [name for name in names if name != self.rules.types.subject]
        if len(set(names)) < len(names):
            raise _made_by_hand()
        return template


def _made_by_hand() -> NotFoundError:
    return NotFoundError(
        f"template_id holds a repeated slot, or a number that {EDITOR_FILE} does not",
        "UNKNOWN_TEMPLATE",
        field="template_id",
    )


def _template(types: RecordTypes, rows: Any) -> Template:
    return _respelled(template_of(rows), types)


def _passage(types: RecordTypes, content: Any) -> Passage:
    passage = passage_of(content, types)
    learned = _respelled(passage.learned, types)
    if unlearned := [name for name in slots(learned) if name not in types.learned]:
        raise misfit_error(unlearned)
    return replace(passage, learned=learned)


def _respelled(template: Template, types: RecordTypes) -> Template:
    return tuple(
        part._replace(type=types.sayable(part.type).name) if part.type else part
        for part in template
    )
