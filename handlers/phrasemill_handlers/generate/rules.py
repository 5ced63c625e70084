"""What an editor's `templates.yaml` lays down."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from phrasemill_core.errors import FailedPreconditionError
from phrasemill_core.model_folder import EDITOR_FILE
from phrasemill_core.wording.parts import Template, sentences, slots
from phrasemill_handlers.generate.record_types import RecordTypes
from phrasemill_handlers.generate.sentences.passages import Passage
from phrasemill_handlers.generate.sentences.syntax import Sentence
from phrasemill_handlers.generate.sentences.writing import Clause
from phrasemill_handlers.generate.templates import Signature, sentence_name, signature, words_of


@dataclass
class Rules:
    types: RecordTypes
    # All of the editor's sentences; those of them that come before learned ones; and the others,
    # with the model's own fallbacks.
    written: Passage = field(default_factory=lambda: Passage(()))
    sentences: Passage = field(default_factory=lambda: Passage(()))
    fallbacks: Passage = field(default_factory=lambda: Passage(()))
    named: dict[str, Template | Passage] = field(default_factory=dict)
    # Whole texts, whatever states an id carries.
    banned_templates: set[Signature] = field(default_factory=set)
    # The names of sentences, and sets of lines, that are banned in every text.
    banned_sentences: set[str] = field(default_factory=set)
    banned_lines: list[set[Sentence]] = field(default_factory=list)
    banned_phrases: re.Pattern[str] | None = None
    approved_only: bool = False

    @property
    def composes(self) -> bool:
        """Learned sentences are mixed with an editor's only where both are in one language."""
        is_foreign = bool(self.written.sentences) and not self.types.has_own_language
        return bool(self.types.lexicon.types) and not (self.approved_only or is_foreign)

    @cached_property
    def spare(self) -> Passage:
        """Every sentence that may stand in for one that does not fit."""
        return Passage.of(dict.fromkeys(self.sentences.sentences + self.fallbacks.sentences))

    @property
    def passages(self) -> list[Passage]:
        listed = (*self.named.values(), *self.sentence_names.values())
        return [each for each in listed if isinstance(each, Passage)]

    @cached_property
    def sentence_names(self) -> dict[str, Passage]:
        """Each sentence as a template of its own."""
        every = self.written.sentences + self.fallbacks.sentences
        return {each.short_name: Passage.of([each]) for each in every}

    def find(self, name: str) -> Template | Passage | None:
        return self.named.get(name) or self.sentence_names.get(name)

    def ban(self, template: Template | Passage) -> None:
        if isinstance(template, Passage) and not template.picks:
            if template.is_lines:
                self.banned_lines.append(set(template.sentences))
            else:
                self.banned_sentences.update(each.short_name for each in template.sentences)
        else:
            self.banned_templates.add(signature(self.flat(template)))

    def flat(self, template: Template | Passage) -> Template:
        """The words and slots of a template whose wording is fixed."""
        if not isinstance(template, Passage):
            return template
        clauses = (Clause(pick, self.types, template.is_lines, False) for pick in template.picks)
        return (*(part for clause in clauses for part in clause.template), *template.learned)

    def bans_phrase(self, text: str) -> bool:
        return bool(self.banned_phrases and self.banned_phrases.search(text))

    def bans_sentence_of(self, learned: Template) -> bool:
        names = map(sentence_name, sentences(learned))
        return bool(self.banned_sentences) and not self.banned_sentences.isdisjoint(names)

    def allows_learned(self, sentence: Template) -> bool:
        """Whether a search may put it in a text."""
        is_banned = self.bans_sentence_of(sentence) or (
            self.banned_phrases and self.bans_phrase(words_of(sentence))
        )
        return not is_banned and all(name in self.types.learned for name in slots(sentence))

    def bans(self, template: Template | Passage) -> bool:
        if self.bans_sentence_of(template.learned if isinstance(template, Passage) else template):
            return True
        if isinstance(template, Passage):
            own = set(template.sentences)
            if template.is_lines and any(own <= ban for ban in self.banned_lines):
                return True
            if not template.is_lines and any(
                one.short_name in self.banned_sentences for one in own
            ):
                return True
            template = self.flat(template)
        if self.banned_templates:
            exact = signature(template)
            if not self.banned_templates.isdisjoint((exact, Signature(exact.pattern))):
                return True
        return bool(self.banned_phrases) and self.bans_phrase(words_of(template))


def banned_error() -> FailedPreconditionError:
    return FailedPreconditionError(
        f"{EDITOR_FILE} bans this template or a phrase in it",
        "TEMPLATE_BANNED",
        field="template_id",
    )
