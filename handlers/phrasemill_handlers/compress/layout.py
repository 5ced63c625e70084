"""Where a sentence's words and marks are, and which marks make a pair."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field

from phrasemill_core.compression.words import STOPS, Word
from phrasemill_handlers.compress.request import Span

_QUOTES = "\"'`“”„‘’«»‹›"
_PIECE = re.compile(
    rf"(?P<bracket>-[lr][rs]b-|[()\[\]]|(?<!\S)[{{}}]+(?!\w))|(?P<quote>``|''|[{_QUOTES}])|"
    rf"(?P<pause>[,;:{STOPS}]+)|[¿¡]|(?P<symbol>[^\s,;:{STOPS}()\[\]{_QUOTES}¿¡]+)",
    re.IGNORECASE,
)
_SPELLED = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]"}
_SINGLE = ("'", "`", "‘", "’", "‹", "›")


@dataclass(slots=True)
class Mark:
    text: str
    place: int
    # The word that must be kept for it to be shown: its partner's, or its own.
    shown_with: int
    is_pause: bool = False


@dataclass(slots=True)
class Gap:
    """What lies between two words."""

    closing: list[Mark] = field(default_factory=list)
    # Dashes and emoji that stand alone.
    symbols: list[str] = field(default_factory=list)
    opening: list[Mark] = field(default_factory=list)
    # Set inside a `keep` phrase, which is copied exactly.
    verbatim: str | None = None

    @property
    def pause(self) -> str:
        return "".join([mark.text for mark in self.closing if mark.is_pause])


class Layout:
    def __init__(self, sentence: str, words: list[Word], keep: list[Span]) -> None:
        self.sentence = sentence
        self.starts = [word.start for word in words]
        self.ends = [word.end for word in words]
        # Gap k comes before word k. One that is a single space is left out.
        self.gaps: dict[int, Gap] = {}
        # The first and last word inside each pair of brackets.
        self.bracketed: list[Span] = []
        self.pinned: set[int] = set()
        self._open: list[tuple[str, Mark, int]] = []
        edges = zip([0, *self.ends], [*self.starts, len(sentence)], strict=True)
        for index, (start, end) in enumerate(edges):
            if end > start and sentence[start:end] != " ":
                self._read_gap(index, start, end)
        for family, mark, owner in self._open:
            # Never closed: an apostrophe, as in 'til, or else a stray mark.
            if not (
                family == "single" and mark.place + 1 == self.starts[min(owner, len(words) - 1)]
            ):
                self.gaps[owner].opening.remove(mark)
        for start, end in keep:
            self._pin(start, end)

    def text(self, index: int) -> str:
        return self.sentence[self.starts[index] : self.ends[index]]

    def _read_gap(self, index: int, start: int, end: int) -> None:
        gap = self.gaps[index] = Gap()
        for piece in _PIECE.finditer(self.sentence, start, end):
            text, place = piece.group(), piece.start()
            if piece.lastgroup == "pause":
                gap.closing.append(Mark(text, place, index - 1, is_pause=True))
            elif piece.lastgroup == "symbol":
                gap.symbols.append(text)
            elif piece.lastgroup == "bracket":
                text = _SPELLED.get(text.lower(), text)
                self._pair(index, Mark(text, place, index), "bracket", text[0] in "([{")
            elif piece.lastgroup == "quote":
                family = "single" if text in _SINGLE else "double"
                touches_previous = index > 0 and len(self.sentence[start : place + 1].split()) == 1
                touches_previous = touches_previous and not self.sentence[start].isspace()
                touches_next = not any(map(str.isspace, self.sentence[place:end]))
                is_open = any(family == other for other, _, _ in self._open)
                opens = index < len(self.starts) and not touches_previous
                opens = opens and (touches_next or not (is_open or text in ("'", "''", "”", "’")))
                self._pair(index, Mark(text, place, index), family, opens)

    def _pair(self, index: int, mark: Mark, family: str, opens: bool) -> None:
        gap = self.gaps[index]
        if opens:
            gap.opening.append(mark)
            self._open.append((family, mark, index))
            return
        depths = range(len(self._open) - 1, -1, -1)
        depth = next((depth for depth in depths if self._open[depth][0] == family), None)
        if depth is not None:
            _, opener, owner = self._open.pop(depth)
            if owner == index:
                gap.opening.remove(opener)
                return
            opener.shown_with, mark.shown_with = index - 1, owner
            gap.closing.append(mark)
            if family == "bracket":
                self.bracketed.append((owner, index - 1))
        elif index and not gap.closing and family != "bracket":
            # Never opened: the apostrophe of "players'", or the inches of 12".
            last = self.sentence[self.ends[index - 1] - 1]
            if last.isdigit() or (family == "single" and last in "sSnNxz"):
                mark.shown_with = index - 1
                gap.closing.append(mark)

    def _pin(self, start: int, end: int) -> None:
        """Stretches words over a `keep` phrase, so that keeping them copies it exactly."""
        first = min(bisect_right(self.ends, start), len(self.starts) - 1)
        last = max(bisect_left(self.starts, end) - 1, first)
        self.starts[first] = min(self.starts[first], start)
        self.ends[last] = max(self.ends[last], end)
        self.pinned.update(range(first, last + 1))
        covered = range(self.starts[first], self.ends[last])
        for index in self.gaps.keys() & range(first, last + 2):
            gap = self.gaps[index]
            marks = gap.closing + gap.opening
            self.pinned.update(mark.shown_with for mark in marks if mark.place in covered)
            gap.closing = [mark for mark in gap.closing if mark.place not in covered]
            gap.opening = [mark for mark in gap.opening if mark.place not in covered]
            outside = self.sentence[
                self.ends[index - 1] if index else 0 : [*self.starts, len(self.sentence)][index]
            ]
            gap.symbols = [symbol for symbol in gap.symbols if symbol in outside]
            if first < index <= last:
                gap.verbatim = outside
        self.pinned.discard(-1)
