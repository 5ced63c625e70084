"""What users trip on, through the bundled model."""

import math
import re

import pytest

from phrasemill import FailedPreconditionError, InvalidArgumentError
from phrasemill_core.bundled import bundled_compressor
from phrasemill_core.compression.tokens import split_message
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_handlers.compress.budgets import WORDS
from phrasemill_handlers.compress.headlines import Headlines
from phrasemill_handlers.compress.request import read_order

COUNCIL = "The council approved a new bridge over the river on Monday after a long debate."


@pytest.mark.parametrize(
    ("sentence", "claim", "needed"),
    [
        ("The 6:40 ferry will not sail tonight because of high winds", "sail", "not sail"),
        ("The minister denied that he took the money, his office said.", "took", "denied"),
        ("Prices may rise by up to 5% next year, analysts say.", "rise", "may"),
        ("Prices may rise by up to 5% next year, analysts say.", "5%", "up to 5%"),
        (
            "The rumour that the school will close in June is false, the board says.",
            "close",
            "is false",
        ),
        (
            "Flights will resume on Friday unless the ash cloud returns, the airline said.",
            "resume",
            "cloud returns",
        ),
        ("A man allegedly stole a bicycle from the station on Monday.", "stole", "allegedly"),
        ("Former President Bill Clinton visited Haiti on Monday.", "president", "former"),
        ("Former President Bill Clinton visited Haiti on Monday.", "bill", "bill clinton"),
        ("Order today to get 25% off all winter jackets, and see our boots.", "jackets", "winter"),
        ("The vaccine causes autism, a discredited study claimed.", "causes", "claimed"),
        (
            "Diabetic patients with kidney disease should stop taking the tablets.",
            "stop",
            "with kidney",
        ),
        (
            "Your card was accepted, but the payment was later declined by your bank.",
            "was",
            "declined",
        ),
        ("The lift in Block C is out of service until Monday.", "lift", "is out"),
        (
            "Tap water in Ashby is safe to drink. Tap water in Corby must be boiled.",
            "safe",
            "ashby",
        ),
        ("The survey runs between April 28 and May 25, the council said.", "april", "and may"),
    ],
)
def test_a_claim_keeps_what_limits_it(every_text, sentence, claim, needed):
    texts = [text.lower() for text in every_text(sentence) if claim in text.lower()]
    assert texts
    assert [text for text in texts if needed not in text] == []


def test_nobody_is_given_the_words_of_another(every_text):
    texts = every_text('"We will win," said Ana Ruiz. "We will lose," said Ben Cole.')
    for text in texts:
        assert not re.search(r"win\W+said Ben|lose\W+said Ana|win\W+We will lose", text)


@pytest.mark.parametrize(
    "placeholder", ["{{ name }}", "%(count)s", "%1$s", "{n, plural, one {a file} other {# files}}"]
)
def test_a_placeholder_that_comes_to_open_the_text_is_as_typed(news, placeholder):
    message = f"Please note that {placeholder} could not be saved today."
    text = news.compress(message, max_words=len(message.split()) - 3).text
    assert text == f"{placeholder} could not be saved today."


@pytest.mark.parametrize(
    "form", ["<p>{} <b>{}</b> {}</p>", "{} **{}** {}", "{} [{}](https://example.com/a) {}"]
)
def test_markup_does_not_change_what_is_kept(news, form):
    message = form.format("The council approved", "a new bridge", COUNCIL.partition("bridge ")[2])
    text = news.compress(message, ratio=0.6).text
    assert re.sub(r"<.*?>|\*|\[|\]\(.*\)", "", text) == news.compress(COUNCIL, ratio=0.6).text
    assert form.format("approved", "a new bridge", "").removesuffix("</p>").strip()[-12:] in text


@pytest.mark.parametrize(
    ("message", "language"),
    [
        ("Der Laden ist am Montag wegen einer Feier nicht geöffnet.", "German"),
        ("Le magasin ne sera pas ouvert lundi en raison des travaux.", "French"),
        ("La tienda no abre el lunes por la tarde debido a una fiesta.", "Spanish"),
        ("Магазин не работает в понедельник из-за праздника.", "Russian"),
    ],
)
def test_another_language_is_refused_by_name_unless_it_fits(news, message, language):
    with pytest.raises(InvalidArgumentError, match=language):
        news.compress(message, ratio=0.6)
    assert news.compress(message, max_chars=200).text == message


def test_english_full_of_foreign_names_is_shortened(news):
    message = "President Luiz Inácio Lula da Silva will visit São José dos Campos on Monday."
    assert "Lula da Silva" in news.compress(message, ratio=0.9).text


def test_lines_stay_apart(every_text):
    texts = every_text("Order shipped\nYour new parcel has finally left our depot in Leeds.")
    both = [text for text in texts if "shipped" in text and "parcel" in text]
    assert both
    assert all(text.startswith("Order shipped\nYour") for text in both)


def test_no_break_spaces_stay_as_typed(every_text):
    amount, time = "1\u00a0250\u00a0000\u00a0euros", "5:30\u202fPM"
    texts = every_text(f"The old house finally sold for {amount} at {time} on Monday.")
    assert any(amount in text for text in texts)
    for text in texts:
        assert not re.search(r"\d|euros|PM", text.replace(amount, "").replace(time, ""))


def test_a_straight_apostrophe_in_keep_matches_a_curly_one(news):
    message = "The museum will reopen on Monday with Ada’s new exhibition of old maps."
    assert "Ada’s" in news.compress(message, ratio=0.8, keep="Ada's").text


def test_half_of_a_cancellation_still_cancels(news):
    sentence = "The 6:40 ferry will not sail tonight because of high winds"
    assert "ferry will not sail" in news.compress(sentence, ratio=0.5).text


def test_a_fragment_is_refused(news):
    sentence = (
        "Visitors under 16 must be accompanied by a parent, as the east gallery has no "
        "attendant on weekdays."
    )
    with pytest.raises(FailedPreconditionError, match="at least"):
        news.compress(sentence, max_chars=25)


def test_placeholders_and_links_are_whole_or_gone(every_text):
    texts = every_text("Hi {first_name}, your order has shipped: https://example.com/t/9")
    for text in texts:
        rest = text.replace("{first_name}", "").replace("https://example.com/t/9", "")
        assert not re.search("[{}/_]|first|http|example", rest)


def test_a_keep_phrase_stays(every_text):
    texts = every_text("Order before midnight and use code FALL25 at checkout", keep=["FALL25"])
    assert all("FALL25" in text for text in texts)


@pytest.mark.parametrize(
    "sentence",
    [
        "Dr. O'Neil's U.S. start-up won't open at 9 a.m. on Monday",
        "Regulators approve Xylotriazine inhalers for asthmatic children",
    ],
)
def test_words_are_spelled_and_spaced_as_typed(news, sentence):
    first, *rest = news.compress(sentence, ratio=0.85).text.split()
    assert first.lower() in sentence.lower().split()
    assert rest
    assert set(rest) <= set(sentence.split())


@pytest.mark.parametrize(
    ("words", "ratio", "most"), [(7, 0.3, 3), (7, 0.5, 4), (7, 1, 7), (25, 0.28, 7), (10, 0.01, 1)]
)
def test_a_ratio_rounds_up_and_a_whole_number_stays(words, ratio, most):
    """In floating point, 25 x 0.28 is just over 7."""
    request = pb.CompressRequest(sentence="word " * words, ratio=ratio)
    assert read_order(request, 0).budget == {WORDS: most}


def test_the_last_word_of_a_rounded_budget_is_used(news):
    sentence = "Your parcel has finally left our depot"
    assert news.compress(sentence, ratio=0.86).text == sentence
    assert news.compress(sentence, ratio=0.72).text == "Your parcel has left our depot"
    assert news.compress(sentence, ratio=0.5).text == "Your parcel has left"


def test_articles_go_before_something_that_matters(news):
    message = "The power cord can become loose from the socket, posing a fire hazard."
    assert news.compress(message, max_words=9).text == (
        "Power cord can become loose, posing a fire hazard."
    )
    assert news.compress(message, max_words=10).text.startswith("The power cord")
    assert news.compress(message, max_words=9, keep="The").text.startswith("The ")


def test_only_articles_that_nobody_misses_are_spare():
    text = 'A fan of The Who sang "Praise the Lord" once a week. The most was the hymn.'
    tokens = split_message(text).tokens
    spare = Headlines(bundled_compressor()).spare_articles(tokens, ())
    assert [tokens[index + 1].text for index in spare] == ["fan", "hymn"]


def test_a_headline_fits_its_characters_with_its_emoji_whole(news):
    family = "👨\u200d👩\u200d👧"
    headline = (
        f"City zoo {family} opens a new family trail through the heart of the old rainforest "
        "house ahead of the long summer holidays"
    )
    for most in (25, 40, 60):
        text = news.compress(headline, max_chars=most).text
        assert len(text) <= most
        assert text.replace(family, "").isascii()
        assert text.split()[-1] not in ("the", "of", "a")


@pytest.mark.parametrize("marks", ['""', "“”", "()", "[]"])
def test_marks_come_in_pairs(every_text, marks):
    opening, closing = marks
    texts = every_text(f"The mayor opened {opening}the finest park in town{closing} on Monday.")
    for text in texts:
        assert "".join(mark for mark in text if mark in marks) in ("", marks)


@pytest.mark.parametrize("form", [str.upper, str.title, str.lower])
def test_capitals_do_not_change_what_is_kept(news, form):
    message = "Please note that the pool will be closed on Sunday because of some staff training."
    plain = news.compress(message, ratio=0.5).text
    assert news.compress(form(message), ratio=0.5).text == form(plain)


def test_curly_quotes_read_as_straight_ones(news):
    sentence = 'The mayor said the city won\'t close the "old market" before the end of the year.'
    curly = sentence.replace("'", "’").replace(' "', " “").replace('" ', "” ")
    straightened = news.compress(curly, ratio=0.6).text.translate(str.maketrans("’“”", '\'""'))
    assert straightened == news.compress(sentence, ratio=0.6).text


def test_two_sentences_do_not_run_together(every_text):
    texts = every_text("The pool closed early on Monday. Lessons will resume next week.")
    both = [text for text in texts if "pool" in text and "resume" in text]
    assert both
    assert all(". Lessons" in text for text in both)


def test_an_article_follows_its_new_neighbour(news):
    sentence = "The school held an annual poetry day for its pupils."
    text = news.compress(sentence, max_words=6, keep=["school held", "poetry day"]).text
    assert text == "The school held a poetry day."


@pytest.mark.parametrize(
    ("sentence", "options", "field"),
    [
        ("", {"ratio": 0.5}, "sentence"),
        (" \n", {"ratio": 0.5}, "sentence"),
        ("word " * 513, {"ratio": 0.5}, "sentence"),
        (COUNCIL, {}, "ratio"),
        (COUNCIL, {"ratio": 0}, "ratio"),
        (COUNCIL, {"ratio": 1.5}, "ratio"),
        (COUNCIL, {"ratio": math.nan}, "ratio"),
        (COUNCIL, {"max_words": 0}, "max_words"),
        (COUNCIL, {"max_chars": 0}, "max_chars"),
        (COUNCIL, {"max_bytes": 0}, "max_bytes"),
        (COUNCIL, {"max_sms_parts": 0}, "max_sms_parts"),
        (COUNCIL, {"min_confidence": 1.5}, "min_confidence"),
        (COUNCIL, {"min_confidence": math.nan}, "min_confidence"),
        (COUNCIL, {"ratio": 0.5, "num_alternatives": 17}, "num_alternatives"),
        (COUNCIL, {"ratio": 0.5, "style": "terse"}, "style"),
        ("a" + ",;" * 1100, {"max_chars": 5}, "sentence"),
        (COUNCIL, {"ratio": 0.5, "keep": ["tunnel"]}, "keep"),
        (COUNCIL, {"ratio": 0.5, "keep": [" "]}, "keep"),
    ],
)
def test_bad_input_names_its_field(news, sentence, options, field):
    with pytest.raises(InvalidArgumentError, match=field) as caught:
        news.compress(sentence, **options)
    assert caught.value.metadata["field"] == field


def test_a_missing_keep_phrase_is_named(news):
    with pytest.raises(InvalidArgumentError) as caught:
        news.compress(COUNCIL, ratio=0.5, keep=["bridge", "tunnel"])
    assert caught.value.metadata["phrase"] == "tunnel"


def test_the_longest_sentence_is_shortened(news):
    sentence = " ".join(((COUNCIL + " ") * 40).split()[:512])
    assert 0 < len(news.compress(sentence, ratio=0.3, max_chars=700).text) <= 700
