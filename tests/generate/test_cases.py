"""What users of such tools trip on, with the bundled model and a catalogue of bags."""

import itertools
import re

import pytest

import phrasemill
from phrasemill_core.generated.phrasemill_pb2 import Omission
from tests.generate.tiny import CLAIMS

PUB = {"name": "Aromi", "eatType": "pub"}
FULL = PUB | {
    "food": "Thai",
    "priceRange": "cheap",
    "customer rating": "5 out of 5",
    "area": "riverside",
    "familyFriendly": "no",
    "near": "The Mill",
}


def every_wording(model, records):
    reply = model.generate(records, num_alternatives=16)
    seeded = [model.generate(records, seed=seed).text for seed in range(16)]
    return {reply.text, *seeded, *(alternative.text for alternative in reply.alternatives)}


def test_values_keep_their_spelling_and_their_roles(e2e):
    text = e2e.generate({"name": "Żabka & Sons", "near": "Pier 39"}).text
    assert re.fullmatch(r"Żabka & Sons is .*near Pier 39\.", text)
    assert re.fullmatch(
        r"eBar .* Brew Co\.", e2e.generate({"name": "eBar", "near": "Brew Co."}).text
    )


@pytest.mark.parametrize("value", ["$1,299.50", "#EatLocal", "{name}", "<b>x</b>", "<near>", r"\1"])
def test_a_value_is_copied_as_text(e2e, value):
    for name in ("name", "near", "priceRange"):
        assert e2e.generate(PUB | {name: value}).text.count(value) == 1


@pytest.mark.parametrize(
    ("pattern", "name", "value", "article"),
    [
        ("Aromi is a Thai pub.", "food", "Ethiopian", "an"),
        ("Aromi is a Thai pub.", "food", "Ukrainian", "a"),
        ("Aromi has a 5 out of 5 customer rating.", "customer rating", "1 out of 5", "a"),
        ("Aromi has a 5 out of 5 customer rating.", "customer rating", "8 out of 10", "an"),
    ],
)
def test_the_article_suits_the_value(e2e, pattern, name, value, article):
    template = e2e.segment(FULL, pattern).template_id
    assert f" {article} {value} " in e2e.generate(PUB | {name: value}, template_id=template).text


def test_a_value_brings_its_own_article_and_noun(e2e):
    template = e2e.segment({"name": "Aromi", "near": "Bakers"}, "Aromi is near the Bakers.")
    assert e2e.generate(FULL, template_id=template.template_id).text == "Aromi is near The Mill."
    for food in ("Fast food", "vegan cuisine"):
        for text in every_wording(e2e, PUB | {"food": food}):
            assert f"{food} food" not in text


def test_an_unseen_value_comes_with_a_word_for_its_type(e2e):
    assert "Soho area" in e2e.generate(PUB | {"area": "Soho"}).text


def test_each_high_says_what_is_high(e2e):
    for text in every_wording(e2e, PUB | {"priceRange": "high", "customer rating": "high"}):
        assert (text.count("high"), "pric" in text, "rat" in text) == (2, True, True)
        assert "high pub" not in text


def test_every_spelling_of_no_gives_one_negative_text(e2e):
    (text,) = {
        e2e.generate(PUB | {"familyFriendly": no}).text for no in ("no", "No", "false", "FALSE")
    }
    assert re.search(r"\b(not|non)\b", text)


def test_what_cannot_be_said_is_listed(e2e):
    reply = e2e.generate(PUB | {"familyFriendly": "maybe", "sku": "X-1"})
    assert reply.text == e2e.generate(PUB).text
    assert [(one.record.type, one.reason) for one in reply.omitted] == [
        ("familyFriendly", Omission.REASON_UNKNOWN_VALUE),
        ("sku", Omission.REASON_UNKNOWN_TYPE),
    ]
    assert "no, yes" in reply.omitted[0].message


def test_the_spelling_of_a_type_does_not_matter(e2e):
    names = ("customer rating", "Customer_Rating", "customerRating")
    (text,) = {e2e.generate(PUB | {name: "low"}).text for name in names}
    assert "low" in text


@pytest.mark.parametrize("records", [{}, {"sku": "X-1"}])
def test_no_known_type_is_refused_with_the_known_ones(e2e, records):
    with pytest.raises(phrasemill.InvalidArgumentError, match="eatType, familyFriendly"):
        e2e.generate(records)


def test_two_values_that_contradict_are_refused(e2e):
    with pytest.raises(phrasemill.InvalidArgumentError, match="familyFriendly"):
        e2e.generate(PUB | {"familyFriendly": ["yes", "no"]})


def test_only_a_name_or_no_name(e2e):
    assert every_wording(e2e, {"name": "Aromi"}) == {"This is Aromi."}
    assert e2e.generate({"eatType": "pub"}).text == "It is a pub."


def test_repeated_types_and_list_items_make_one_list(e2e, bags):
    assert "Thai and Greek" in e2e.generate(PUB | {"food": ["Thai", "Greek"]}).text
    assert (
        "diving, opera and work"
        in bags.generate({"name": "Zed", "uses": "diving; opera,work"}).text
    )


@pytest.mark.parametrize(("lock", "strap"), list(itertools.product(["yes", "no", None], repeat=2)))
def test_every_mix_of_flags_keeps_its_polarity(bags, lock, strap):
    flags = {part: value for part, value in (("lock", lock), ("strap", strap)) if value}
    for text in every_wording(bags, {"name": "Zed"} | {f"has_{k}": v for k, v in flags.items()}):
        said = {
            part: "no" if re.search(r"\bnot?\b", clause) else "yes"
            for clause in re.split(r"\.|\band (?=has|does)|\bbut\b", text)
            for part in re.findall("lock|strap", clause)
        }
        assert said == flags, text
        assert " or " not in text or (lock, strap) == ("no", "no")


def test_claims_of_the_examples_are_never_repeated(bags, bags_training):
    records = {"name": "Zed", "colour": "red", "pockets": "2", "uses": "work", "has_lock": "yes"}
    listed = [template.pattern for template in bags.list_templates(page_size=500).templates]
    for text in [*every_wording(bags, records), *listed]:
        assert not re.search("|".join(CLAIMS), text)
    assert {"sleek", "waterproof"} <= bags_training[1].claims.keys()


def test_a_word_is_never_turned_into_a_number(e2e):
    for text in every_wording(e2e, PUB | {"priceRange": "cheap", "customer rating": "high"}):
        assert "cheap" in text
        assert not re.search(r"\d", text)


def test_a_noun_agrees_with_its_count(bags):
    assert bags.generate({"name": "Zed", "pockets": "1"}).text.endswith(" 1 pocket.")
    assert bags.generate({"name": "Zed", "pockets": "12"}).text.endswith(" 12 pockets.")


def test_every_set_of_types_with_a_name_is_said_in_full(e2e):
    others = [name for name in FULL if name != "name"]
    for size in range(len(others) + 1):
        for names in itertools.combinations(others, size):
            reply = e2e.generate({name: FULL[name] for name in ("name", *names)})
            assert not reply.omitted
            assert ("not" in reply.text.split()) == ("familyFriendly" in names)
            assert ":" not in reply.text
            for name in set(FULL) - {"familyFriendly"}:
                assert reply.text.count(FULL[name]) == (name in ("name", *names)), reply.text


def test_max_chars_is_met_or_refused_with_a_length_that_is(e2e):
    limit = len(e2e.generate(FULL).text) - 5
    assert len(e2e.generate(FULL, max_chars=limit).text) <= limit
    with pytest.raises(phrasemill.FailedPreconditionError, match="max_chars") as refusal:
        e2e.generate(FULL, max_chars=40)
    shortest = int(refusal.value.metadata["min_chars"])
    assert len(e2e.generate(FULL, max_chars=shortest).text) == shortest


def test_seeds_vary_a_catalogue(e2e):
    rows = [FULL | {"name": f"Inn {number}"} for number in range(40)]
    assert len({reply.template_id for reply in e2e.generate_batch(rows, seed=1)}) >= 10
    assert len({reply.template_id for reply in e2e.generate_batch(rows)}) == 1


def test_alternatives_are_distinct_and_ranked(e2e):
    reply = e2e.generate(FULL, num_alternatives=8)
    every = [reply, *reply.alternatives]
    assert len({one.text for one in every}) == 9
    assert [one.score for one in every] == sorted((one.score for one in every), reverse=True)
