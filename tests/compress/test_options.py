"""Confidence, alternatives, SMS and byte budgets, and headline style."""

import shutil

import pytest

import phrasemill
from phrasemill import FailedPreconditionError
from phrasemill_core.bundled import bundled_compressor
from phrasemill_handlers.compress.budgets import sms_parts
from tests.servers import running_server

NOTICE = (
    "Please note that the east gate will close at 6 pm on Friday because of some staff training, "
    "so visitors should use the main entrance instead."
)


def test_confidence_falls_with_the_budget_and_is_one_for_an_unchanged_text(news):
    whole, loose, tight = (news.compress(NOTICE, max_words=most) for most in (99, 23, 6))
    assert whole.confidence == 1
    assert 1 > loose.confidence > 0.7 > tight.confidence > 0


def test_too_little_confidence_names_the_smallest_budget_that_has_enough(news):
    with pytest.raises(FailedPreconditionError, match=r"confidence of 0\.8") as refusal:
        news.compress(NOTICE, max_words=5, min_confidence=0.8)
    assert refusal.value.reason == "BUDGET_TOO_SMALL"
    least = int(refusal.value.metadata["min_words"])
    assert news.compress(NOTICE, max_words=least, min_confidence=0.8).confidence >= 0.8
    assert len(news.compress(NOTICE, min_confidence=0.8).text.split()) == least < 20


def test_a_server_sets_the_default_confidence_and_measures_each_text():
    with running_server("--workers", 1, "--min-confidence", 0.8) as server:
        status, refusal = server.post("compress", {"sentence": NOTICE, "max_words": 6})
        assert (status, refusal["error"]["reason"]) == (400, "BUDGET_TOO_SMALL")
        with server.client() as client:
            reply = client.compress(NOTICE, max_words=6, min_confidence=0)
        assert 0 < reply.confidence < 0.8
        assert server.metric("compression_confidence_sum") == reply.confidence


def test_full_confidence_with_no_budget_gives_the_message_back(news):
    assert news.compress(NOTICE, min_confidence=1).text == NOTICE


def test_alternatives_are_other_texts_that_meet_the_same_order(news):
    reply = news.compress(NOTICE, ratio=0.8, min_confidence=0.5, num_alternatives=3)
    assert reply.text == news.compress(NOTICE, ratio=0.8, min_confidence=0.5).text
    assert len({reply.text, *(other.text for other in reply.alternatives)}) == 4
    for other in reply.alternatives:
        assert other.ratio <= 0.81 and other.confidence >= 0.5 and other.kept


def test_an_sms_loses_its_emoji_rather_than_most_of_its_words(news):
    message = f"Great news 🎉! {NOTICE} Entry costs €5."
    text = news.compress(message, max_sms_parts=1).text
    assert "🎉" not in text and len(text) > 100 and sms_parts(text) == 1
    kept = news.compress(message, max_sms_parts=1, keep="🎉").text
    assert "🎉" in kept and len(kept) < 70


@pytest.mark.parametrize("opening", ["", "Żabka: "], ids=["GSM-7", "UCS-2"])
def test_a_long_message_fills_its_sms_parts(news, opening):
    message = opening + f"{NOTICE} " * 12
    reply = news.compress(message, max_sms_parts=9, keep=message[:5])
    assert sms_parts(reply.text) in (8, 9)


def test_bytes_are_counted_in_utf_8(news):
    message = "The café in Żółkiewka will close on Monday because of some staff training."
    assert news.compress(message, max_chars=len(message)).text == message
    assert len(news.compress(message, max_bytes=len(message)).text.encode()) <= len(message)


@pytest.mark.parametrize(
    ("message", "headline"),
    [
        (
            "The council will close the pool on Monday and Friday in order to clean it.",
            "Council will close pool on Mon & Fri to clean it.",
        ),
        ("The fee is $5 a day for a few of the cars.", "Fee is $5 a day for a few of cars."),
        ("August Berg opens the show on 3 August.", "August Berg opens show on 3 Aug."),
        ("THE POOL WILL NOT OPEN ON MONDAY.", "POOL WON'T OPEN ON MON."),
    ],
)
def test_a_headline_keeps_every_fact_in_less_room(news, message, headline):
    assert news.compress(message, max_chars=len(headline), style="headline").text == headline


def test_a_bundle_extends_the_short_forms(news, tmp_path):
    bundle = shutil.copytree(bundled_compressor(), tmp_path / "clinic")
    (bundle / "templates.yaml").write_text("short_forms:\n  appointment: appt\n")
    options = {"max_chars": 23, "style": "headline"}
    reply = phrasemill.load(bundle).compress("Your appointment is cancelled.", **options)
    assert reply.text == "Your appt is cancelled."
    assert reply.model_version != news.list_models().models[0].version
    (bundle / "templates.yaml").write_text("short_forms: [appt]\n")
    with pytest.raises(FailedPreconditionError, match="expected short_forms"):
        phrasemill.load(bundle)
