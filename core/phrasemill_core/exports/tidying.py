"""Puts a product's values in the order and the spelling that a sentence needs."""

import re
from functools import lru_cache

from phrasemill_core.exports.vocabulary import joined, meanings, names

_AMOUNT = re.compile(r"(\D*)(\d{1,9}(?:\.\d{1,9})?)(\D*)")
_SPACE_BEFORE_MARK = re.compile(r"(?<=\S) (?=[:;,] )")
_TIGHT_COLON = re.compile(r"(?<=[a-z]{3}):(?=[A-Z][a-z])")
_INCHES = re.compile(r"(?<=\d) inch(?:es)?$", re.I)


@lru_cache(maxsize=1024)
def small_to_large(values: tuple[str, ...]) -> tuple[str, ...]:
    """The shop's own order stays unless all are named sizes, or numbers with the same words."""
    sizes = [meanings("sizes").get(joined(value)) for value in values]
    amounts = [match for value in values if (match := _AMOUNT.fullmatch(value))]
    if all(sizes):
        ranks = [float(list(names()["sizes"]).index(size)) for size in sizes]
    elif len(amounts) == len(values) and len({(each[1], each[3]) for each in amounts}) == 1:
        # A3 is larger than A4.
        if len(amounts[0][1]) == 1:
            return values
        ranks = [float(each[2]) for each in amounts]
    else:
        return values
    return tuple(value for _, value in sorted(zip(ranks, values, strict=True)))


def punctuated(title: str) -> str:
    """As English spaces its marks."""
    return _TIGHT_COLON.sub(": ", _SPACE_BEFORE_MARK.sub("", title))


def before_noun(value: str) -> str:
    """As in "a 13-inch screen"."""
    return _INCHES.sub("-inch", value)
