"""What can never be cut, whatever the judge says. None of it needs any understanding."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from phrasemill_core.compression.tokens import Kind, Token
from phrasemill_core.compression.word_classes import NEGATORS, SIGNS, UNITS
from phrasemill_core.compression.words import ABBREVIATION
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


def quoted_tokens(tokens: Sequence[Token]) -> set[int]:
    depths = [0] * (len(tokens) + 1)
    for opener, closer in _paired_marks(tokens):
        if tokens[opener].text not in "([":
            depths[opener] += 1
            depths[closer] -= 1
    return {index for index, depth in enumerate(accumulate(depths)) if depth}


def barred_jumps(tokens: Sequence[Token], pinned: Iterable[int]) -> NDArray[np.bool_]:
    """[G, G]: true where jump (a, z) would go backwards or break a constraint."""
    barred = np.tri(len(tokens) + 1, k=-1, dtype=bool)
    pairs = list(_paired_marks(tokens))
    # Each block of rows once, so that the work stays within the size of the matrix.
    for previous, token in pairwise([-1, *sorted(pinned)]):
        barred[previous + 1 : token + 1, token + 1 :] = True
    if pairs:
        # A jump starts and lands inside the same pairs: for each family, the same innermost one.
        inside = np.zeros((len(_FAMILIES), len(barred)), np.int64)
        for opener, closer in sorted(pairs):
            inside[_SIDES[tokens[opener].text][0], opener + 1 : closer + 1] = opener + 1
            barred[opener + 1, closer] = True
        for innermost in inside[inside.any(1)]:
            barred |= innermost[:, None] != innermost
    paired = {mark for pair in pairs for mark in pair}
    for gap, (before, after) in enumerate(pairwise(tokens), 1):
        word = before.text.lower()
        is_apostrophe = after.text in ("'", "’") and not after.space and gap not in paired
        if is_apostrophe or _are_one(before, after):
            barred[gap] = barred[:, gap] = True
        elif after.kind != Kind.MARK and (word in NEGATORS or word.endswith(("n't", "n’t"))):
            barred[:, gap] = True
        elif after.text == "." and _ends_no_sentence(tokens, gap):
            barred[gap] = barred[:, gap] = True
    np.fill_diagonal(barred, False)
    barred[0, -1] = True
    return barred


def _ends_no_sentence(tokens: Sequence[Token], stop: int) -> bool:
    """The stop of "Feb. 2" or "U.S. and", which is part of its word."""
    goes_on = (
        stop + 1 < len(tokens) and tokens[stop + 1].text[0] in ",;(0123456789" + ascii_lowercase
    )
    return goes_on and bool(ABBREVIATION.fullmatch(tokens[stop - 1].text.lower()))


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
