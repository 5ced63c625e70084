"""Answers ListTemplates: an editor's templates and sentences, and then the stored ones."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.wording.phrasebook import Part, Template
from phrasemill_handlers.generate.catalogue import Catalogue, columns_of
from phrasemill_handlers.generate.sentences.passages import Passage
from phrasemill_handlers.generate.sentences.syntax import Choice, Nodes, Slot, slots_in, source_of
from phrasemill_handlers.generate.sentences.writing import Clause
from phrasemill_handlers.generate.templates import pattern, slots, template_id

DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE = 50, 500
PHRASES_SHOWN = 4

# A name, the template, and how many examples followed it.
Entry = tuple[str, Template | Passage, int]


class Listing:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._rules, self._book = catalogue, catalogue.rules, catalogue.book

    def page(self, request: pb.ListTemplatesRequest) -> pb.ListTemplatesResponse:
        if request.template_id:
            template = self._catalogue.find(request.template_id)
            known = (entry for entry in self._entries if _key(entry[1]) == _key(template))
            name, _, count = next(known, ("", template, 0))
            return pb.ListTemplatesResponse(templates=[self._message(name, template, count)])
        token = request.page_token or "0"
        if not (token.isascii() and token.isdigit() and len(token) < 10):
            raise InvalidArgumentError(
                "page_token is not from an earlier reply", field="page_token"
            )
        columns = map(self._rules.types.find, request.record_types)
        wanted = {column.name if column else "" for column in columns}
        entries = [entry for entry in self._entries if not wanted or self._says(entry[1], wanted)]
        end = int(token) + min(request.page_size or DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE)
        return pb.ListTemplatesResponse(
            templates=[self._message(*entry) for entry in entries[int(token) : end]],
            next_page_token=str(end) if end < len(entries) else "",
        )

    def _says(self, template: Template | Passage, wanted: set[str]) -> bool:
        if not isinstance(template, Passage) or template.picks:
            return wanted == set(self._columns(template))
        usable = [one for one in template.sentences if wanted.issuperset(one.needs)]
        return wanted <= {name for sentence in usable for name in sentence.columns}

    @cached_property
    def _entries(self) -> list[Entry]:
        rules, stored = self._rules, self._catalogue.stored
        counts: dict[Template | Passage, int] = dict(stored.values())
        own = rules.named | rules.sentence_names
        entries: list[Entry] = [(name, one, counts.pop(one, 0)) for name, one in own.items()]
        if not rules.approved_only:
            entries += [
                (name, one, count)
                for name, (one, count) in stored.items()
                if one in counts and rules.types.learned.keys() >= set(slots(one))
            ]
        return [entry for entry in entries if not rules.bans(entry[1])]

    @cached_property
    def _phrases(self) -> dict[tuple[int, str], dict[str, None]]:
        """What each state says, commonest first. Links are stored in that order."""
        phrases: dict[tuple[int, str], dict[str, None]] = defaultdict(dict)
        book = self._book
        for part in book.template(range(len(book.links))) if book else ():
            if part.text.strip() and not self._rules.bans_phrase(part.text):
                phrases[part.state, part.value][part.text.strip()] = None
        return phrases

    @cached_property
    def _own_parts(self) -> frozenset[Part]:
        return frozenset(self._book.parts if self._book else ())

    def _columns(self, template: Template | Passage) -> list[str]:
        if not isinstance(template, Passage) or not template.picks:
            return columns_of(template)
        tested = (condition.column for condition in template.conditions)
        return list(dict.fromkeys([*slots(self._rules.flat(template)), *tested]))

    def _message(self, name: str, template: Template | Passage, count: int) -> pb.Template:
        message = pb.Template(name=name, record_types=self._columns(template), count=count)
        if not isinstance(template, Passage):
            message.id, message.pattern = template_id(template), pattern(template)
            message.parts.extend(self._learned_parts(template))
            return message
        patterns = []
        for sentence, nodes in zip(template.sentences, self._nodes(template), strict=True):
            tests = [f"{each.column} is {' or '.join(each.cells)}" for each in sentence.when]
            patterns.append(source_of(nodes) + f" (when {' and '.join(tests)})" * bool(tests))
            message.parts.extend(_own_parts(nodes, [each.column for each in sentence.when]))
        patterns += [pattern(template.learned)] if template.learned else []
        message.parts.extend(self._learned_parts(template.learned))
        message.id = template.id
        message.pattern = ("\n" if template.is_lines else " ").join(patterns)
        return message

    def _nodes(self, passage: Passage) -> list[Nodes]:
        types = self._rules.types
        fixed = [Clause(pick, types, passage.is_lines, False).nodes for pick in passage.picks]
        return fixed or [sentence.nodes for sentence in passage.sentences]

    def _learned_parts(self, template: Template) -> Iterator[pb.Template.Part]:
        for part in template:
            # Another model's state number, or an editor's words, have no phrases here.
            others = self._phrases[part.state, part.value] if part in self._own_parts else {}
            phrases = list(dict.fromkeys([part.text.strip(), *others])) if part.text.strip() else []
            types = [part.type] if part.type else []
            yield pb.Template.Part(record_types=types, phrases=phrases[:PHRASES_SHOWN])


def _key(template: Template | Passage) -> object:
    return template.id if isinstance(template, Passage) else template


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
