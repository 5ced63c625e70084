"""A template made of an editor's sentences or lines, and its id."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any

from phrasemill_core.deadline import check_deadline
from phrasemill_core.wording.parts import Template
from phrasemill_core.wording.parts import sentences as learned_sentences
from phrasemill_core.wording.sources import escaped, slot_source
from phrasemill_handlers.generate.record_types import Condition, RecordTypes
from phrasemill_handlers.generate.sentences.narrowing import Pick
from phrasemill_handlers.generate.sentences.syntax import (
    TAG,
    Choice,
    Nodes,
    Sentence,
    parse_sentence,
)
from phrasemill_handlers.generate.templates import packed_id, size_of, template_of, template_rows

PASSAGE_PREFIX = "t2."
MAX_SENTENCES = 1_024


# Hashed by identity, since it is part of a cache's key on every call.
@dataclass(frozen=True, eq=False)
class Passage:
    sentences: tuple[Sentence, ...]
    is_lines: bool = False
    is_html: bool = False
    # A reply's id fixes each sentence's wording, and may hold learned sentences beside them.
    picks: tuple[Pick, ...] = ()
    learned: Template = ()
    # How many of those parts stand before each sentence. Ids of format 2 leave that to the name.
    places: tuple[int, ...] = ()

    @classmethod
    def of(cls, sentences: Iterable[Sentence], is_lines: bool = False) -> "Passage":
        sentences = tuple(sentences)
        return cls(sentences, is_lines, any(TAG.search(each.source) for each in sentences))

    @classmethod
    def fixed(cls, picks: Sequence[Pick]) -> "Passage":
        return replace(cls.of(pick.sentence for pick in picks), picks=tuple(picks))

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        return tuple(dict.fromkeys(each for one in self.sentences for each in one.when))

    @cached_property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(name for one in self.sentences for name in one.columns))

    @cached_property
    def size(self) -> int:
        """Roughly its bytes in memory."""
        return sum(each.size for each in self.sentences) + size_of(self.learned)

    @cached_property
    def id(self) -> str:
        endings: list[Sequence[object]] = [pick[1:] for pick in self.picks] or [()] * len(
            self.sentences
        )
        rows = map(sentence_row, self.sentences, endings)
        return passage_id(rows, self.is_lines, self.is_html, self.learned, self.places)


def sentence_row(sentence: Sentence, wording: Sequence[object]) -> str:
    """A sentence's share of an id: its source and `when`, then its options and pronoun if fixed."""
    when = {condition.column: condition.cells for condition in sentence.when}
    return json.dumps([sentence.source, when, *wording], ensure_ascii=False, separators=(",", ":"))


def passage_id(
    rows: Iterable[str], is_lines: bool, is_html: bool, learned: Template, places: Sequence[int]
) -> str:
    content = f"[[{','.join(rows)}],{is_lines:d},{is_html:d},{template_rows(learned)}"
    content += f",{list(places)}]" if learned and places else "]"
    return packed_id(PASSAGE_PREFIX, content)


def passage_of(content: Any, types: RecordTypes) -> Passage:
    """Reads an id's content, which is untrusted. Raises ValueError or TypeError."""
    rows, is_lines, is_html, learned, *placed = content
    if not 0 < len(rows) <= MAX_SENTENCES:
        raise ValueError("not a template")
    sentences, picks = [], []
    for source, when, *wording in rows:
        check_deadline()
        cells = dict(when)
        if not all(isinstance(text, str) for key, each in cells.items() for text in (key, *each)):
            raise TypeError("not a template")
        sentence = parse_sentence(source, cells, types, bool(is_lines))
        sentences.append(sentence)
        if wording:
            options, has_pronoun = wording
            left = list(reversed(options))
            _follow(sentence.nodes, left)
            if left or (has_pronoun and not sentence.takes_pronoun):
                raise ValueError("not a template")
            picks.append(Pick(sentence, tuple(options), bool(has_pronoun)))
    if len(picks) not in (0, len(sentences)) or (learned and (is_lines or not picks)):
        raise ValueError("not a template")
    template = template_of(learned) if learned else ()
    is_html = bool(is_html) or Passage.of(sentences).is_html
    (places,) = placed or [[]]
    starts = {0, *accumulate(map(len, learned_sentences(template)))}
    if places and not (
        len(places) == len(picks) and places == sorted(places) and starts >= set(places)
    ):
        raise ValueError("not a template")
    fixed = tuple(picks), template, tuple(map(int, places))
    return Passage(tuple(sentences), bool(is_lines), is_html, *fixed)


def _follow(nodes: Nodes, left: list[Any]) -> None:
    """Takes from `left`, last first, a valid option for each choice on the way."""
    for node in nodes:
        if isinstance(node, Choice):
            index = left.pop() if left else None
            if type(index) is not int or not 0 <= index < len(node.options):
                raise ValueError("not a template")
            _follow(node.options[index] or (), left)


def as_passage(template: Template, types: RecordTypes) -> Passage:
    """A pattern that learned sentences have no part in, as one fixed sentence."""
    source = "".join(
        part.text + slot_source(part.type) if part.type else escaped(part.text) for part in template
    )
    return Passage.fixed([Pick(parse_sentence(source, {}, types), ())])
