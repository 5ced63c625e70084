"""The units that a budget comes in, and how a text is measured in each."""

from collections.abc import Callable
from typing import NamedTuple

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
    # The search counts in what adds up from token to token: this many of them to the unit at most.
    counted: Callable[[str], int]
    count_a_unit: int = 1


def _words(text: str) -> int:
    return len(text.split())


def _bytes(text: str) -> int:
    return len(text.encode())


WORDS = Unit("words", "words", _words, _words)
SMS_PARTS = Unit("sms_parts", "SMS parts", sms_parts, len, _GSM_ROOM[0])
UNITS = (
    WORDS,
    Unit("chars", "characters", len, len),
    Unit("bytes", "bytes", _bytes, _bytes),
    SMS_PARTS,
)

Budget = dict[Unit, int]


def fits(text: str, budget: Budget) -> bool:
    return all(unit.measure(text) <= most for unit, most in budget.items())


def budget_error(least: Budget, wanted: str) -> FailedPreconditionError:
    needs = " and ".join(f"{size} {unit.plural}" for unit, size in least.items())
    return FailedPreconditionError(
        f"the budget is too small: {wanted} needs at least {needs}",
        "BUDGET_TOO_SMALL",
        **{f"min_{unit.name}": size for unit, size in least.items()},
    )
