"""Checks a Compress request, and works out its budget and the places of its `keep` phrases."""

import math
import re
from dataclasses import dataclass

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import check_limits
from phrasemill_handlers.compress.budgets import UNITS, WORDS, Budget

Span = tuple[int, int]

_AS_ON_A_KEYBOARD = str.maketrans("‘’“”\u00a0\u202f", "''\"\"  ")


@dataclass(frozen=True, slots=True)
class Order:
    message: str
    # Empty where the caller wants the shortest text that reaches `min_confidence`.
    budget: Budget
    keep: list[Span]
    min_confidence: float
    alternatives: int
    rewrite: bool
    headline: bool


def read_order(request: pb.CompressRequest, default_confidence: float) -> Order:
    check_limits(request)
    message = request.sentence
    if not message.strip():
        raise InvalidArgumentError("sentence is empty", "EMPTY", field="sentence")
    if request.mode not in pb.CompressRequest.Mode.values():
        raise InvalidArgumentError("mode must be delete or rewrite", "MALFORMED", field="mode")
    if request.style not in pb.CompressRequest.Style.values():
        raise InvalidArgumentError("style must be sentence or headline", "MALFORMED", field="style")
    if not 0 <= request.min_confidence <= 1:
        raise InvalidArgumentError(
            f"min_confidence must be from 0 to 1, not {request.min_confidence:g}",
            field="min_confidence",
        )
    budget, has_confidence = _read_budget(request), request.HasField("min_confidence")
    if not (budget or has_confidence):
        raise InvalidArgumentError(
            "give at least one of ratio, max_words, max_chars, max_bytes, max_sms_parts and "
            "min_confidence",
            "NO_BUDGET",
            field="ratio",
        )
    return Order(
        message,
        budget,
        [_find(phrase, message) for phrase in request.keep],
        request.min_confidence if has_confidence else default_confidence,
        request.num_alternatives,
        request.mode == pb.CompressRequest.MODE_REWRITE,
        request.style == pb.CompressRequest.STYLE_HEADLINE,
    )


def _read_budget(request: pb.CompressRequest) -> Budget:
    budget = {}
    given = {field.name: value for field, value in request.ListFields()}
    for unit in UNITS:
        if (field := f"max_{unit.name}") in given:
            if not given[field]:
                raise InvalidArgumentError(f"{field} must be at least 1", field=field)
            budget[unit] = given[field]
    if "ratio" in given:
        if not 0 < request.ratio <= 1:
            raise InvalidArgumentError(
                f"ratio must be above 0 and at most 1, not {request.ratio:g}", field="ratio"
            )
        by_ratio = math.ceil(request.ratio * WORDS.measure(request.sentence) - 1e-9)
        budget[WORDS] = min(by_ratio, budget.get(WORDS, by_ratio))
    return budget


def _find(phrase: str, message: str) -> Span:
    """Its first place as whole words, or else its first place inside a word."""
    phrase = phrase.strip()
    if not phrase:
        raise InvalidArgumentError("keep has an empty phrase", "EMPTY", field="keep")
    wanted = phrase
    if phrase not in message:
        wanted, message = (text.translate(_AS_ON_A_KEYBOARD) for text in (phrase, message))
    start = message.find(wanted)
    if start < 0:
        raise InvalidArgumentError(
            f"keep has {phrase[:100]!r}, which is not in the sentence as typed",
            "KEEP_NOT_FOUND",
            field="keep",
            phrase=phrase[:100],
        )
    whole = re.compile(rf"(?<!\w){re.escape(wanted)}(?!\w)").search(message, start)
    return whole.span() if whole else (start, start + len(wanted))
