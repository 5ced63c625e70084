"""Writes the kept tokens as a text. Only capitals, a/an and stranded marks are mended."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from itertools import pairwise

from phrasemill_core.compression.tokens import Kind, Message, Tag
from phrasemill_core.compression.word_classes import QUESTION_OPENERS
from phrasemill_core.english import indefinite_article
from phrasemill_handlers.compress.request import Span

_PAUSES = frozenset(",;:")
_STOPS = frozenset(".!?")
_QUOTES = frozenset("\"'”’»“‘«")
_CLOSERS = frozenset(",;:.!?…)]”’»")
_OPENERS = frozenset("([“‘«„¿¡")
_DOTTED = re.compile(r"\w\.\w")
_PLAIN_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W_]+)*")


class Writer:
    def __init__(self, message: Message, pinned: Collection[int]) -> None:
        self._message, self._tokens, self._pinned = message, message.tokens, pinned
        self._tag_gaps = [tag.gap for tag in message.tags]
        self._has_capitals = not (
            message.text.islower() and self._tokens[0].kind != Kind.PLACEHOLDER
        )

    def write(self, kept: Sequence[int], spelled: Sequence[str]) -> tuple[str, list[Span]]:
        """The text, and the parts of the message that it shows. A token spelled "" is left out."""
        words = {index: spelled[index] for index in kept if spelled[index]}
        self._mend_marks(words)
        self._mend_questions(words)
        shown = list(words)
        parts: list[str] = []
        spans: list[Span] = []
        wants_capital = False
        for place, (previous, index) in enumerate(zip([-1, *shown], shown, strict=False)):
            token, word = self._tokens[index], words[index]
            follows = index == previous + 1
            wants_capital = wants_capital if follows else self._opens_sentence(previous, index)
            if index not in self._pinned:
                if word.lower() in ("a", "an") and place + 1 < len(shown):
                    word = self._article(index, shown[place + 1], words)
                word = _capitalised(word) if wants_capital else word
            wants_capital = wants_capital and token.kind == Kind.MARK
            parts += (self._between(previous + 1, index), word)
            spans.append((spans.pop()[0] if follows and spans else token.start, token.end))
        parts.append(self._between(shown[-1] + 1, len(self._tokens)) if shown else "")
        return "".join(parts).strip(), spans

    def _mend_marks(self, words: dict[int, str]) -> None:
        """Removes a pause that a cut left at an edge or before another mark, and a doubled stop."""
        shown = [-1, *words, len(self._tokens)]
        for place in range(1, len(shown)):
            previous, index = shown[place - 1], shown[place]
            if index == previous + 1 or not {previous, index}.isdisjoint(self._pinned):
                continue
            before, after = words.get(previous, ""), words.get(index, "")
            is_last = index == len(self._tokens)
            ends_on_comma = words.get(previous - 1) == "," and previous - 1 not in self._pinned
            if before in _PAUSES and (is_last or after in _PAUSES or after in _STOPS):
                del words[previous]
            elif (after in _PAUSES or after in _STOPS) and (previous < 0 or before in _STOPS):
                # The stop of "a.m." ends no sentence, and a pause may follow it.
                if after in _STOPS or previous < 0 or not self._is_abbreviation(previous):
                    del words[index]
            elif before in _QUOTES and ends_on_comma and (is_last or after == "."):
                # "We won," [she said].
                words[previous - 1] = words.pop(index, ".")

    def _mend_questions(self, words: dict[int, str]) -> None:
        """ "It is free[, so why wait]?" asks nothing once its last clause is cut."""
        for previous, index in pairwise([-1, *words]):
            if words[index] == "?" and index not in self._pinned:
                lost = self._tokens[previous + 1 : index]
                if any(token.text in _PAUSES for token in lost) and not self._asks(previous):
                    words[index] = "."

    def _asks(self, last: int) -> bool:
        """Whether a clause of its sentence, up to token `last`, opens as a question does."""
        for index in range(last, -1, -1):
            word = self._tokens[index].text.lower()
            if word in _STOPS:
                break
            opens_clause = not index or self._tokens[index - 1].kind == Kind.MARK
            if opens_clause and word.removesuffix("n't") in QUESTION_OPENERS:
                return True
        return False

    def _is_abbreviation(self, stop: int) -> bool:
        return stop > 0 and bool(_DOTTED.fullmatch(self._tokens[stop - 1].text[-3:]))

    def _opens_sentence(self, previous: int, index: int) -> bool:
        """Whether token `index` takes the place of a word that opened a sentence or a line."""
        line_starts = [t for t in range(previous + 1, index + 1) if self._tokens[t].space == "\n"]
        first = line_starts[-1] if line_starts else previous + 1
        if first == index or self._tokens[first].text[0].islower():
            return False
        if previous < 0 or line_starts:
            return self._has_capitals
        mark = self._tokens[previous].text
        if self._tokens[first].text in _PAUSES | {"("}:
            # "Acme Inc.[, a maker of anvils,] said".
            return False
        if mark in _QUOTES and previous and not self._clings_right(previous):
            mark = self._tokens[previous - 1].text
        elif mark in _QUOTES or mark == ":":
            return self._tokens[first].text.istitle()
        return self._has_capitals and mark[0] in _STOPS and not self._is_abbreviation(previous)

    def _article(self, index: int, following: int, words: dict[int, str]) -> str:
        article, after = words[index], self._tokens[following]
        is_unchanged = following == index + 1 and words[following] == after.text
        # "Plan A" and "vitamin A" name a letter.
        is_letter = article == "A" and index > 0 and self._tokens[index - 1].kind == Kind.WORD
        is_letter = is_letter and not (self._message.text.isupper() or self._message.text.istitle())
        if is_unchanged or is_letter or after.kind == Kind.PLACEHOLDER or after.text in _CLOSERS:
            return article
        noun = words.get(following + 1, "") if after.kind == Kind.MARK else words[following]
        if self._message.text.isupper():
            return indefinite_article(noun.lower()).upper()
        return article[0] + indefinite_article(noun)[1:]

    def _between(self, start: int, end: int) -> str:
        """What stands for tokens `start` to `end` - 1 and the gaps around them."""
        tokens, text = self._tokens, self._message.text
        if start == end:
            left = tokens[start - 1].end if start else 0
            return text[left : tokens[end].start if end < len(tokens) else len(text)]
        gaps = self._tag_gaps
        inside = self._message.tags[bisect_left(gaps, start) : bisect_right(gaps, end)]
        closing = "".join([tag.text for tag in inside if tag.partner < start])
        opening = "".join([tag.text for tag in inside if tag.partner > end])
        if not start or end == len(tokens):
            return closing + opening
        return closing + self._space(start, end, inside) + opening

    def _space(self, start: int, end: int, tags: list[Tag]) -> str:
        tokens = self._tokens
        if self._clings_left(end) or self._clings_right(start - 1):
            return ""
        cut = self._message.text[tokens[start - 1].end : tokens[end].start]
        breaks = [tag.text for tag in tags if tag.text.lower().startswith("<br")]
        return "".join(breaks[:1]) + ("\r\n" if "\r\n" in cut else "\n" * ("\n" in cut)) or " "

    def _clings_left(self, index: int) -> bool:
        token = self._tokens[index]
        is_closer = token.text[0] in _CLOSERS or not self._clings_right(index)
        is_dash = token.text in ("—", "--")
        return token.kind == Kind.MARK and not token.space and (is_closer or is_dash)

    def _clings_right(self, index: int) -> bool:
        token = self._tokens[index]
        if token.kind != Kind.MARK or index + 1 == len(self._tokens):
            return False
        opens = token.text in _OPENERS or token.text in ("—", "--") or token.space or not index
        return bool(opens) and not self._tokens[index + 1].space


def _capitalised(word: str) -> str:
    """Leaves alone "eBay", a link, an address and a placeholder."""
    first, opening = word[0].upper(), word.partition(" ")[0]
    is_plain = _PLAIN_WORD.fullmatch(opening) and opening.partition("-")[0].islower()
    return first + word[1:] if is_plain and first.lower() == word[0] else word
