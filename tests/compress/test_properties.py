"""The promises of Compress, on generated messages. A property fails if most calls are refused."""

import math
import random
import re

import pytest

from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_handlers.compress.budgets import sms_parts

COUNT = 50
PIECES = """
    the a an A of in and or not may if said council ferry Anna Berg opened old hour 12 5% $ up to
    km former , . ; : - — ( ) " “ ” ' (aside) "quoted" won't Dr. U.S. & 🎉 {name} {first name}
    https://example.com/a?b=1 Żabka İstanbul ß 's it's, end. why? ... <b> </b> <br> ** [x](y)
""".split()  # noqa: SIM905
OPENINGS = ["", "Please note that ", "Hi {first_name}, ", "Sadly, ", "Update\n"]
SUBJECTS = ["the council", "our new driver", "Anna Berg", "<b>a local bank</b>", "%(user)s"]
VERBS = ["open", "sell", "repair", "visit"]
OBJECTS = ["the old bridge", "an empty café", "“the three big vans”", "**your main office**"]
TAILS = [" on Monday", " after a long debate", " (once again)", " for €5 🎉", " with {{ n }} staff"]
NEGATIONS = ["will not", "won't", "did not", "cannot", "will never", "may not"]
PLACEHOLDERS = r"\{first_name\}|%\(user\)s|\{\{ n \}\}"


def message(rng, auxiliary="will"):
    opening, subject, verb, thing = map(rng.choice, (OPENINGS, SUBJECTS, VERBS, OBJECTS))
    text = f"{opening}{subject} {auxiliary} {verb} {thing}{''.join(rng.sample(TAILS, 2))}."
    return text[0].upper() + text[1:] + rng.choice(["", " Thank you for your patience."])


def jumble(rng):
    return " ".join(rng.choices(PIECES, k=rng.randint(1, 24)))


def noise(rng):
    ranges = [(0, 127), (128, 0x2FFF), (0x1F300, 0x1F5FF), (32, 32)]
    return "x" + "".join(chr(rng.randint(*rng.choice(ranges))) for _ in range(rng.randint(0, 40)))


def answered(model, draw, seed=0):
    """The messages and options that `draw` gives, each with its reply, less a few refusals."""
    rng = random.Random(seed)
    calls = [draw(rng) for _ in range(COUNT)]
    replies = [model.compress_batch([text], **options)[0] for text, options in calls]
    assert {getattr(reply, "reason", "") for reply in replies} <= {"", "BUDGET_TOO_SMALL"}
    answers = [
        (*call, one) for call, one in zip(calls, replies, strict=True) if hasattr(one, "text")
    ]
    assert sum(reply.text != text for text, _, reply in answers) >= 0.7 * COUNT
    return answers


def any_manner(rng):
    mode, style = rng.choice(["delete", "rewrite"]), rng.choice(["sentence", "headline"])
    return {"ratio": rng.uniform(0.55, 0.9), "mode": mode, "style": style}


def words_of(text):
    plain = re.sub(r"</?b>", "", text).casefold()
    return ["a" if word == "an" else word for word in re.findall(r"\w+", plain)]


def assert_within(text, sentence, options):
    assert 0 < len(text.split()) <= math.ceil(options["ratio"] * len(sentence.split()) - 1e-9)
    assert len(text) <= options["max_chars"]
    assert len(text.encode()) <= options["max_bytes"]
    assert sms_parts(text) == 1


def with_budgets(text, rng):
    chars, size = (math.ceil(len(text) * rng.uniform(0.6, 1)) for _ in range(2))
    budgets = {"max_chars": chars, "max_bytes": size, "max_sms_parts": 1, "num_alternatives": 2}
    return text, any_manner(rng) | budgets


def test_no_text_exceeds_any_budget(news):
    for sentence, options, reply in answered(news, lambda rng: with_budgets(message(rng), rng)):
        for one in (reply, *reply.alternatives):
            assert_within(one.text, sentence, options)


@pytest.mark.parametrize("make", [jumble, noise])
def test_nonsense_is_refused_or_cut_to_its_budget(news, make):
    rng, shortened = random.Random(0), 0
    for sentence, options in (with_budgets(make(rng), rng) for _ in range(2 * COUNT)):
        (reply,) = news.compress_batch([sentence], **options)
        if isinstance(reply, Exception):
            assert reply.reason in ("BUDGET_TOO_SMALL", "WRONG_LANGUAGE")
        else:
            assert_within(reply.text, sentence, options)
            shortened += reply.text != sentence
    assert shortened >= COUNT / 2


def test_delete_mode_keeps_the_words_of_its_spans_in_order(news):
    for sentence, _, reply in answered(news, lambda rng: (message(rng), {"ratio": 0.6})):
        edges = [edge for span in reply.kept for edge in (span.start, span.end)]
        assert edges == sorted(edges)
        kept = " ".join(sentence[span.start : span.end] for span in reply.kept)
        assert words_of(reply.text) == words_of(kept)


def test_marks_stay_paired_and_placeholders_whole(news):
    for _, _, reply in answered(news, lambda rng: (message(rng), any_manner(rng)), seed=1):
        text = re.sub(PLACEHOLDERS, "", reply.text)
        assert not re.search(r"[{}%_]|first|user", text)
        assert not re.search(r"[<>()“”*]", re.sub(r"<b>.+</b>|\(.+\)|“.+”|\*\*.+\*\*", "", text))


def test_keep_phrases_stay(news):
    def draw(rng):
        text = message(rng)
        words = text.split(" ")
        start = rng.randrange(len(words))
        return text, any_manner(rng) | {"keep": " ".join(words[start : start + 2])}

    for _, options, reply in answered(news, draw):
        assert options["keep"] in reply.text


def test_a_kept_verb_keeps_its_negation(news):
    def draw(rng):
        return message(rng, rng.choice(NEGATIONS)), any_manner(rng)

    for _, _, reply in answered(news, draw):
        assert re.search(rf"(not|n't|never) ({'|'.join(VERBS)})", reply.text)


@pytest.mark.parametrize("confidence", [0, 0.7])
@pytest.mark.parametrize("unit", ["words", "chars", "bytes"])
def test_a_refusal_names_the_smallest_budget_that_works(news, unit, confidence):
    rng = random.Random(0)
    for sentence in [message(rng) for _ in range(6)]:

        def call(most, sentence=sentence):
            options = {f"max_{unit}": most, "min_confidence": confidence, "keep": "It will"}
            return news.compress_batch([sentence + " It will do."], **options)[0]

        least = int(call(1).metadata[f"min_{unit}"])
        assert call(least).confidence >= confidence
        assert call(least - 1).reason == "BUDGET_TOO_SMALL"


@pytest.mark.parametrize(
    ("sentence", "style"),
    [
        ("Sadly, <b>a local bank</b> will visit an empty café for €5 on Monday.", "headline"),
        ('"quoted" U.S. <br> not : : "quoted" — a : opened A " Żabka up ,', "sentence"),
    ],
)
def test_the_smallest_budget_works_where_markup_goes(news, sentence, style):
    (refusal,) = news.compress_batch([sentence], max_bytes=1, style=style)
    least = int(refusal.metadata["min_bytes"])
    assert len(news.compress(sentence, max_bytes=least, style=style).text.encode()) == least


def test_a_reply_does_not_depend_on_its_batch(news):
    rng = random.Random(0)
    requests = [
        pb.CompressRequest(sentence=make(rng), ratio=0.6, mode=rng.choice([1, 2]))
        for make in [message, jumble] * 10
    ]
    alone = [news.compress_batch([request])[0] for request in requests]
    assert sum(hasattr(reply, "text") for reply in alone) >= 0.7 * len(alone)
    assert list(map(str, news.compress_batch(requests))) == list(map(str, alone))
