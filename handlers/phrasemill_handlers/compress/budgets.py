"""The units that a budget comes in, and how a text is measured in each."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phrasemill_core.compression.tokens import Kind, Message
from phrasemill_core.errors import FailedPreconditionError

# 3GPP TS 23.038: the default alphabet, and the characters that take an escape and so two places.
_GSM = frozenset(
    "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?"
    "¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà"
)
_GSM_ESCAPED = frozenset("\f^{}\\[~]|€")
_ANY_GSM = _GSM | _GSM_ESCAPED
# What a lone message holds, and each part of a longer one.
_GSM_ROOM, _UCS2_ROOM = (160, 153), (70, 67)
# In a text that needs UCS-2, a character takes at least this many places of GSM-7.
UCS2_PLACES = _GSM_ROOM[1] / _UCS2_ROOM[1]


def is_gsm(text: str) -> bool:
    return _ANY_GSM.issuperset(text)


def sms_parts(text: str) -> int:
    if is_gsm(text):
        (alone, each), sizes = _GSM_ROOM, [1 + (char in _GSM_ESCAPED) for char in text]
    else:
        (alone, each), sizes = _UCS2_ROOM, [1 + (char > "\uffff") for char in text]
    if sum(sizes) <= alone:
        return 1
    # A character of two places is never split between parts.
    parts, used = 1, 0
    for size in sizes:
        parts, used = (parts + 1, size) if used + size > each else (parts, used + size)
    return parts


class Unit(NamedTuple):
    # A request has max_NAME, and a refusal has min_NAME.
    name: str
    plural: str
    measure: Callable[[str], int]
    # The search counts in what adds up from token to token.
    counted: Callable[[str], int]


def _words(text: str) -> int:
    return len(text.split())


def _bytes(text: str) -> int:
    return len(text.encode())


WORDS = Unit("words", "words", _words, _words)
SMS_PARTS = Unit("sms_parts", "SMS parts", sms_parts, len)
UNITS = (
    WORDS,
    Unit("chars", "characters", len, len),
    Unit("bytes", "bytes", _bytes, _bytes),
    SMS_PARTS,
)

Budget = dict[Unit, int]


def fits(text: str, budget: Budget) -> bool:
    return all(unit.measure(text) <= most for unit, most in budget.items())


def token_sizes(message: Message, spelled: list[str], unit: Unit) -> NDArray[np.int64]:
    """About what each token adds to a text. In doubt it is less, so that no fit is missed."""
    if unit is WORDS:
        spaced = [True, *(bool(token.space) for token in message.tokens[1:]), True]
        counts = [
            unit.counted(word) * (token.kind != Kind.MARK or (before and after))
            for token, word, before, after in zip(
                message.tokens, spelled, spaced, spaced[1:], strict=False
            )
        ]
        return np.array(counts, np.int64)
    pairs = zip(message.tokens, spelled, strict=True)
    sizes = np.array(
        [unit.counted(token.space + word) * bool(word) for token, word in pairs], np.int64
    )
    for tag in message.tags:
        inner = tag.gap if tag.partner > tag.gap else max(0, tag.gap - 1)
        # A line break, or a tag around nothing that is written, may go though this token stays.
        if tag.partner != tag.gap and spelled[inner]:
            sizes[inner] += unit.counted(tag.text)
    return sizes


def room(unit: Unit, most: int) -> int:
    """A budget, in what its unit counts."""
    return max(_GSM_ROOM[0], most * _GSM_ROOM[1]) if unit is SMS_PARTS else most


def slack(message: Message, unit: Unit) -> int:
    """How far a text may fall below its tokens' sizes, once the writer has mended it."""
    if unit is not WORDS:
        return math.ceil(3 * UCS2_PLACES) if unit is SMS_PARTS else 3
    words = [token.text for token in message.tokens if token.kind != Kind.MARK]
    # Words count exactly, unless a mark stands alone or joins two of them.
    is_plain = all(any(map(str.isalnum, word)) for word in message.text.split())
    return int(not is_plain or _words(" ".join(words)) != _words(message.text))


def budget_error(least: Budget, wanted: str) -> FailedPreconditionError:
    needs = " and ".join(f"{size} {unit.plural}" for unit, size in least.items())
    return FailedPreconditionError(
        f"the budget is too small: {wanted} needs at least {needs}",
        "BUDGET_TOO_SMALL",
        **{f"min_{unit.name}": size for unit, size in least.items()},
    )
