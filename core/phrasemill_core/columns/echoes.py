"""Whether one value only repeats another, as "wood" does after "Wooden Cabinet"."""

import re
from functools import lru_cache
from itertools import accumulate, pairwise

from phrasemill_core.columns.units import find_unit
from phrasemill_core.english import singular

_TOKEN = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*")
_IDLE_MARKS = re.compile(r",(?=\d{3}\b)|[.,]0{1,2}$")
_ALIKE = {
    "aluminium": "aluminum",
    "golden": "gold",
    "grey": "gray",
    "wooden": "wood",
    "woolen": "wool",
    "woollen": "wool",
}


@lru_cache(maxsize=4096)
def _stem(token: str) -> str:
    if token[0].isdigit():
        return _IDLE_MARKS.sub("", token) + " "
    stem = _ALIKE.get(token) or (singular(token) if len(token) > 2 else token)
    # The singular of "hoodies" may be spelled either way.
    return re.sub("ie$", "y", stem)


@lru_cache(maxsize=1024)
def _stems(text: str) -> tuple[str, ...]:
    tokens = _TOKEN.findall(text.casefold())
    # After a number, "quart" and "qt" are one word.
    return tuple(
        (before[:1].isdigit() and find_unit(token)) or _stem(token)
        for before, token in pairwise(["", *tokens])
    )


def is_echo(value: str, other: str) -> bool:
    """Whole words of `other` must make it up, wherever they break: "Tshirts" is in "T-Shirt"."""
    own, stems = _stems(value), _stems(other)
    wanted, whole = "".join(own), "".join(stems)
    # An amount must stand beside its unit. Words may stand apart.
    if own and all(stem.isalpha() and stem in stems for stem in own):
        return True
    if not wanted or wanted not in whole:
        return False
    edges = set(accumulate(map(len, stems), initial=0))
    return any(edge + len(wanted) in edges and whole.startswith(wanted, edge) for edge in edges)
