"""English words by class, from WordNet: evidence of what a header or a value is."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any
from unicodedata import normalize

from phrasemill_core.english import singular

_SECTION = re.compile(r"^\[(\w+)\]$", re.M)
_WORD = re.compile(r"[^\W\d_]+(?:['’][A-Za-z]+)?")
_PART_OF_NAME = re.compile(r"\d|[®™]")


@cache
def _additions() -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath("additions.toml").read_text("utf-8"))


@cache
def _listed(key: str) -> tuple[str, ...]:
    return tuple(_additions()[key].split())


@cache
def _classes() -> dict[str, frozenset[str]]:
    _, *parts = _SECTION.split(files(__name__).joinpath("wordnet.txt").read_text("utf-8"))
    sections = zip(parts[::2], parts[1::2], strict=True)
    return {name: frozenset((*words.split(), *_listed(name))) for name, words in sections}


def _is_listed(word: str) -> bool:
    return any(word in words for words in _classes().values())


def _stems(word: str) -> Iterator[str]:
    """What the word may have been made from: "unstackable" from "stack"."""
    bare = [word[len(start) :] for start in _listed("prefixes") if word.startswith(start)]
    for form in (word, *(each for each in bare if len(each) > 3)):
        yield from (form, singular(form))
        for ending in (*_listed("adjective_endings"), "ing", "ly", "er"):
            if form.endswith(ending) and len(stem := form.removesuffix(ending)) > 2:
                yield from (stem, stem + "e", re.sub(r"(.)\1$", r"\1", stem))
                yield re.sub("is$", "iz", stem) + "e"


@lru_cache(maxsize=8192)
def is_common(word: str) -> bool:
    """Whether a word in lower case is one of the language, and no name."""
    plain = re.sub("['’]s$|[\u0300-\u036f]", "", normalize("NFD", word))
    return any(map(_is_listed, _stems(plain)))


def _is_coined(word: str) -> bool:
    """Whether it is made as common words are: "pearwood", "isobutane", "pre" in "pre-cut"."""
    halves = ((word[:end], word[end:]) for end in range(4, len(word) - 3))
    is_compound = any(is_common(first) and is_common(second) for first, second in halves)
    return is_compound or word in _listed("prefixes") or word.endswith(_listed("common_endings"))


def is_noun(word: str) -> bool:
    return any(singular(word) in _classes()[n] for n in ("thing", "noun"))


def is_adjective(word: str) -> bool:
    if word in _classes()["adjective"]:
        return True
    return word.endswith(_listed("adjective_endings")) and is_common(word) and not is_noun(word)


def is_quality(word: str) -> bool:
    """An adjective that cannot be a noun, as "washable" is and "red" is not."""
    return is_adjective(word) and not is_noun(word)


def is_plural(word: str) -> bool:
    return singular(word) != word and (is_noun(word) or word in _classes()["thing"])


def takes_article(word: str) -> bool:
    """A "thing" is made, and so is counted."""
    is_mass = (word.endswith("ing") and word not in _listed("thing")) or word in _listed("stuff")
    is_one = word in _classes()["thing"] and singular(word) == word
    return is_one and not (is_mass or word in spellings())


@cache
def spellings() -> dict[str, str]:
    """Short forms and names, by their lower case: "USB" for "usb"."""
    return {word.lower(): word for word in _listed("spellings")}


@lru_cache(maxsize=1024)
def parted(word: str) -> tuple[str, ...]:
    """`batteryrating` as the fewest words that make it up. Any other word stays whole."""
    ways: dict[int, tuple[str, ...]] = {0: ()}
    for end in range(2, len(word) + 1) if 6 < len(word) < 40 and not is_common(word) else ():
        found = [(*ways[start], word[start:end]) for start in ways if _is_piece(word[start:end])]
        if found:
            ways[end] = min(found, key=len)
    return ways.get(len(word), (word,))


def _is_piece(word: str) -> bool:
    is_short_word = word in _listed("other") and len(word) > 1
    return is_short_word or (len(word) > 3 and (_is_listed(word) or is_plural(word)))


@cache
def _kept() -> re.Pattern[str]:
    """What keeps its capitals though its words are common."""
    names = "|".join(map(re.escape, _additions()["names"]))
    starts = "|".join(map(str.capitalize, _listed("name_starts")))
    sentence_start, grade = r"(?<=[a-z][.!?] )\w", r"\b\w(?=\w+ (?:[IVX]+|[A-F])\b(?!-))"
    return re.compile(
        rf"\b(?:{names})\b|{sentence_start}|\b(?:{starts}) (?P<next>[A-Z]\w+)|{grade}"
    )


def in_prose(text: str) -> str:
    """As inside a sentence: "Italian Full-Grain Leather" is "Italian full-grain leather"."""
    if text.islower():
        return text
    kept = {
        place
        for name in _kept().finditer(text)
        if not (name["next"] and is_common(name["next"].lower()))
        for place in range(*name.span())
    }
    is_shouted = text.isupper()

    def lowered(match: re.Match[str]) -> str:
        word, (start, end) = match[0], match.span()
        has_capital = word[1:].islower() or (is_shouted and len(word) > 3)
        is_name = start in kept or _PART_OF_NAME.search(text, max(0, start - 1), end + 1)
        is_short_form = word.isupper() and word.lower() in spellings()
        if not has_capital or is_name or is_short_form:
            return word
        return word.lower() if is_common(word.lower()) or _is_coined(word.lower()) else word

    return _WORD.sub(lowered, text)
