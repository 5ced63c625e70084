"""A text for one request, made of an editor's sentences and learned ones, and its segments."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from phrasemill_core.caches import MEGABYTE, SizedCache
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.wording.grammar import Grammar
from phrasemill_core.wording.parts import Template, sentences, slots
from phrasemill_handlers.generate.facts import Fact
from phrasemill_handlers.generate.prose import Prose
from phrasemill_handlers.generate.sentences.passages import passage_id
from phrasemill_handlers.generate.sentences.writing import Clause
from phrasemill_handlers.generate.templates import size_of, template_id

Reply = pb.GenerateResponse | pb.Alternative
# A sentence of `templates.yaml` with every choice made, or a run of learned sentences.
Unit = Clause | Template
Units = tuple[Unit, ...]


def joined(units: Iterable[Unit]) -> Units:
    """With no two runs of learned sentences side by side."""
    result: list[Unit] = []
    for unit in units:
        if result and isinstance(unit, tuple) and isinstance(last := result[-1], tuple):
            result[-1] = last + unit
        elif unit:
            result.append(unit)
    return tuple(result)


def said_by(units: Iterable[Unit]) -> frozenset[str]:
    return frozenset(
        [name for one in units for name in (slots(one) if isinstance(one, tuple) else one.says)]
    )


class Wording(NamedTuple):
    """A text before its values are filled in."""

    units: Units
    is_lines: bool = False
    is_html: bool = False

    def _new_id(self) -> str:
        learned: Template = ()
        rows, places = [], []
        for unit in self.units:
            if isinstance(unit, tuple):
                learned += unit
            else:
                rows.append(unit.row)
                places.append(len(learned))
        if not rows:
            return template_id(learned)
        return passage_id(rows, self.is_lines, self.is_html, learned, places)

    @property
    def id(self) -> str:
        return _IDS[self]


def _size(wording: Wording, text: str) -> int:
    sizes = (size_of(one) if isinstance(one, tuple) else one.size for one in wording.units)
    return sum(sizes) + len(text)


_IDS = SizedCache(Wording._new_id, _size, 4 * MEGABYTE)


class Draft:
    __slots__ = ("said", "score", "text", "texts", "wording")

    def __init__(
        self,
        wording: Wording,
        said: frozenset[str],
        score: float,
        facts: Mapping[str, Fact],
        prose: Prose,
    ) -> None:
        self.wording, self.said, self.score = wording, said, score
        # A clause's words and values in turn, or the words of each learned part.
        self.texts = [
            _written(unit, facts, prose, wording.is_html)
            if isinstance(unit, tuple)
            else unit.write(facts)
            for unit in wording.units
        ]
        self.text = ("\n" if wording.is_lines else " ").join(map("".join, self.texts))

    @property
    def outline(self) -> tuple[tuple[str, ...], ...]:
        """The records of each sentence."""
        each = (
            outline(one) if isinstance(one, tuple) else [one.says] for one in self.wording.units
        )
        return tuple(says for some in each for says in some)

    @property
    def learned(self) -> Template:
        return tuple(part for one in self.wording.units if isinstance(one, tuple) for part in one)

    @property
    def flat(self) -> Template:
        """As `Rules.flat` gives its id."""
        clauses = (one for one in self.wording.units if not isinstance(one, tuple))
        return *(part for clause in clauses for part in clause.template), *self.learned

    def says(self, phrases: re.Pattern[str], facts: Mapping[str, Fact]) -> bool:
        """Whether one of the phrases occurs, other than inside a value that must be copied."""
        copies = list(self._copies(facts))
        return any(
            not any(start <= match.start() and match.end() <= end for start, end in copies)
            for match in phrases.finditer(self.text)
        )

    def _copies(self, facts: Mapping[str, Fact]) -> Iterator[tuple[int, int]]:
        end = 0
        for unit, texts in zip(self.wording.units, self.texts, strict=True):
            for index, text in enumerate(texts):
                end += len(text)
                if isinstance(unit, tuple):
                    name = "" if unit[index].value else unit[index].type
                else:
                    name = unit.slots[index // 2].column if index % 2 else ""
                if name and not facts[name].column.words:
                    yield end - len(text), end
            end += 1

    def trace(self, reply: Reply, facts: Mapping[str, Fact], grammar: Grammar) -> None:
        """Gives a reply its template's id and its segments."""
        reply.template_id = self.wording.id
        units, start, twins = self.wording.units, 0, set[int]()
        # A `when` may test a column that a learned sentence says.
        said = {part.type for one in units if isinstance(one, tuple) for part in one}
        for unit, texts in zip(units, self.texts, strict=True):
            if isinstance(unit, tuple):
                start = _add_learned(reply, unit, texts, start, facts, grammar, twins) + 1
                continue
            for text, columns in zip(texts, unit.marks, strict=True):
                indexes: tuple[int, ...] = ()
                for name in columns:
                    if name not in said:
                        said.add(name)
                        indexes += tuple(_indexes(facts[name], twins))
                if text and not text.isspace():
                    reply.segments.append(_SEGMENTS[text, start, indexes])
                start += len(text)
            start += 1


def _written(run: Template, facts: Mapping[str, Fact], prose: Prose, is_html: bool) -> list[str]:
    texts = prose.write(run, facts)
    first = next(index for index, text in enumerate(texts) if text)
    texts[first] = texts[first].removeprefix(" ")
    return [html.escape(text, False) for text in texts] if is_html else texts


def _add_learned(
    reply: Reply,
    run: Template,
    texts: list[str],
    end: int,
    facts: Mapping[str, Fact],
    grammar: Grammar,
    twins: set[int],
) -> int:
    """From `end` on. Returns where they end."""
    # The segment with the "not" of "is not on Linux or Mac" helps to say both records.
    negation = None
    for part, text in zip(run, texts, strict=True):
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
    return end


def _segment(key: tuple[str, int, tuple[int, ...]]) -> pb.TextSegment:
    text, start, indexes = key
    words = text.strip()
    segment = pb.TextSegment(text=words, record_indexes=indexes)
    span = segment.span
    span.start = start = start + text.index(words)
    span.end = start + len(words)
    return segment


# Copying a message costs a fraction of building one, and most recur from row to row.
_SEGMENTS = SizedCache(_segment, lambda key, _: 600 + 8 * len(key[0]), 3 * MEGABYTE)


def _indexes(fact: Fact, twins: set[int]) -> list[int]:
    """A unit that several amounts share is said by the first."""
    if not fact.twin_indexes:
        return fact.record_indexes
    fresh = [index for index in fact.twin_indexes if index not in twins]
    twins.update(fresh)
    return [*fact.record_indexes, *fresh]


def outline(template: Template) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(slots(sentence)) for sentence in sentences(template))
