"""Segments a given text with no network, and turns it into a template that is safe to reuse."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from phrasemill_core.deadline import check_deadline
from phrasemill_core.english import ABBREVIATIONS
from phrasemill_core.errors import FailedPreconditionError, InvalidArgumentError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import check_limit
from phrasemill_core.wording.alignment import find_matches
from phrasemill_core.wording.lexicon import type_words
from phrasemill_core.wording.sources import escaped, slot_source
from phrasemill_core.wording.tokens import tokenise
from phrasemill_handlers.generate.facts import ONE, RANGE, Fact
from phrasemill_handlers.generate.plans import SentencePlanner
from phrasemill_handlers.generate.rules import Rules
from phrasemill_handlers.generate.sentences.narrowing import Pick
from phrasemill_handlers.generate.sentences.passages import Passage
from phrasemill_handlers.generate.sentences.syntax import (
    MAX_CHARS,
    parse_sentence,
)
from phrasemill_handlers.generate.sentences.writing import Clause

_STOP = re.compile(r"[.!?][\"'”’)]{0,3}(?=\s|$)|(?<=\S)[ \t\r]{0,8}\n")


class _Mark(NamedTuple):
    start: int
    end: int
    column: str
    form: str = ""


def _found(phrase: str, text: str) -> Iterator[re.Match[str]]:
    """As whole words and whole numbers, in any case unless it is as short as "M" or "IN"."""
    words = r"\s+".join(map(re.escape, phrase.split()))
    expression = rf"(?<!\w)(?<!\d[.,]){words}(?!\w|[.,]\d)"
    is_possible = phrase.strip() and phrase.split()[0].lower() in text.lower()
    return (
        re.finditer(expression, text, re.I if len(phrase) > 2 else 0) if is_possible else iter(())
    )


class ExampleReader:
    def __init__(self, rules: Rules, planner: SentencePlanner) -> None:
        self._rules, self._types, self._planner = rules, rules.types, planner

    def is_needed(self, text: str, facts: Mapping[str, Fact]) -> bool:
        """Whether the text holds what a network has not learned."""
        unlearned = {name: fact for name, fact in facts.items() if fact.type < 0}
        tested = (words for words, one in self._wordings(facts).items() if one.pick.sentence.when)
        return bool(self._marks(text, unlearned)) or any(words in text for words in tested)

    def segment(
        self, text: str, facts: Mapping[str, Fact], others: Sequence[str]
    ) -> pb.SegmentResponse:
        """`others` holds the values of the records that cannot be said."""
        marks, known = self._marks(text, facts), self._wordings(facts)
        unfound = facts.keys() - {mark.column for mark in marks}
        strays = self._strays(text, facts, others, unfound)
        reply, picks, said = pb.SegmentResponse(), list[Pick](), set[str]()
        for start, end in _sentences(text, marks):
            check_deadline()
            inside = [mark for mark in marks if start <= mark.start < end]
            clause = known.get(text[start:end])
            says = clause.says if clause else [mark.column for mark in inside]
            tested = [name for name in says if name in unfound and name not in said]
            _add_segments(reply, text, start, end, inside, tested, facts)
            if clause and said.isdisjoint(slot.column for slot in clause.slots):
                picks.append(clause.pick)
            else:
                inside = [mark for mark in inside if mark.column not in said]
                kept = self._reusable(text, start, end, inside, strays)
                if isinstance(kept, Pick):
                    picks.append(kept)
                else:
                    own = {mark.column: facts[mark.column] for mark in inside}
                    anew = self._in_place_of(text[start:end], own)
                    picks += [clause.pick for clause in anew]
                    written = " ".join("".join(clause.write(facts)) for clause in anew)
                    reply.replaced.add(sentence=text[start:end], replacement=written, reason=kept)
            said.update(says)
        if not said:
            raise InvalidArgumentError(
                "text says none of the records", "NOTHING_SAID", field="text"
            )
        reply.template_id = Passage.fixed(picks).id
        return reply

    def _wordings(self, facts: Mapping[str, Fact]) -> dict[str, Clause]:
        """The editor's own sentences for these records, by their text."""
        places = self._planner.plan(self._rules.written, facts).places
        clauses = (clause for place in places for clause in place.wordings())
        return {"".join(clause.write(facts)): clause for clause in clauses}

    def _marks(self, text: str, facts: Mapping[str, Fact]) -> list[_Mark]:
        """Where each value first stands, in its format. Longer values are placed first."""
        formats = self._types.formats
        wanted = [(fact.text, name, "") for name, fact in facts.items()]
        for name, fact in facts.items():
            if fact.shape > ONE:
                wanted.append((formats.say(fact.column, fact.values, "or"), name, "or"))
            if fact.shape == RANGE:
                wanted.append((formats.item(fact.column, min(fact.values)), name, "lowest"))
        marks: dict[str, _Mark] = {}
        for phrase, name, form in sorted(wanted, key=lambda each: (-len(each[0]), each[1])):
            for match in () if name in marks else _found(phrase, text):
                if all(
                    match.end() <= one.start or one.end <= match.start() for one in marks.values()
                ):
                    marks[name] = _Mark(*match.span(), name, form)
                    break
        return sorted(marks.values())

    def _reusable(
        self, text: str, start: int, end: int, marks: Sequence[_Mark], strays: Mapping[int, str]
    ) -> Pick | str:
        """The words as typed or, if they would carry this example's facts to other records, why."""
        edges = [start, *(edge for mark in marks for edge in mark[:2]), end]
        spans = list(zip(edges[::2], edges[1::2], strict=True))
        runs = [text[first:last] for first, last in spans]
        words = " | ".join(" ".join(run.split()) for run in runs)
        if number := re.search(r"\S*\d\S*(?<![.,])", words):
            return f"it holds the number {number[0][:40]}, which no record gives as it is written"
        for at, value in strays.items():
            if start <= at < end and any(
                first <= at and at + len(value) <= last for first, last in spans
            ):
                return f"it holds “{value[:100]}”, which would be said of every row"
        if not words.isprintable() or any(map(str.isdigit, words)):
            return "it holds a control character or a digit"
        slots = [*(slot_source(*mark[2:]) for mark in marks), ""]
        source = "".join(escaped(run) + slot for run, slot in zip(runs, slots, strict=True))
        check_limit("text", len(source), MAX_CHARS, "characters in one sentence")
        return Pick(parse_sentence(source, {}, self._types), ())

    def _in_place_of(self, sentence: str, own: Mapping[str, Fact]) -> list[Clause]:
        plan = self._planner.plan(self._rules.spare, own)
        if plan.says != own.keys():
            raise FailedPreconditionError(
                f"{sentence[:100]!r} holds a number or a value that no record gives as "
                "it is written, and no sentence can take its place",
                "VALUE_DOES_NOT_FIT",
                sentence=sentence[:100],
            )
        return [clause for clause in plan.first if clause.says]

    def _strays(
        self, text: str, facts: Mapping[str, Fact], others: Sequence[str], unfound: set[str]
    ) -> dict[int, str]:
        """What would be a fact of this example's if it stood outside a slot, by where it starts."""
        values = {*others, *(item for fact in facts.values() for item in fact.items)}
        values |= {html.escape(value, False) for value in values} | self._known_values
        # A record that was not found may be said in other words, as by "It is out of stock."
        values |= {word for name in unfound for word in type_words(name) if len(word) > 2}
        tokens = tokenise(text)
        found = sorted(find_matches(tokens, {0: sorted(values)}), key=lambda match: -match[2])
        return {
            tokens[first].start: text[tokens[first].start : tokens[last].end]
            for _, first, last in found
        }

    @cached_property
    def _known_values(self) -> set[str]:
        types = self._types
        return {
            *(value for values in types.examples.values() for value in values if len(value) > 2),
            *(phrase for column in types.columns() for phrase in column.words.values()),
            *(value for kind in types.lexicon.types for value in (*kind.phrases, *kind.examples)),
        }


def _sentences(text: str, marks: Sequence[_Mark]) -> Iterator[tuple[int, int]]:
    ends = [
        stop.end()
        for stop in _STOP.finditer(text)
        if text[max(0, stop.start() - 8) : stop.start()].rpartition(" ")[2] not in ABBREVIATIONS
        and not any(mark.start < stop.end() <= mark.end for mark in marks)
    ]
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        if words := text[start:end].strip():
            start = text.index(words, start)
            yield start, start + len(words)


def _add_segments(
    reply: pb.SegmentResponse,
    text: str,
    start: int,
    end: int,
    marks: Sequence[_Mark],
    tested: Sequence[str],
    facts: Mapping[str, Fact],
) -> None:
    """The sentence's first words stand for the columns that its `when` tests."""
    stretches: list[tuple[int, int, Sequence[str]]] = []
    for mark in marks:
        stretches += [(start, mark.start, ()), (mark.start, mark.end, [mark.column])]
        start = mark.end
    for first, last, columns in [*stretches, (start, end, ())]:
        if words := text[first:last].strip():
            first = text.index(words, first)
            columns, tested = (columns, tested) if columns else (tested, ())
            reply.segments.add(
                text=words,
                span=pb.Span(start=first, end=first + len(words)),
                record_indexes=[index for name in columns for index in facts[name].record_indexes],
            )
