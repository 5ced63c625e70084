"""Splits a message into the tokens that a compression keeps or drops, and the markup around them.

A word, a punctuation mark, a placeholder and a link are one token each, so nothing can cut them.
Paired HTML and Markdown tags are no tokens: they stay for as long as anything inside them does.
"""

import re
from enum import IntEnum
from typing import NamedTuple


class Kind(IntEnum):
    WORD = 0
    MARK = 1
    PLACEHOLDER = 2
    LINK = 3


class Token(NamedTuple):
    text: str
    start: int
    end: int
    kind: Kind
    # What a reader sees before it: nothing, a space or a line feed.
    space: str


class Tag(NamedTuple):
    text: str
    # The gap that it stands in, and its partner's. Gap g comes before token g.
    gap: int
    partner: int


class Message(NamedTuple):
    text: str
    tokens: list[Token]
    tags: list[Tag]


def _nested_braces(depth: int) -> str:
    inner = f"|{_nested_braces(depth - 1)}" if depth else ""
    return rf"\{{(?:[^{{}}]{inner}){{0,2000}}+\}}"


_PLACEHOLDER = "|".join(
    (
        rf"[$%#]?{_nested_braces(4)}",
        r"%%?\w{1,60}%%?(?!\w)",
        r"%(?:\(\w{1,60}\)|\d{1,2}\$)?[-+#0]?\d{0,3}(?:\.\d)?l{0,2}[sSdDifu@](?![a-z])",
        r"\*\|\w{1,60}\|\*",
        r"\[\[[^\[\]\n]{1,100}\]\]",
        r"!\[[^\[\]\n]{0,300}\]\([^\s()]{1,2000}\)",
        # Code, but not `the quotes' of tokenised text.
        r"(?<!`)`[^`\s](?:[^`\n']{0,200}[^`\s])?`",
    )
)
_TAG = "|".join(
    (
        r"</?(?:[A-Za-z][^<>\n]{0,1000}|\d{1,2})>",
        r"\[(?=[^\[\]\n]{1,500}\]\()",
        r"\]\([^\s()]{1,2000}(?: \"[^\"\n]{0,200}\")?\)",
        r"\*{1,3}|~~|(?<!\w)_{1,2}(?=[^\W_])|(?<=[^\s_])_{1,2}(?!\w)",
    )
)
_LINK = r"(?:[a-zA-Z]{2,10}://|www\.)(?:[^\s<>()\"”]|\([^\s<>()]{0,200}\))*(?<![.,;:!?'’*\]])"
_MARKS = r"\"'`“”„‘’«»‹›()\[\]<>,;:.!?…¿¡*~—|"
# A no-break space binds, as whoever typed it meant.
_BINDING_SPACE = r"(?<=\S)[\u00a0\u202f\u2007](?=[\w%€°])"
_LETTER = rf"(?:&#?\w{{1,8}};|(?!--|_{{1,2}}(?!\w))[^\s{_MARKS}{{}}]|{_BINDING_SPACE})"
# Marks inside a word are part of it: "O'Neil's", "1,299.50", "6:40", "item(s)", "Hi{name}".
_INNER_MARK = rf"[.'’*:](?={_LETTER})|(?<=[\d#]),(?=[\d#])|\(\w{{1,3}}\)"
_REST = rf"(?:{_INNER_MARK}|{_PLACEHOLDER}|{_LETTER})*+"
_WORD = rf"(?:[<>~]?\.?(?=\d)|(?<!\S)'(?=(?:s|re|ve|ll|d|m)\b)|){_LETTER}{_REST}"
_TOKEN = re.compile(
    rf"(?P<plain>[A-Za-z]++(?![^ ]))|(?P<link>{_LINK})|(?P<placeholder>(?:{_PLACEHOLDER}){_REST})|"
    rf"(?P<tag>{_TAG})|(?P<dash>--+|[-–•·](?!\S))|(?P<word>{_WORD})|\.{{2,}}|[!?]+|``|''|\S"
)
_KINDS: dict[str | None, Kind] = {
    "plain": Kind.WORD,
    "word": Kind.WORD,
    "link": Kind.LINK,
    "placeholder": Kind.PLACEHOLDER,
}
_ELEMENT = re.compile(r"</?([\w:.-]*)")
_LINE_BREAK_TAG = re.compile(r"<br ?/?>", re.IGNORECASE)
_BREAK = re.compile(r"[\n\r\u2028]|</?(?:br|p|div|li|[uo]l|h\d|t[rdh])\b", re.IGNORECASE)


def split_message(text: str) -> Message:
    matches = list(_TOKEN.finditer(text))
    partners = _pair_tags(matches)
    tokens: list[Token] = []
    gaps: dict[int, int] = {}
    space, previous_end = "", 0
    for index, match in enumerate(matches):
        (start, end), found = match.span(), match[0]
        between = text[previous_end:start]
        previous_end = end
        if between:
            space = "\n" if between != " " and _BREAK.search(between) else space or " "
        if index in partners:
            gaps[index] = len(tokens)
            space = "\n" if _BREAK.match(found) else space
            continue
        kind = _KINDS.get(match.lastgroup, Kind.MARK)
        if match.lastgroup == "tag" and found[0] in "<]":
            # With no partner, as <name> or <img>, it stands for something.
            kind = Kind.PLACEHOLDER
        tokens.append(Token(found, start, end, kind, space))
        space = ""
    tags = [Tag(matches[index][0], gap, gaps[partners[index]]) for index, gap in gaps.items()]
    return Message(text, tokens, tags)


def _pair_tags(matches: list[re.Match[str]]) -> dict[int, int]:
    """Each paired tag's partner, by their places among the matches. <br> is its own."""
    partners: dict[int, int] = {}
    waiting: dict[str, list[int]] = {}
    for index, match in enumerate(matches):
        if match.lastgroup != "tag":
            continue
        tag = match[0]
        if _LINE_BREAK_TAG.fullmatch(tag):
            partners[index] = index
            continue
        if element := _ELEMENT.match(tag):
            name, closes = element[1].lower(), tag[1] == "/"
            opens = not (closes or tag.endswith("/>"))
        elif tag[0] in "[]":
            name, opens, closes = "[", tag == "[", tag != "["
        else:
            start, end = match.span()
            name, opens = tag, bool(match.string[end : end + 1].strip())
            closes = bool(match.string[max(0, start - 1) : start].strip())
        if closes and waiting.get(name):
            opener = waiting[name].pop()
            partners |= {index: opener, opener: index}
        elif opens:
            waiting.setdefault(name, []).append(index)
    return partners
