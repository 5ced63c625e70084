"""Checks a Compress request, and works out its budget and the places of its `keep` phrases."""

import math
import re
from dataclasses import dataclass

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import check_limits

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Order:
    sentence: str
    word_count: int
    # The whole sentence's size, where the caller set no tighter limit.
    max_words: int
    max_chars: int
    keep: list[Span]
    rewrite: bool

    @property
    def fits(self) -> bool:
        return self.word_count <= self.max_words and len(self.sentence) <= self.max_chars


def read_order(request: pb.CompressRequest) -> Order:
    check_limits(request)
    sentence = request.sentence
    word_count = len(sentence.split())
    if not word_count:
        raise InvalidArgumentError("sentence is empty", "EMPTY", field="sentence")
    if request.mode not in pb.CompressRequest.Mode.values():
        raise InvalidArgumentError("mode must be delete or rewrite", field="mode")
    given = [name for name in ("ratio", "max_words", "max_chars") if request.HasField(name)]
    if not given:
        raise InvalidArgumentError(
            "give at least one of ratio, max_words and max_chars", "NO_BUDGET", field="ratio"
        )
    if "ratio" in given and not 0 < request.ratio <= 1:
        raise InvalidArgumentError(
            f"ratio must be above 0 and at most 1, not {request.ratio:g}", field="ratio"
        )
    for name in given:
        if not getattr(request, name):
            raise InvalidArgumentError(f"{name} must be at least 1", field=name)
    by_ratio = math.ceil((request.ratio or 1) * word_count - 1e-9)
    return Order(
        sentence,
        word_count,
        min(by_ratio, request.max_words or word_count),
        min(len(sentence), request.max_chars or len(sentence)),
        [_find(phrase, sentence) for phrase in request.keep],
        request.mode == pb.CompressRequest.MODE_REWRITE,
    )


def _find(phrase: str, sentence: str) -> Span:
    """Its first place as whole words, or else its first place inside a word."""
    phrase = phrase.strip()
    if not phrase:
        raise InvalidArgumentError("keep has an empty phrase", "EMPTY", field="keep")
    start = sentence.find(phrase)
    if start < 0:
        raise InvalidArgumentError(
            f"keep has {phrase[:100]!r}, which is not in the sentence as typed",
            "KEEP_NOT_FOUND",
            field="keep",
        )
    whole = re.compile(rf"(?<!\w){re.escape(phrase)}(?!\w)").search(sentence, start)
    return whole.span() if whole else (start, start + len(phrase))
