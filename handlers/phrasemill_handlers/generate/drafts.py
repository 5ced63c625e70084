"""A text for one request: an editor's sentences, learned ones or both, and its segments."""

import html
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.wording.grammar import Grammar
from phrasemill_core.wording.phrasebook import Template
from phrasemill_handlers.generate.facts import Fact
from phrasemill_handlers.generate.sentences.plans import Written
from phrasemill_handlers.generate.templates import sentences, slots, template_id

Reply = pb.GenerateResponse | pb.Alternative
_LONGEST_KEPT = 200


class Draft:
    __slots__ = ("_learned_start", "_own_start", "own", "score", "template", "text", "texts")

    def __init__(
        self, template: Template, texts: list[str], score: float, own: Written | None = None
    ) -> None:
        """`texts` holds the words of each learned part, with the space before them."""
        if texts:
            first = next(index for index, text in enumerate(texts) if text)
            texts[first] = texts[first].removeprefix(" ")
        self.template, self.texts, self.score, self.own = template, texts, score, own
        self._own_start = self._learned_start = 0
        learned = "".join(self._shown_texts()) if texts else ""
        if not (own and learned):
            self.text = own.text if own else learned
        # Whichever names the subject comes first.
        elif own.plan.has_subject:
            self.text, self._learned_start = f"{own.text} {learned}", len(own.text) + 1
        else:
            self.text, self._own_start = f"{learned} {own.text}", len(learned) + 1

    def beside(self, own: Written | None) -> "Draft":
        return self if own is self.own else Draft(self.template, self.texts, self.score, own)

    @property
    def is_html(self) -> bool:
        return self.own is not None and self.own.plan.passage.is_html

    @property
    def said(self) -> frozenset[str]:
        own = self.own.plan.says if self.own else frozenset()
        return own.union(slots(self.template)) if self.template else own

    @property
    def outline(self) -> tuple[tuple[str, ...], ...]:
        """The records of each sentence."""
        own = (clause.says for clause in self.own.clauses) if self.own else ()
        return (*own, *outline(self.template))

    @property
    def flat(self) -> Template:
        own = (part for clause in self.own.clauses for part in clause.template) if self.own else ()
        return (*own, *self.template)

    def _shown_texts(self) -> list[str]:
        return [html.escape(text, False) for text in self.texts] if self.is_html else self.texts

    def says(self, phrases: re.Pattern[str], facts: Mapping[str, Fact]) -> bool:
        """Whether one of the phrases occurs, other than inside a value that must be copied."""
        copies = list(self._copies(facts))
        return any(
            not any(start <= match.start() and match.end() <= end for start, end in copies)
            for match in phrases.finditer(self.text)
        )

    def _copies(self, facts: Mapping[str, Fact]) -> Iterator[tuple[int, int]]:
        end = self._learned_start
        for part, text in zip(self.template, self._shown_texts(), strict=True):
            end += len(text)
            if part.type and not part.value and not facts[part.type].column.words:
                yield end - len(text), end
        end = self._own_start
        for clause, texts in zip(self.own.clauses, self.own.texts, strict=True) if self.own else ():
            for index, text in enumerate(texts):
                end += len(text)
                if index % 2 and not facts[clause.slots[index // 2].column].column.words:
                    yield end - len(text), end
            end += 1

    def trace(self, reply: Reply, facts: Mapping[str, Fact], grammar: Grammar) -> None:
        """Gives a reply its template's id and its segments."""
        reply.template_id = self.own.id(self.template) if self.own else template_id(self.template)
        twins: set[int] = set()
        if self.own and not self._own_start:
            self._add_own(reply, self.own, facts, twins)
        if self.template:
            self._add_learned(reply, facts, grammar, twins)
        if self.own and self._own_start:
            self._add_own(reply, self.own, facts, twins)

    def _add_own(
        self, reply: Reply, own: Written, facts: Mapping[str, Fact], twins: set[int]
    ) -> None:
        segments, start = [], self._own_start
        said = set(slots(self.template))
        for clause, texts in zip(own.clauses, own.texts, strict=True):
            for text, columns in zip(texts, clause.marks, strict=True):
                indexes: tuple[int, ...] = ()
                for name in columns:
                    if name not in said:
                        said.add(name)
                        indexes += tuple(_indexes(facts[name], twins))
                if text and not text.isspace():
                    build = _segment if len(text) > _LONGEST_KEPT else _kept_segment
                    segments.append(build(text, start, indexes))
                start += len(text)
            start += 1
        reply.segments.extend(segments)

    def _add_learned(
        self, reply: Reply, facts: Mapping[str, Fact], grammar: Grammar, twins: set[int]
    ) -> None:
        end = self._learned_start
        # The segment with the "not" of "is not on Linux or Mac" helps to say both records.
        negation = None
        for part, text in zip(self.template, self._shown_texts(), strict=True):
            end += len(text)
            words = text.removeprefix(" ")
            if not words:
                continue
            segment = reply.segments.add(text=words, state=part.state)
            span = segment.span
            span.start, span.end = end - len(words), end
            if part.type:
                indexes = _indexes(facts[part.type], twins)
                segment.record_indexes.extend(indexes)
                if part.value == "no" and negation:
                    negation.record_indexes.extend(indexes)
                else:
                    negation = None
            elif words[-1] == ".":
                negation = None
            elif not grammar.negators.isdisjoint(words.split()):
                negation = segment


def _segment(text: str, start: int, indexes: tuple[int, ...]) -> pb.TextSegment:
    words = text.strip()
    segment = pb.TextSegment(text=words, record_indexes=indexes)
    span = segment.span
    span.start = start = start + text.index(words)
    span.end = start + len(words)
    return segment


# Copying a message costs a fraction of building one, and most recur from row to row.
_kept_segment = lru_cache(maxsize=8192)(_segment)


def _indexes(fact: Fact, twins: set[int]) -> list[int]:
    """A unit that several amounts share is said by the first."""
    if not fact.twin_indexes:
        return fact.record_indexes
    fresh = [index for index in fact.twin_indexes if index not in twins]
    twins.update(fresh)
    return [*fact.record_indexes, *fresh]


def outline(template: Template) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(slots(sentence)) for sentence in sentences(template))
