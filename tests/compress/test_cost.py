"""No legal call is costly. Work is counted and not timed, with a stand-in for the judge's graph."""

import gc
import random
import time
import weakref
from collections import Counter

import numpy as np
import pytest

from phrasemill_core.bundled import bundled_compressor
from phrasemill_core.compression.tokens import split_message
from phrasemill_core.deadline import DeadlinePassedError, working_until
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import (
    MAX_ALTERNATIVES,
    MAX_SENTENCE_CHARS,
    MAX_SENTENCE_TOKENS,
    MAX_SENTENCE_WORDS,
)
from phrasemill_handlers.compress import search
from phrasemill_handlers.compress.judging import Judge
from phrasemill_handlers.compress.writing import Writer
from phrasemill_handlers.handler import HandlerOptions, load_handler

# About a second of CPU in all.
MOST_WORK = {
    "pieces": 2_300,
    "gaps": 4_200,
    "options": 40_000_000,
    "written": 70_000,
    "steps": 2_100,
}
WORDS = [
    "the",
    "in order to",
    "dog",
    "it",
    "Monday",
    "<b>go</b>",
    "(a",
    "b)",
    "Qxzjkvwqxzjkvw",
    "🎉",
]


@pytest.fixture(scope="module")
def handler():
    return load_handler(bundled_compressor(), HandlerOptions())


@pytest.fixture
def work(handler, monkeypatch):
    """Counts what the handler does. Its judge finds every jump likely, which is the worst case."""
    counts, rng = Counter(), np.random.default_rng(0)

    def judge(pieces, forms, firsts):
        counts["pieces"] += pieces.size
        gaps = firsts.size - 1
        jumps = np.triu(-rng.random((1, gaps, gaps), np.float32), 1)
        return jumps, np.full((1, gaps - 1, 4), 0.25, np.float32)

    def counted(owner, name, cost):
        original = getattr(owner, name)
        monkeypatch.setattr(
            owner, name, lambda *given: counts.update(cost(*given)) or original(*given)
        )

    monkeypatch.setattr(handler._judge, "_graph", judge)
    counted(
        search,
        "_search",
        lambda _, values, cuts, count: {"gaps": len(values), "options": len(cuts) * count},
    )
    counted(Writer, "write", lambda _, kept, spelled: {"written": len(spelled)})
    counted(handler._seq3, "_step", lambda *_: {"steps": 1})
    return counts


def longest_message(rng):
    """A few kinds of word and mark, up to whichever limit comes first."""
    words = ["the", *rng.sample(WORDS, 3)]
    joints = rng.choice([[" "], [", "], [";", "; "], [";", ";", "; ", ". "]])
    parts = [rng.choice(words) + rng.choice(joints) for _ in range(MAX_SENTENCE_TOKENS)]
    text = " ".join("".join(parts)[:MAX_SENTENCE_CHARS].split()[:MAX_SENTENCE_WORDS])
    return text[: split_message(text).tokens[:MAX_SENTENCE_TOKENS][-1].end]


@pytest.mark.parametrize("seed", range(8))
def test_the_longest_messages_with_every_option_take_bounded_work(handler, work, seed):
    rng = random.Random(seed)
    text, share = longest_message(rng), rng.choice([0.01, 0.5, 0.9])
    request = pb.CompressRequest(
        sentence=text,
        ratio=share,
        max_chars=int(share * len(text)),
        max_bytes=int(share * len(text)),
        max_sms_parts=1 + int(share * len(text) / 160),
        min_confidence=rng.choice([0, 0, 0.9]),
        num_alternatives=MAX_ALTERNATIVES,
        mode=pb.CompressRequest.MODE_REWRITE,
        style=rng.choice([pb.CompressRequest.STYLE_SENTENCE, pb.CompressRequest.STYLE_HEADLINE]),
    )
    (reply,) = handler.handle([request])
    assert getattr(reply, "reason", "") in ("", "BUDGET_TOO_SMALL")
    assert work["pieces"] and work["options"]
    assert {name: count for name, count in work.items() if count > MOST_WORK[name]} == {}


def test_work_stops_inside_a_message_at_the_deadline(handler, work, monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: work["pieces"])
    request = pb.CompressRequest(sentence="The dog barked again. " * 100, ratio=0.5)
    with working_until(1), pytest.raises(DeadlinePassedError):
        handler.handle([request])
    assert 0 < work["pieces"] < 110 and not work["options"]


def test_a_refusal_holds_none_of_its_message_s_matrices(handler, monkeypatch):
    read, matrices = Judge.read, []

    def watched(judge, tokens):
        verdict = read(judge, tokens)
        matrices.append(weakref.ref(verdict.jumps))
        return verdict

    monkeypatch.setattr(Judge, "read", watched)
    (refusal,) = handler.handle([pb.CompressRequest(sentence="The dog barked.", max_chars=1)])
    gc.collect()
    assert refusal.reason == "BUDGET_TOO_SMALL"
    assert [matrix() for matrix in matrices] == [None]
