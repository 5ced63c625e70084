"""The templates that a model can be asked for: stored, named by an editor, or carried by an id."""

from collections import defaultdict
from functools import cached_property, lru_cache
from pathlib import Path

from phrasemill_core.errors import FailedPreconditionError, InvalidArgumentError, NotFoundError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.model_folder import EDITOR_FILE
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.phrasebook import Part, Phrasebook, Template
from phrasemill_handlers.generate.editor import read_rules
from phrasemill_handlers.generate.templates import (
    ID_PREFIX,
    parse_id,
    pattern,
    short_name,
    signature,
    slots,
    template_id,
)

DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE = 50, 500
PHRASES_SHOWN = 4


class Catalogue:
    def __init__(self, folder: Path, book: Phrasebook, lexicon: Lexicon) -> None:
        self._book, self._lexicon = book, lexicon
        self.rules = read_rules(folder / EDITOR_FILE, lexicon, self.resolve)
        self._listed = {signature(template) for template in self.rules.named.values()}
        self.find = lru_cache(maxsize=256)(self._find)

    @cached_property
    def stored(self) -> dict[str, tuple[Template, int]]:
        """By short name, with their counts, commonest first."""
        found: dict[str, tuple[Template, int]] = {}
        for links, count in zip(self._book.templates, self._book.template_counts, strict=True):
            template = self._book.template(links)
            found.setdefault(short_name(template), (template, count))
        return found

    def resolve(self, text: str) -> Template:
        """An id or a short name as a template, with this model's spelling of each type."""
        if not text.startswith(ID_PREFIX) and text in self.stored:
            return self.stored[text][0]
        parts = []
        for part in parse_id(text):
            index = self._lexicon.type_index(part.type)
            if part.type and index < 0:
                raise FailedPreconditionError(
                    f"the template says {part.type}, which this model cannot say",
                    "UNKNOWN_TYPE",
                    record_type=part.type,
                )
            parts.append(part._replace(type=self._lexicon.types[index].name) if part.type else part)
        return tuple(parts)

    def _find(self, text: str) -> Template:
        """The template that a caller asks for, if the editor's rules allow it."""
        template = self.rules.named.get(text) or self.resolve(text)
        if self.is_banned(template):
            raise banned_error()
        if signature(template) in self._listed:
            return template
        if self.rules.approved_only:
            raise FailedPreconditionError(
                "this model uses approved templates only, and template_id is not one",
                "TEMPLATE_NOT_APPROVED",
                field="template_id",
            )
        # No id that a model gives out has either, so this one was made by hand.
        has_number = any(
            char.isdigit() for part in template if not part.value for char in part.text
        )
        if has_number or len(set(slots(template))) < len(slots(template)):
            raise NotFoundError(
                "template_id holds a number or a repeated slot of its own",
                "UNKNOWN_TEMPLATE",
                field="template_id",
            )
        return template

    def is_banned(self, template: Template) -> bool:
        rules = self.rules
        if rules.banned_templates and signature(template) in rules.banned_templates:
            return True
        return bool(rules.banned_phrases) and rules.bans_phrase(words_of(template))

    def list_templates(self, request: pb.ListTemplatesRequest) -> pb.ListTemplatesResponse:
        if request.template_id:
            template = self.find(request.template_id)
            known = (entry for entry in self._entries if entry[1] == template)
            name, _, count = next(known, ("", template, 0))
            return pb.ListTemplatesResponse(templates=[self._message(name, template, count)])
        token = request.page_token or "0"
        if not (token.isascii() and token.isdigit() and len(token) < 10):
            raise InvalidArgumentError(
                "page_token is not from an earlier reply", field="page_token"
            )
        wanted = {self._lexicon.type_index(name) for name in request.record_types}
        entries = [
            entry
            for entry in self._entries
            if not wanted or wanted == set(map(self._lexicon.type_index, slots(entry[1])))
        ]
        end = int(token) + min(request.page_size or DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE)
        return pb.ListTemplatesResponse(
            templates=[self._message(*entry) for entry in entries[int(token) : end]],
            next_page_token=str(end) if end < len(entries) else "",
        )

    @cached_property
    def _entries(self) -> list[tuple[str, Template, int]]:
        """The editor's templates, then the stored ones."""
        counts = dict(self.stored.values())
        entries = [(name, one, counts.pop(one, 0)) for name, one in self.rules.named.items()]
        if not self.rules.approved_only:
            entries += [(name, one, n) for name, (one, n) in self.stored.items() if one in counts]
        return [entry for entry in entries if not self.is_banned(entry[1])]

    @cached_property
    def _phrases(self) -> dict[tuple[int, str], dict[str, None]]:
        """What each state says, commonest first. Links are stored in that order."""
        phrases: dict[tuple[int, str], dict[str, None]] = defaultdict(dict)
        for link in self._book.links:
            for part in map(self._book.parts.__getitem__, link):
                if part.text.strip() and not self.rules.bans_phrase(part.text):
                    phrases[part.state, part.value][part.text.strip()] = None
        return phrases

    @cached_property
    def _own_parts(self) -> frozenset[Part]:
        return frozenset(self._book.parts)

    def _message(self, name: str, template: Template, count: int) -> pb.Template:
        parts = []
        for part in template:
            # Another model's state number, or an editor's words, have no phrases here.
            others = self._phrases[part.state, part.value] if part in self._own_parts else {}
            phrases = list(dict.fromkeys([part.text.strip(), *others])) if part.text.strip() else []
            types = [part.type] if part.type else []
            parts.append(pb.Template.Part(record_types=types, phrases=phrases[:PHRASES_SHOWN]))
        return pb.Template(
            id=template_id(template),
            name=name,
            pattern=pattern(template),
            record_types=slots(template),
            count=count,
            parts=parts,
        )


def words_of(parts: Template) -> str:
    """The template's own words, with a mark in place of each copied value."""
    return "".join(part.text + "\0" * (bool(part.type) and not part.value) for part in parts)


def banned_error() -> FailedPreconditionError:
    return FailedPreconditionError(
        f"{EDITOR_FILE} bans this template or a phrase in it",
        "TEMPLATE_BANNED",
        field="template_id",
    )
