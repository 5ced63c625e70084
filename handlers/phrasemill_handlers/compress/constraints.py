"""What can never be cut, whatever the judge says. None of it needs any understanding."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from phrasemill_core.compression.lexicon import NEGATORS, SIGNS, UNITS
from phrasemill_core.compression.tokens import Kind, Token
from phrasemill_handlers.compress.request import Span

_CLITICS = frozenset(("'s", "'re", "'ve", "'ll", "'d", "'m", "n't"))
# The marks that open, those that close, and one whose place must tell which it does.
_FAMILIES = (
    ("(", ")", ""),
    ("[", "]", ""),
    ("«", "»", ""),
    ("“ „ ``", "” ''", '"'),
    ("‘ `", "’", "'"),
)
_SIDES = {
    mark: (family, opens)
    for family, sides in enumerate(_FAMILIES)
    for marks, opens in zip(sides, (True, False, None), strict=True)
    for mark in marks.split()
}


def pinned_tokens(tokens: Sequence[Token], keep: Iterable[Span]) -> set[int]:
    """Those that a `keep` phrase touches. A phrase that is all markup pins its neighbours."""
    starts, ends = [token.start for token in tokens], [token.end for token in tokens]
    pinned: set[int] = set()
    for start, end in keep:
        first, after = bisect_right(ends, start), bisect_left(starts, end)
        pinned.update(range(first, after) or range(max(0, first - 1), min(len(tokens), first + 1)))
    return pinned


def barred_jumps(tokens: Sequence[Token], pinned: Iterable[int]) -> NDArray[np.bool_]:
    """[G, G]: true where jump (a, z) would go backwards or break a constraint."""
    barred = np.tri(len(tokens) + 1, k=-1, dtype=bool)
    for token in pinned:
        barred[: token + 1, token + 1 :] = True
    pairs = list(_paired_marks(tokens))
    for opener, closer in pairs:
        barred[: opener + 1, opener + 1 : closer + 1] = True
        barred[opener + 1 : closer + 1, closer + 1 :] = True
        barred[opener + 1, closer] = True
    paired = {mark for pair in pairs for mark in pair}
    for gap, (before, after) in enumerate(pairwise(tokens), 1):
        word = before.text.lower()
        is_apostrophe = after.text in ("'", "’") and not after.space and gap not in paired
        if is_apostrophe or _are_one(before, after):
            barred[gap] = barred[:, gap] = True
        elif after.kind != Kind.MARK and (word in NEGATORS or word.endswith(("n't", "n’t"))):
            barred[:, gap] = True
    np.fill_diagonal(barred, False)
    barred[0, -1] = True
    return barred


def _are_one(before: Token, after: Token) -> bool:
    """A number and its sign or unit, or the parts of a word that markup or a tokeniser split."""
    if not after.space and Kind.MARK not in (before.kind, after.kind):
        return True
    if after.space == "\n":
        return False
    return (
        after.text in _CLITICS
        or (before.text[-1].isdigit() and after.text.lower() in UNITS)
        or (after.text[0].isdigit() and before.text.lower() in SIGNS)
        # The groups of "1 250 000".
        or (before.text.isdigit() and after.text[:3].isdigit() and not after.text[3:4].isdigit())
    )


def _paired_marks(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    waiting: dict[int, list[int]] = {}
    for index, token in enumerate(tokens):
        if token.text not in _SIDES:
            continue
        family, opens = _SIDES[token.text]
        openers = waiting.setdefault(family, [])
        if opens is None:
            touches_left = index > 0 and not token.space
            touches_right = index + 1 < len(tokens) and not tokens[index + 1].space
            opens = touches_right if touches_left != touches_right else not openers
        if opens:
            openers.append(index)
        elif openers:
            yield openers.pop(), index
