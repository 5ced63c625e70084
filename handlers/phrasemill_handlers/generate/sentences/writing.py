"""Lays out one wording of a sentence, once, and then fills it with any product's values."""

import html
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from phrasemill_core.english import indefinite_article
from phrasemill_core.wording.parts import Part, Template
from phrasemill_handlers.generate.facts import ONE, Fact
from phrasemill_handlers.generate.mending import Frame
from phrasemill_handlers.generate.record_types import RecordTypes
from phrasemill_handlers.generate.sentences.narrowing import Pick
from phrasemill_handlers.generate.sentences.passages import sentence_row
from phrasemill_handlers.generate.sentences.syntax import Choice, Nodes, Slot
from phrasemill_handlers.generate.templates import capitalised

_LAST_ARTICLE = re.compile(r"(?:(?<![^\s>(])an?|^An?)(?= ?$)")
_OPENS = re.compile(r"(?:^|[(“]|<[a-zA-Z][^<>]*>)$")
_CLOSES = re.compile(r"$|[\s.,;:!?)”]|</")
_HAS_STOP = re.compile(r"(?:[.!?…:。！？।؟][\s\"'”’“»)]*|>)$")
_INSIDE_TAG = re.compile(r"<[a-zA-Z][^<>]*$")


def _resolved(nodes: Nodes, options: Iterator[int]) -> Iterator[str | Slot]:
    """Words and slots, with an empty word where an option is empty."""
    for node in nodes:
        if isinstance(node, Choice):
            yield from _resolved(node.options[next(options)] or ("",), options)
        else:
            yield node


def laid_out(pick: Pick, is_english: bool = False) -> tuple[list[str], list[Slot]]:
    """The slots, and the words before, between and after them."""
    nodes = pick.sentence.nodes
    runs, slots = [""], list[Slot]()
    has_gap = False
    for node in _resolved(("It", *nodes[1:]) if pick.has_pronoun else nodes, iter(pick.options)):
        if isinstance(node, Slot):
            runs.append("")
            slots.append(node)
        elif node:
            runs[-1] = _joined(runs[-1], node, has_gap, not slots, is_english)
        has_gap = node == ""
    if has_gap:
        runs[-1] = runs[-1].rstrip(" ")
    return runs, slots


def _joined(left: str, right: str, has_gap: bool, is_first: bool, is_english: bool) -> str:
    """Two stretches of an editor's words that meet only in this wording."""
    if has_gap and (left or is_first) and _OPENS.search(left[-200:]):
        right = right.lstrip(" " if left else " ,")
    elif has_gap and _CLOSES.match(right):
        left = left.removesuffix(" ")
    article = _LAST_ARTICLE.search(left, max(0, len(left) - 3)) if is_english else None
    if article and right.strip() and (left[-1] == " " or right[0] == " "):
        suited = article[0][0] + indefinite_article(right.lstrip())[1:]
        left = left[: article.start()] + suited + left[article.end() :]
    return left + right


class _Place(NamedTuple):
    position: int
    slot: Slot
    frame: Frame
    takes_capital: bool
    is_in_tag: bool


class Clause:
    """A sentence or a line with every choice made."""

    def __init__(self, pick: Pick, types: RecordTypes, is_line: bool, is_html: bool) -> None:
        self.pick, self._formats, self._is_html = pick, types.formats, is_html
        is_english = types.formats.is_english
        runs, self.slots = laid_out(pick, is_english)
        if not is_line:
            runs[0] = capitalised(runs[0])
            runs[-1] += "" if _HAS_STOP.search(runs[-1][-40:]) else "."
        self._texts = [text for run in runs for text in (run, "")][:-1]
        self._places = []
        is_in_tag = False
        for number, slot in enumerate(self.slots):
            before, column = runs[number], types.sayable(slot.column)
            # A value that is copied as typed keeps its case, even where it opens a sentence.
            is_opening = not (is_line or number or before) and bool(column.words or column.case)
            is_in_tag = bool(_INSIDE_TAG.search(before)) or (is_in_tag and ">" not in before)
            counted = "" if column.kind == "name" else column.name
            frame = Frame(before, runs[number + 1], counted, is_english)
            self._places.append(_Place(2 * number + 1, slot, frame, is_opening, is_in_tag))
        # The columns that each text says. Its first words stand for those of `when`.
        self.marks: list[tuple[str, ...]] = [()] * len(self._texts)
        for place in self._places:
            self.marks[place.position] = (place.slot.column,)
        filled = [slot.column for slot in self.slots]
        tested = [each.column for each in pick.sentence.when if each.column not in filled]
        worded = [2 * number for number, run in enumerate(runs) if re.search(r"\w", run)]
        self.marks[next(iter(worded), min(1, len(filled)))] += tuple(tested)
        self.says = (*filled, *tested)
        self.size = pick.sentence.size + 1_000 * len(self.slots)

    def write(self, facts: Mapping[str, Fact]) -> list[str]:
        """Words and values in turn."""
        texts = self._texts.copy()
        for position, (column, form), frame, takes_capital, is_in_tag in self._places:
            fact = facts[column]
            value = self._in_form(fact, form) if form else fact.text
            if frame.mends:
                frame.mend(texts, position, value, fact.shape != ONE and form != "lowest")
            if takes_capital:
                value = capitalised(value)
            texts[position] = html.escape(value, is_in_tag) if self._is_html else value
        return texts

    def _in_form(self, fact: Fact, form: str) -> str:
        if form == "lowest":
            return self._formats.item(fact.column, min(fact.values))
        if form == "or" and fact.shape != ONE:
            return self._formats.say(fact.column, fact.values, "or")
        return fact.text

    @property
    def nodes(self) -> Nodes:
        slots = iter(self.slots)
        return tuple(next(slots) if index % 2 else text for index, text in enumerate(self._texts))

    @cached_property
    def template(self) -> Template:
        """Its words and slots as a pattern has them, for comparing with a ban."""
        nodes = filter(None, (" ", *self.nodes))
        return tuple(
            Part("", 0, one.column) if isinstance(one, Slot) else Part(str(one)) for one in nodes
        )

    @cached_property
    def row(self) -> str:
        """Its share of a template's id."""
        return sentence_row(self.pick.sentence, self.pick[1:])
