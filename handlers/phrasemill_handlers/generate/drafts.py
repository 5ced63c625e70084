"""A template written out for one request, and its segments."""

import re
from collections.abc import Mapping
from itertools import accumulate

from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.wording.grammar import Grammar
from phrasemill_core.wording.phrasebook import Template
from phrasemill_handlers.generate.facts import Fact
from phrasemill_handlers.generate.templates import template_id


class Draft:
    __slots__ = ("score", "template", "text", "texts")

    def __init__(self, template: Template, texts: list[str], score: float) -> None:
        """`texts` holds each part's words, with the space before them."""
        first = next(index for index, text in enumerate(texts) if text)
        texts[first] = texts[first].removeprefix(" ")
        self.template, self.texts, self.score = template, texts, score
        self.text = "".join(texts)

    def says(self, phrases: re.Pattern[str]) -> bool:
        """Whether one of the phrases occurs, other than inside a value that must be copied."""
        copies = [
            (end - len(text), end)
            for part, text, end in zip(
                self.template, self.texts, accumulate(map(len, self.texts)), strict=True
            )
            if part.type and not part.value
        ]
        return any(
            not any(start <= match.start() and match.end() <= end for start, end in copies)
            for match in phrases.finditer(self.text)
        )

    def write_to(
        self,
        reply: pb.GenerateResponse | pb.Alternative,
        facts: Mapping[str, Fact],
        grammar: Grammar,
    ) -> None:
        reply.text, reply.template_id, reply.score = (
            self.text,
            template_id(self.template),
            self.score,
        )
        end = 0
        # The segment with the "not" of "is not on Linux or Mac" helps to say both records.
        negation = None
        for part, text in zip(self.template, self.texts, strict=True):
            end += len(text)
            words = text.removeprefix(" ")
            if not words:
                continue
            segment = reply.segments.add(text=words, state=part.state)
            span = segment.span
            span.start, span.end = end - len(words), end
            if part.type:
                indexes = facts[part.type].record_indexes
                segment.record_indexes.extend(indexes)
                if part.value == "no" and negation:
                    negation.record_indexes.extend(indexes)
                else:
                    negation = None
            elif words[-1] == ".":
                negation = None
            elif not grammar.negators.isdisjoint(words.split()):
                negation = segment
