"""Answers ListTemplates: whole templates, or single sentences with their evidence."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.model_folder import EDITOR_FILE
from phrasemill_core.wording.parts import Part, Template, sentences, slots
from phrasemill_core.wording.repertoire import Quotation
from phrasemill_handlers.generate.catalogue import Catalogue, columns_of
from phrasemill_handlers.generate.sentences.passages import Passage
from phrasemill_handlers.generate.sentences.syntax import Choice, Nodes, Slot, slots_in, source_of
from phrasemill_handlers.generate.sentences.writing import Clause
from phrasemill_handlers.generate.templates import (
    as_written,
    pattern,
    sentence_name,
    signature,
    template_id,
)

DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE = 50, 500
PHRASES_SHOWN = 4

_USED, _BANNED = pb.Template.STATUS_USED, pb.Template.STATUS_BANNED
_STATUSES = {
    "used": _USED,
    "suggested": pb.Template.STATUS_SUGGESTED,
    "dropped": pb.Template.STATUS_DROPPED,
}


class _Listed(NamedTuple):
    name: str
    template: Template | Passage
    reason: str = ""
    # How many examples followed it.
    support: int = 0
    status: "pb.Template.Status" = _USED
    quotations: Sequence[Quotation] = ()
    is_sentence: bool = False


class Listing:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._rules = catalogue, catalogue.rules
        self._searched_texts: dict[str, str] = {}

    def page(self, request: pb.ListTemplatesRequest) -> pb.ListTemplatesResponse:
        token = request.page_token or "0"
        if not (token.isascii() and token.isdigit() and len(token) < 10):
            raise InvalidArgumentError(
                "page_token is not from an earlier reply", field="page_token"
            )
        entries = self._matches(request)
        end = int(token) + min(request.page_size or DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE)
        return pb.ListTemplatesResponse(
            templates=map(self._message, entries[int(token) : end]),
            next_page_token=str(end) if end < len(entries) else "",
            total=len(entries),
        )

    def _matches(self, request: pb.ListTemplatesRequest) -> list[_Listed]:
        if request.template_id and not request.statuses:
            return [self._one(request.template_id)]
        entries = self._templates
        if request.statuses:
            entries = self._held_by(request.template_id) if request.template_id else self._singles
            entries = [each for each in entries if each.status in request.statuses]
        columns = map(self._rules.types.find, request.record_types)
        if wanted := {column.name if column else "" for column in columns}:
            entries = [each for each in entries if self._says(each.template, wanted)]
        if text := request.containing.strip().casefold():
            entries = [each for each in entries if text in self._searched(each).casefold()]
        return entries

    def _one(self, text: str) -> _Listed:
        if text not in self._rules.named and text in self._by_name:
            return self._by_name[text]
        template = self._catalogue.find(text)
        known = (each for each in self._templates if _key(each.template) == _key(template))
        return self._by_own_name.get(text) or next(known, _Listed("", template))

    def _held_by(self, text: str) -> list[_Listed]:
        template = self._catalogue.find(text)
        names = (
            [each.short_name for each in template.sentences]
            if isinstance(template, Passage)
            else []
        )
        learned = template.learned if isinstance(template, Passage) else template
        names += map(sentence_name, sentences(learned))
        return [self._by_name[name] for name in names if name in self._by_name]

    def _says(self, template: Template | Passage, wanted: set[str]) -> bool:
        if not isinstance(template, Passage) or template.picks:
            return wanted == set(self._columns(template))
        usable = [one for one in template.sentences if wanted.issuperset(one.needs)]
        return wanted <= {name for sentence in usable for name in sentence.columns}

    def _searched(self, listed: _Listed) -> str:
        """Its pattern, and its words with each phrase in its place."""
        if listed.name not in self._searched_texts:
            own = listed.template
            words = "" if isinstance(own, Passage) else as_written(own)
            self._searched_texts[listed.name] = f"{self._pattern(listed)}\n{words}"
        return self._searched_texts[listed.name]

    @cached_property
    def _singles(self) -> list[_Listed]:
        """The editor's in their order, then the learned ones, then the model's fallbacks."""
        rules = self._rules
        own, fallbacks = [], []
        for name, passage in rules.sentence_names.items():
            (sentence,) = passage.sentences
            if sentence in rules.sentences.sentences:
                own.append(_Listed(name, passage, f"it is in {EDITOR_FILE}"))
            elif sentence in rules.written.sentences:
                reason = f"it was in {EDITOR_FILE} at training, so it says what learned ones leave"
                own.append(_Listed(name, passage, reason))
            else:
                fallbacks.append(_Listed(name, passage, "it says what no other sentence can"))
        learned = [
            _Listed(name, one.parts, one.reason, one.support, _STATUSES[one.status], one.quotations)
            for name, one in self._catalogue.learned_sentences.items()
            if rules.types.learned.keys() >= set(slots(one.parts))
        ]
        return [
            self._as_ruled(each._replace(is_sentence=True)) for each in (*own, *learned, *fallbacks)
        ]

    def _as_ruled(self, listed: _Listed) -> _Listed:
        rules, template = self._rules, listed.template
        is_learned = not isinstance(template, Passage)
        if (
            rules.bans(template)
            if isinstance(template, Passage)
            else not rules.allows_learned(template)
        ):
            return listed._replace(
                status=_BANNED, reason=f"{EDITOR_FILE} bans it, or a phrase in it"
            )
        if is_learned and listed.status == _USED and not rules.composes:
            reason = f"only what {EDITOR_FILE} lists is said"
            return listed._replace(status=pb.Template.STATUS_SUGGESTED, reason=reason)
        return listed

    @cached_property
    def _by_name(self) -> dict[str, _Listed]:
        return {each.name: each for each in self._singles}

    @cached_property
    def _by_own_name(self) -> dict[str, _Listed]:
        return {each.name: each for each in self._templates if each.name in self._rules.named}

    @cached_property
    def _templates(self) -> list[_Listed]:
        """The editor's, the stored ones, and the used sentences that are none of those."""
        rules, stored = self._rules, self._catalogue.stored
        counts: dict[Template | Passage, int] = dict(stored.values())
        entries = [
            _Listed(name, one, f"it is in {EDITOR_FILE}", counts.pop(one, 0))
            for name, one in rules.named.items()
        ]
        used = [each for each in self._singles if each.status == _USED]
        written = {each.short_name for each in rules.written.sentences}
        entries += [each for each in used if each.name in written]
        if not rules.approved_only:
            entries += [
                _Listed(name, one, "examples follow it, in used sentences", count)
                for name, (one, count) in stored.items()
                if one in counts and rules.types.learned.keys() >= set(slots(one))
            ]
            whole = {signature(one) for one, _ in stored.values()}
            entries += [
                each
                for each in used
                if each.name not in written
                and (isinstance(each.template, Passage) or signature(each.template) not in whole)
            ]
        return [each for each in entries if not rules.bans(each.template)]

    @cached_property
    def _used_parts(self) -> dict[Part, None]:
        """Those of the best supported sentences first."""
        learned = self._catalogue.learned_sentences.values()
        return dict.fromkeys(part for one in learned if one.status == "used" for part in one.parts)

    @cached_property
    def _phrases(self) -> dict[tuple[int, str], dict[str, None]]:
        """What each state says."""
        phrases: dict[tuple[int, str], dict[str, None]] = defaultdict(dict)
        for part in self._used_parts:
            if part.text.strip() and not self._rules.bans_phrase(part.text):
                phrases[part.state, part.value][part.text.strip()] = None
        return phrases

    def _columns(self, template: Template | Passage) -> list[str]:
        if not isinstance(template, Passage) or not template.picks:
            return columns_of(template)
        tested = (condition.column for condition in template.conditions)
        return list(dict.fromkeys([*slots(self._rules.flat(template)), *tested]))

    def _pattern(self, listed: _Listed) -> str:
        template = listed.template
        if not isinstance(template, Passage):
            return pattern(template)
        patterns = []
        for sentence, nodes in zip(template.sentences, self._nodes(template), strict=True):
            tests = [f"{each.column} is {' or '.join(each.cells)}" for each in sentence.when]
            patterns.append(source_of(nodes) + f" (when {' and '.join(tests)})" * bool(tests))
        patterns += [pattern(template.learned)] if template.learned else []
        return ("\n" if template.is_lines else " ").join(patterns)

    def _message(self, listed: _Listed) -> pb.Template:
        template = listed.template
        message = pb.Template(
            name=listed.name,
            pattern=self._pattern(listed),
            record_types=self._columns(template),
            count=listed.support,
            status=listed.status,
            reason=listed.reason,
            examples=[pb.Template.Example(row=row, text=text) for row, text in listed.quotations],
            entry=_entry(template) if listed.is_sentence else "",
        )
        if not isinstance(template, Passage):
            message.id = template_id(template)
            message.parts.extend(self._learned_parts(template))
            return message
        for sentence, nodes in zip(template.sentences, self._nodes(template), strict=True):
            message.parts.extend(_own_parts(nodes, [each.column for each in sentence.when]))
        message.parts.extend(self._learned_parts(template.learned))
        message.id = template.id
        return message

    def _nodes(self, passage: Passage) -> list[Nodes]:
        types = self._rules.types
        fixed = [Clause(pick, types, passage.is_lines, False).nodes for pick in passage.picks]
        return fixed or [sentence.nodes for sentence in passage.sentences]

    def _learned_parts(self, template: Template) -> Iterator[pb.Template.Part]:
        for part in template:
            # Another model's state number, or an editor's words, have no phrases here.
            others = self._phrases[part.state, part.value] if part in self._used_parts else {}
            phrases = list(dict.fromkeys([part.text.strip(), *others])) if part.text.strip() else []
            types = [part.type] if part.type else []
            yield pb.Template.Part(record_types=types, phrases=phrases[:PHRASES_SHOWN])


def _key(template: Template | Passage) -> object:
    return template.id if isinstance(template, Passage) else template


def _entry(sentence: Template | Passage) -> str:
    if isinstance(sentence, Passage):
        (own,) = sentence.sentences
        say = own.source
        when = {
            each.column: each.cells[0] if len(each.cells) == 1 else each.cells for each in own.when
        }
    else:
        say, when = as_written(sentence), {part.type: part.value for part in sentence if part.value}
    return json.dumps({"say": say, "when": when} if when else say, ensure_ascii=False)


def _own_parts(nodes: Nodes, tested: list[str]) -> Iterator[pb.Template.Part]:
    for node in nodes:
        if isinstance(node, Slot):
            yield pb.Template.Part(record_types=[node.column])
        elif isinstance(node, Choice):
            options = [(node,)] if node.is_optional else [each or () for each in node.options]
            yield pb.Template.Part(
                record_types=dict.fromkeys(slot.column for slot in slots_in((node,))).keys(),
                phrases=[source_of(option).strip() for option in options],
            )
        elif node.strip():
            yield pb.Template.Part(record_types=tested, phrases=[node.strip()])
            tested = []
