"""Brings example texts to one spelling, so that equal wordings count together."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from html.parser import HTMLParser
from itertools import pairwise

from phrasemill_core.wording.tokens import SENTENCE_ENDS, Piece

_BLOCK_TAGS = frozenset(
    ["br", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "ol", "p", "table", "td", "tr", "ul"]
)
_CONTRACTIONS = [
    (re.compile(r"\b(is|are|was|does|do|has)\s?n['’]t\b", re.I), r"\1 not"),
    (re.compile(r"\b(they)\s?['’]re\b", re.I), r"\1 are"),
    (re.compile(r"\bcan(?:['’]t|not)\b", re.I), "can not"),
    (re.compile(r"\b(it)\s?['’]s(?= (?:got|been|received)\b)", re.I), r"\1 has"),
    (re.compile(r"\b(it|that|there)\s?['’]s\b", re.I), r"\1 is"),
]


class _TextOfHtml(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks = [""]

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCK_TAGS:
            self.blocks.append("")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem is None:  # Not a script or a style.
            self.blocks[-1] += data


def with_brackets(text: str) -> str:
    """Undoes a Treebank tokeniser's spelling of brackets."""
    return text.replace("-lrb-", "(").replace("-rrb-", ")")


def plain_text(text: str, values: Iterable[str], is_english: bool) -> str:
    """The text without HTML or contractions, each block closed by a full stop."""
    blocks = [text]
    if "<" in text or "&" in text:
        parser = _TextOfHtml()
        parser.feed(text)
        parser.close()
        blocks = parser.blocks
    blocks = [with_brackets(block).replace(" -- ", " – ") for block in blocks]
    sentences = [" ".join(block.split()) for block in blocks if block.strip()]
    text = " ".join(one if one[-1] in SENTENCE_ENDS else one + "." for one in sentences)
    for pattern, expansion in _CONTRACTIONS if is_english else ():
        if pattern.search(text) and not any(pattern.search(value) for value in values):
            text = pattern.sub(expansion, text)
    return text


class Spelling:
    """Each word's usual case inside a sentence: "Linux" keeps its capital and "Made" does not."""

    def __init__(self, texts: Iterable[list[Piece]], is_english: bool) -> None:
        forms: dict[str, Counter[str]] = defaultdict(Counter)
        for pieces in texts:
            for before, piece in pairwise(pieces):
                if piece.type < 0 and before.key not in SENTENCE_ENDS:
                    forms[piece.key][piece.text] += 1
        self._usual = {key: counts.most_common(1)[0][0] for key, counts in forms.items()}
        self._usual["!"] = "."
        if is_english:
            # The prose picks a or an anew for every value.
            self._usual |= {
                "an": "a",
                "a": "a",
                "it": "it",
                "the": "the",
                "this": "this",
                "they": "they",
            }

    def respell(self, **spellings: str) -> None:
        self._usual |= spellings

    def apply(self, pieces: list[Piece]) -> list[Piece]:
        return [
            piece if piece.type >= 0 else piece._replace(text=self._usual.get(piece.key, piece.key))
            for piece in pieces
        ]
