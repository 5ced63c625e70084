"""What an editor's `templates.yaml` lays down."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from phrasemill_core.errors import FailedPreconditionError
from phrasemill_core.model_folder import EDITOR_FILE
from phrasemill_core.wording.phrasebook import Template
from phrasemill_handlers.generate.record_types import RecordTypes
from phrasemill_handlers.generate.sentences.passages import Passage
from phrasemill_handlers.generate.sentences.syntax import Sentence
from phrasemill_handlers.generate.sentences.writing import Clause
from phrasemill_handlers.generate.templates import signature, words_of


@dataclass
class Rules:
    types: RecordTypes
    sentences: Passage = field(default_factory=lambda: Passage(()))
    named: dict[str, Template | Passage] = field(default_factory=dict)
    # Signatures, so that a ban holds whatever states or phrases an id carries.
    banned_templates: set[str] = field(default_factory=set)
    # Sentences and lines that are banned in every wording.
    banned_sentences: set[Sentence] = field(default_factory=set)
    banned_lines: list[set[Sentence]] = field(default_factory=list)
    banned_phrases: re.Pattern[str] | None = None
    approved_only: bool = False

    @cached_property
    def sentence_names(self) -> dict[str, Passage]:
        """Each sentence as a template of its own."""
        return {each.short_name: Passage.of([each]) for each in self.sentences.sentences}

    def find(self, name: str) -> Template | Passage | None:
        return self.named.get(name) or self.sentence_names.get(name)

    def ban(self, template: Template | Passage) -> None:
        if isinstance(template, Passage) and not template.picks:
            if template.is_lines:
                self.banned_lines.append(set(template.sentences))
            else:
                self.banned_sentences.update(template.sentences)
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

    def bans(self, template: Template | Passage) -> bool:
        if isinstance(template, Passage):
            if template.is_lines and any(
                set(template.sentences) <= ban for ban in self.banned_lines
            ):
                return True
            if not template.is_lines and self.banned_sentences.intersection(template.sentences):
                return True
            template = self.flat(template)
        if self.banned_templates and signature(template) in self.banned_templates:
            return True
        return bool(self.banned_phrases) and self.bans_phrase(words_of(template))


def banned_error() -> FailedPreconditionError:
    return FailedPreconditionError(
        f"{EDITOR_FILE} bans this template or a phrase in it",
        "TEMPLATE_BANNED",
        field="template_id",
    )
