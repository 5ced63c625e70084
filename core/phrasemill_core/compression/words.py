"""Splits a sentence into the units that the compressor keeps or drops.

A unit is a white-space word without the punctuation around it, so nothing can cut a word, a link
or a placeholder. Tokenised text ("wo n't", "$ 5 ,") gives the same units as natural text.
"""

import re
from dataclasses import dataclass

NUMBER = "##"
OPENING_QUOTES = "\"'`“‘„«‹"
CLOSING_QUOTES = "\"'`”’»›"
STOPS = ".!?…"
DASHES = "-–—―_|•·"

_OPENING = OPENING_QUOTES + "([¿¡"
_CLOSING = CLOSING_QUOTES + ")],;:" + STOPS
_TOKEN = re.compile(r"\S+")
_HAS_CONTENT = re.compile(r"[^\W_]|#")
# Gigaword writes every digit as #; a hashtag is no number.
_DIGIT = re.compile(r"\d|#(?![a-z])")
_CLITIC = re.compile(r"(?:n't|'(?:s|re|ve|ll|d|m))$")
ABBREVIATION = re.compile(
    r"(?:[a-z]\.)+[a-z]|[a-z]|mrs?|ms|dr|prof|st|mt|ft|jr|sr|sen|rep|gov|gen|lt|col|sgt|capt|rev|"
    r"inc|corp|co|ltd|bros|dept|ave|blvd|rd|vs|etc|approx|est|jan|feb|aug|sept?|oct|nov|dec|rs|"
    r"calif|fla|ph\.d|excl|incl"
)
_SIGNS = frozenset("$£€¥₹#+−±~≈<>≤≥") | {"<=", ">="}
_UNIT_SIGNS = frozenset("%‰°€£$+®™")
_JOINERS = frozenset("&/+=×")
_TREEBANK_BRACKETS = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]"}
_PARTNERS = {")": "(", "]": "["}


@dataclass(slots=True)
class Word:
    # Code points of the word itself, without `lead` and `trail`.
    start: int
    end: int
    # Lower-cased, without its clitic; NUMBER if it has a digit.
    key: str
    clitic: str = ""
    # Opening marks before it, and every other mark up to the next word, without spaces.
    lead: str = ""
    trail: str = ""


def split_words(sentence: str) -> list[Word]:
    words: list[Word] = []
    lead = ""
    sign_start = -1
    joining = in_quote = False
    for match in _TOKEN.finditer(sentence):
        token = match.group()
        start, end = match.span()
        if token.isalpha():
            word = Word(start, end, token.lower())
        else:
            plain = token.lower().replace("’", "'")
            plain = _TREEBANK_BRACKETS.get(plain, plain)
            last = words[-1] if words and not (words[-1].trail or lead) else None
            if last and _CLITIC.fullmatch(plain):
                last.end, last.clitic = end, plain
                continue
            if _is_sign(plain, sentence[end : end + 2]):
                sign_start = start if sign_start < 0 else sign_start
                continue
            bare = plain.rstrip(_CLOSING)
            if last and (plain in _JOINERS or (bare in _UNIT_SIGNS and last.key == NUMBER)):
                last.end, last.trail, joining = start + len(bare), plain[len(bare) :], plain == bare
                joining = joining and plain in _JOINERS
                continue
            if not _HAS_CONTENT.search(plain):
                in_quote ^= plain == '"'
                opens = in_quote if plain == '"' else plain[-1] in "`“‘„«([{" or plain == "{{"
                if opens or not words:
                    lead += plain
                else:
                    words[-1].trail += plain
                continue
            word = _marked_word(token, start)
        if sign_start >= 0:
            word.start, sign_start = sign_start, -1
        if joining:
            words[-1].end, words[-1].trail, joining = word.end, word.trail, False
            continue
        if lead:
            word.lead, lead = lead + word.lead, ""
        words.append(word)
    return words


def _is_sign(token: str, following: str) -> bool:
    return token in _SIGNS and len(following) == 2 and following[1] in "0123456789#"


def _marked_word(token: str, start: int) -> Word:
    first = len(token) - len(token.lstrip(_OPENING))
    last = len(token.rstrip(_CLOSING))
    # A bracket whose partner is inside the word belongs to it: "item(s)", "(re)start".
    closer = token[last : last + 1]
    if closer in _PARTNERS and token.count(_PARTNERS[closer], first) > token.count(closer, 0, last):
        last += 1
    if first and _PARTNERS.get(_first_closer(token[first:last])) == token[first - 1]:
        first -= 1
    plain = token[first:last].lower().replace("’", "'")
    if token[last : last + 1] == "." and ABBREVIATION.fullmatch(plain):
        last += 1
    clitic = _CLITIC.search(plain, max(1, len(plain) - 3))
    key = plain[: clitic.start()] if clitic else plain
    return Word(
        start + first,
        start + last,
        NUMBER if _DIGIT.search(key) else key,
        clitic.group() if clitic else "",
        token[:first],
        token[last:],
    )


def _first_closer(body: str) -> str:
    bracket = re.search(r"[()\[\]]", body)
    return bracket.group() if bracket else ""
