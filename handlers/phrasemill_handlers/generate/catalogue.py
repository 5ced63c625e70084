"""The templates that a model can be asked for: stored, named by an editor, or carried by an id."""

from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from phrasemill_core.caches import MEGABYTE, SizedCache
from phrasemill_core.errors import FailedPreconditionError, NotFoundError
from phrasemill_core.formats import read_trained
from phrasemill_core.model_folder import EDITOR_FILE, SETTINGS, Manifest, read_json
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.parts import Template, slots
from phrasemill_core.wording.repertoire import LearnedSentence
from phrasemill_handlers.generate.editor import Model, read_rules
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
    sentence_name,
    short_name,
    signature,
    size_of,
    template_id,
    template_of,
)

# The key in the settings for the names of the editor's sentences that training started from.
TRAINED_FROM = "trained_from_sentences"


def columns_of(template: Template | Passage) -> list[str]:
    if isinstance(template, Passage):
        return [*template.columns, *slots(template.learned)]
    return slots(template)


class Catalogue:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.trained = trained = read_trained(folder, manifest) if manifest.has_network else None
        self.settings: dict[str, Any] = read_json(folder / SETTINGS)
        model = Model(
            trained.lexicon if trained else Lexicon(manifest.language, []),
            self.settings.get("record_types", {}),
            self.resolve,
            trained.repertoire.fallbacks if trained else (),
            frozenset(self.settings.get(TRAINED_FROM, ())),
        )
        self.rules = rules = read_rules(folder / EDITOR_FILE, model)
        self._listed_sentences = {one for each in rules.passages for one in each.sentences}
        named = (
            each.learned if isinstance(each, Passage) else each for each in rules.named.values()
        )
        self._listed = {signature(parts): parts for parts in reversed(list(named))}
        self.find = SizedCache(self._find, _size, 2 * MEGABYTE).__getitem__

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
        for template, count in self.trained.repertoire.templates if self.trained else ():
            found.setdefault(short_name(template), (template, count))
        return found

    @cached_property
    def learned_sentences(self) -> dict[str, LearnedSentence]:
        """Of every status, by name."""
        found: dict[str, LearnedSentence] = {}
        for sentence in self.trained.repertoire.sentences if self.trained else ():
            found.setdefault(sentence_name(sentence.parts), sentence)
        return found

    @cached_property
    def _retired(self) -> dict[str, Template]:
        retired = self.trained.repertoire.retired if self.trained else ()
        # Training retires no wording that it still uses, though it may store it no longer.
        used = (each.parts for each in self.learned_sentences.values() if each.status == "used")
        earlier = {name(each): each for each in retired for name in (short_name, sentence_name)}
        return {short_name(each): each for each in used} | earlier

    def by_name(self, name: str) -> Template | None:
        """A stored template, a used sentence, or either of an earlier model's."""
        if not name.startswith(("t-", "s-")):
            return None
        if name[0] == "t":
            return self.stored[name][0] if name in self.stored else self._retired.get(name)
        sentence = self.learned_sentences.get(name)
        return sentence.parts if sentence and sentence.status == "used" else self._retired.get(name)

    def resolve(self, text: str, types: RecordTypes) -> Template | Passage:
        """An id or a stored name as a template, with this model's spelling of each type."""
        if text.startswith(PASSAGE_PREFIX):
            return parse_id(text, PASSAGE_PREFIX, partial(_passage, types))
        named = self.by_name(text)
        template = parse_id(
            template_id(named) if named else text, ID_PREFIX, partial(_template, types)
        )
        if all(name in types.learned for name in slots(template)):
            return template
        if phrased := [part.type for part in template if part.value]:
            raise misfit_error(phrased)
        try:
            return as_passage(template, types)
        except ValueError as error:
            raise FailedPreconditionError(
                f"template_id does not fit: {error}", "VALUE_DOES_NOT_FIT"
            ) from None

    def _find(self, text: str) -> Template | Passage:
        """The template that a caller asks for, if the editor's rules allow it."""
        rules = self.rules
        template = rules.find(text) or self.resolve(text, rules.types)
        if rules.bans(template):
            raise banned_error()
        sentences = template.sentences if isinstance(template, Passage) else ()
        parts = template.learned if isinstance(template, Passage) else template
        unlisted = [each for each in sentences if each not in self._listed_sentences]
        approved = self._approved(parts) if parts else ()
        if approved is not None and not unlisted:
            return self._said_once(
                _in_words_of(template, approved) if rules.approved_only else template
            )
        if rules.approved_only:
            raise FailedPreconditionError(
                "this model uses approved templates only, and template_id is not one",
                "TEMPLATE_NOT_APPROVED",
                field="template_id",
            )
        words = [part.text for part in parts if approved is None and not part.value]
        words += [TAG.sub("", each) for sentence in unlisted for each in words_in(sentence.nodes)]
        if any(char.isdigit() for each in words for char in each):
            raise _made_by_hand()
        return self._said_once(template)

    def _approved(self, parts: Template) -> Template | None:
        """The named template that these parts follow, in any case and with any value's phrase."""
        exact = signature(parts)
        like = (each for known, each in self._listed.items() if known.pattern == exact.pattern)
        return self._listed.get(exact) or next(like, None)

    def _said_once(self, template: Template | Passage) -> Template | Passage:
        names = slots(self.rules.flat(template))
        if isinstance(template, Passage) and template.is_lines:
            names = [name for name in names if name != self.rules.types.subject]
        if len(set(names)) < len(names):
            raise _made_by_hand()
        return template


def _size(text: str, template: Template | Passage) -> int:
    return len(text) + (template.size if isinstance(template, Passage) else size_of(template))


def _in_words_of(template: Template | Passage, approved: Template) -> Template | Passage:
    if not isinstance(template, Passage):
        return approved
    return (
        replace(template, learned=approved, places=()) if approved != template.learned else template
    )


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
