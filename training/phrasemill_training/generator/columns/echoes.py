"""Whether a word echoes a column's name, as "weighs" does `weight`."""

import re
from functools import lru_cache

from phrasemill_core.wording.lexicon import type_words

_ENDING = re.compile(r"(?<=\w{3})(?:ings?|ed|es|(?<!s)s|e)$")
_DOUBLED = re.compile(r"(?<=([b-dgmnpt]))\1$")
_NEGATING = re.compile(r"^(?:non|un)(?=\w{4})")
# A name with a word this long may be several words run together.
_RUN_TOGETHER = 9


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    return _DOUBLED.sub("", _ENDING.sub("", word.strip("-")))


@lru_cache(maxsize=65_536)
def echoes(word: str, name: str) -> bool:
    parts = [_NEGATING.sub("", part) for part in word.split("-") if part]
    return any(_is_like(part, own) for part in parts for own in type_words(name))


def _is_like(word: str, own: str) -> bool:
    short, long = sorted((stem(word), stem(own)), key=len)
    if short == long or (len(short) > 3 and long.startswith(short)):
        return True
    return len(own) >= _RUN_TOGETHER and any(
        len(each) > 3 and each in own for each in (word, stem(word))
    )
