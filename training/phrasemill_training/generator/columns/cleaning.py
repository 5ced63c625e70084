"""Brings example texts to one spelling, so that equal wordings count together."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from html.parser import HTMLParser
from itertools import pairwise

from phrasemill_core.english import plural, singular
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.tokens import SENTENCE_ENDS, Piece

_BLOCK_TAGS = frozenset(
    ["br", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "ol", "p", "table", "td", "tr", "ul"]
)
# A line that goes on in lower case was only wrapped.
_LINE_BREAK = re.compile(r"\n(?![ \t]*[a-z])")
_CONTRACTIONS = [
    (re.compile(r"\b(is|are|was|does|do|has)\s?n['’]t\b", re.I), r"\1 not"),
    (re.compile(r"\b(they|you)\s?['’]re\b", re.I), r"\1 are"),
    (re.compile(r"\b(it|you)\s?['’]ll\b", re.I), r"\1 will"),
    (re.compile(r"\b(i|we)\s?['’]ve\b", re.I), r"\1 have"),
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
    lines = (line for block in blocks for line in _LINE_BREAK.split(block))
    sentences = [" ".join(words) for line in lines if (words := line.lstrip("•·* \n").split())]
    text = " ".join(one if one[-1] in SENTENCE_ENDS else one + "." for one in sentences)
    for pattern, expansion in _CONTRACTIONS if is_english else ():
        if pattern.search(text) and not any(pattern.search(value) for value in values):
            text = pattern.sub(expansion, text)
    return text


def usual_spellings(texts: Iterable[list[Piece]], is_english: bool) -> dict[str, str]:
    """Each word's usual case inside a sentence: "Linux" keeps its capital and "Made" does not."""
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for pieces in texts:
        for before, piece in pairwise(pieces):
            if piece.type < 0 and before.key not in SENTENCE_ENDS:
                forms[piece.key][piece.text] += 1
    usual = {key: counts.most_common(1)[0][0] for key, counts in forms.items()} | {"!": "."}
    # The prose picks a or an anew for every value.
    plain = {word: word for word in ("a", "it", "the", "this", "they")} | {"an": "a"}
    return usual | plain if is_english else usual


def respelled(pieces: list[Piece], spellings: Mapping[str, str]) -> list[Piece]:
    return [
        piece if piece.type >= 0 else piece._replace(text=spellings.get(piece.key, piece.key))
        for piece in pieces
    ]


def _after_count(pieces: list[Piece], index: int) -> range:
    """The places of the words that a count at this index may govern."""
    is_label = index > 0 and pieces[index - 1].key in ("a", "an", "the")
    is_count = pieces[index].type >= 0 and pieces[index].text.isdigit() and not is_label
    return range(index + 1, min(len(pieces), index + 3) * is_count)


def counted_nouns(texts: Iterable[list[Piece]], lexicon: Lexicon) -> frozenset[tuple[int, str]]:
    return frozenset(
        (piece.type, pieces[at].key)
        for pieces in (texts if lexicon.grammar.is_english else ())
        for index, piece in enumerate(pieces)
        for at in _after_count(pieces, index)
        if piece.text != "1" and singular(pieces[at].key) != pieces[at].key
    )


def in_plural(pieces: list[Piece], counted: Collection[tuple[int, str]]) -> list[Piece]:
    """Writes "1 room" as "1 rooms", so that one wording serves every count."""
    result = pieces.copy()
    for index, piece in enumerate(pieces):
        for at in _after_count(pieces, index) if piece.text == "1" else ():
            if (piece.type, plural(pieces[at].key)) in counted:
                result[at] = pieces[at]._replace(text=plural(pieces[at].text))
                if [one.key for one in pieces[max(0, index - 2) : index]] == ["there", "is"]:
                    result[index - 1] = pieces[index - 1]._replace(text="are")
                break
    return result
