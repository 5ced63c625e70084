import math

import pytest

from benchmarks.fact_checks import known_values, said_and_invented
from benchmarks.slot_errors import read_mr, slot_errors
from phrasemill.evaluation.substitution import Substitution
from phrasemill.evaluation.text_scores import bleu, nist
from phrasemill_core.records import Example, Record


def test_bleu_ignores_case_and_takes_any_number_of_references():
    references = [["no match here at all", "The cat sat on the mat."], ["A dog ran far away."]]
    assert bleu(["the cat sat on the mat.", "a dog ran far away."], references) == pytest.approx(
        100
    )


def test_nist_weighs_a_word_by_its_rarity():
    # Unigrams: a has log2(4/2) bits, b has 2. The bigram has log2(2/1).
    assert nist(["a b"], [["a b", "a c"]]) == pytest.approx((1 + 2) / 2 + math.log2(2))


def test_substitution_swaps_values_into_a_text_with_no_extra_record():
    name, size, colour = Record("name", "Orb"), Record("size", "big"), Record("colour", "red")
    baseline = Substitution(
        [Example((name, size, colour), "Orb is big and red."), Example((name, size), "Orb is big.")]
    )
    assert baseline.write([Record("name", "Zed"), Record("size", "small")]) == "Zed is small."


@pytest.mark.parametrize(
    ("text", "errors"),
    [
        ("Aromi is a pub that is not kid friendly.", {}),
        ("Aromi is a kid friendly pub.", {"wrong": 1}),
        ("Aromi is not kid friendly.", {"missing": 1}),
        ("Aromi is a French pub that is not kid friendly.", {"added": 1}),
        ("Aromi is a pub. The pub is not kid friendly.", {"repeated": 1}),
    ],
)
def test_the_slot_checker_finds_each_kind_of_error(text, errors):
    assert slot_errors(read_mr("name[Aromi], eatType[pub], familyFriendly[no]"), text) == errors


@pytest.mark.parametrize(
    ("text", "said", "invented"),
    [
        ("Zed is a puzzle game with no Mac release.", 3, 0),
        ("Zed is a puzzle game with a Mac release.", 2, 1),
        ("Zed is a racing game from 2001 with no Mac release.", 2, 2),
    ],
)
def test_the_fact_checker_finds_what_is_missing_and_invented(text, said, invented):
    row = [("name", "Zed"), ("genres", "puzzle"), ("has_mac_release", "no")]
    known = known_values([row, [("genres", "racing, sport")]])
    assert said_and_invented(row, text, known) == (said, invented)
