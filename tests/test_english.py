import pytest

from phrasemill_core.english import indefinite_article, plural, singular


@pytest.mark.parametrize(
    "phrase", ["an hour", "an 8", "an 11", "an 18,000", "an MP3", "an Irish", "an umbrella", "an X"]
)
def test_vowel_sounds_take_an(phrase):
    assert indefinite_article(phrase.split()[1]) == "an"


@pytest.mark.parametrize(
    "phrase", ["a house", "a 1", "a 110", "a European", "a USB", "a one-off", "a unit"]
)
def test_other_sounds_take_a(phrase):
    assert indefinite_article(phrase.split()[1]) == "a"


@pytest.mark.parametrize(
    ("one", "many"),
    [("room", "rooms"), ("inch", "inches"), ("battery", "batteries"), ("person", "people")],
)
def test_number(one, many):
    assert (plural(one), singular(many), singular(one)) == (many, one, one)
