"""Mistakes in `templates.yaml`, and an editor's sentences beside a model's learned ones."""

import re

import pytest

import phrasemill
from phrasemill_core.generated.phrasemill_pb2 import Omission
from phrasemill_handlers.generate.carry_over import carry_rules_over
from tests.generate.declared import write_edited_e2e

# Each line, and what is said of it.
FAULTY = [
    ("locale: xx_YY", "not a locale"),
    ("columns:", None),
    ("  a: {kind: text}", None),
    ("  A: {kind: text}", "name the same column"),
    ("  b: {kind: price}", "unknown kind 'price'"),
    ("  c: {kind: money, currency: dollars}", "not a currency"),
    ("  d: {kind: text, unit: kg}", "takes no unit"),
    ("  e: {kind: date, order: day}", "order must be"),
    ("  f: {kind: choice}", "needs words"),
    ("  g: {kind: flag, words: {maybe: so}}", "true and for false"),
    ("  h: {kind: skip, colour: red}", "unknown key 'colour'"),
    ("  i: money", "expected keys"),
    ("  j: {kind: measure, unit_column: nowhere}", "nowhere is not a column"),
    ("sentences:", None),
    ("- It is {z}.", "{z} is not a record type"),
    ("- It is {h}.", "{h} is skipped"),
    ("- It is {a} and {a}.", "stands twice"),
    ("- It is[ {a}.", r"a \[ is not paired"),
    ("- It is (x|y {a}.", r"a \( is not paired"),
    ("- It is {a.", "a { is not paired"),
    ("- It is [very] {a}.", "holds no {slot}"),
    ("- It is {a:loud}.", "unknown form"),
    ("- It is {a:lowest}.", "needs a column of kind"),
    ("- {a}", "in quotes"),
    ("- {when: {a: b}}", "expected say"),
    ("- {say: Yes., when: {g: perhaps}}", "never holds"),
    ("- {say: Yes., when: {z: b}}", "not a record type"),
    ("templates:", None),
    ("- {name: x, lines: [Plain]}", "none of these has a {slot}"),
    ("- {name: y, lines: '{a}'}", "expected a list"),
    ("- {name: z, lines: ['{a}'], pattern: '{a}'}", "either an id, a pattern or lines"),
]
RULES = """\
columns:
  seats: {kind: number}
  priceRange: {kind: money, currency: EUR}
  wifi: {kind: flag}
  area: {kind: skip}
sentences:
  - "It has {seats} seats."
  - "It serves {food} dishes."
  - {say: "It has Wi-Fi.", when: {wifi: yes}}
templates:
  - {name: own, pattern: "{name} seats {seats} people and is {familyFriendly}"}
  - {name: bullets, lines: ["<li>{name}</li>", "<li>{priceRange}</li>"]}
"""
PUB = {
    "name": "A & B",
    "eatType": "pub",
    "food": "Thai",
    "priceRange": "12.5",
    "familyFriendly": "no",
    "seats": "1",
    "wifi": "y",
}


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    return phrasemill.load(write_edited_e2e(tmp_path_factory.mktemp("mixed") / "e2e", RULES))


def test_every_mistake_is_reported_at_once_by_line(declared):
    with pytest.raises(phrasemill.FailedPreconditionError) as refusal:
        declared("\n".join(line for line, _ in FAULTY), record_types={"a": []})
    reported = dict(re.findall(r"templates.yaml, line (\d+): (.*)", refusal.value.message))
    for number, (line, cause) in enumerate(FAULTY, 1):
        assert re.search(cause or "^$", reported.get(str(number), "")), line


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("", "line 1: .* needs sentences"),
        ("columns: {a: }\nsentences:\n- {a} is red.", "line 3: .* in quotes"),
        ("locale: fr_FR\ncolumns: {a: {kind: flag}}\nsentences: ['{a}']", "line 3: .* needs words"),
    ],
)
def test_a_file_that_can_say_nothing_is_refused(declared, rules, message):
    with pytest.raises(phrasemill.FailedPreconditionError, match=message):
        declared(rules)


@pytest.mark.parametrize("seed", [None, 1, 2, 3])
def test_learned_sentences_say_the_rest_in_its_declared_format(mixed, seed):
    reply = mixed.generate(PUB | {"area": "riverside"}, seed=seed, num_alternatives=3)
    assert [(one.record.type, one.reason) for one in reply.omitted] == [
        ("area", Omission.REASON_SKIPPED)
    ]
    assert len(reply.alternatives) == 3
    for one in reply, *reply.alternatives:
        assert one.text.endswith(". It has 1 seat. It has Wi-Fi.")
        assert "It serves Thai dishes." in one.text
        assert [one.text.count(value) for value in ("A & B", "pub", "Thai", "€12.50")] == [1] * 4
        assert all(one.text[each.span.start : each.span.end] == each.text for each in one.segments)
        assert mixed.generate(PUB, template_id=one.template_id).text == one.text


def test_patterns_lines_limits_and_examples_take_declared_columns(mixed):
    assert (
        mixed.generate(PUB, template_id="own").text
        == "A & B seats 1 person and is not family friendly."
    )
    assert mixed.generate(PUB, template_id="bullets").text == "<li>A &amp; B</li>\n<li>€12.50</li>"
    limit = len(mixed.generate(PUB).text) - 3
    short = mixed.generate(PUB, max_chars=limit)
    assert len(short.text) <= limit and not short.omitted
    for example in "Prices are €12.50 at A & B.", "Pay €12.50 for 1 at A & B.":
        pinned = mixed.segment(PUB, example).template_id
        text = mixed.generate(PUB | {"priceRange": "9", "seats": "4"}, template_id=pinned).text
        assert text == example.replace("12.50", "9").replace("1", "4")


def test_the_sentence_that_names_the_subject_comes_first(edited):
    model = edited("columns: {size: }\nsentences: ['Meet {name}, in size {size}.']\n")
    text = model.generate({"name": "Zed", "size": "M", "price": "$9"}).text
    assert text.startswith("Meet Zed, in size M. ")
    assert (text.count("Zed"), text.count("$9")) == (1, 1)


@pytest.mark.parametrize("setting", ["approved_only: true", "locale: de_DE"])
def test_no_learned_sentence_is_added_if_unapproved_or_in_another_language(edited, setting):
    reply = edited(f"{setting}\nsentences: ['{{name}}: {{colour}}']\n").generate(
        {"name": "Zed", "colour": "rot", "price": "$9"}
    )
    assert (reply.text, [one.record.type for one in reply.omitted]) == ("Zed: rot.", ["price"])


def test_a_learned_phrase_never_overrides_declared_words(edited):
    model = edited(
        "columns: {has_lock: {kind: flag, words: {yes: a padlock, no: no padlock}}}\n"
        "sentences: ['It has {has_lock}.']\n"
    )
    assert model.generate({"name": "Zed", "has_lock": "0"}).text.endswith(". It has no padlock.")


def test_retraining_keeps_columns_and_the_sentences_that_still_fit(tmp_path):
    rules = RULES.replace("sentences:\n", "sentences:\n  - It is {colour}.\n")
    folder = write_edited_e2e(tmp_path / "new", "")
    (loss,) = carry_rules_over(rules, folder)
    assert "a sentence was not carried over: {colour}" in loss
    assert phrasemill.load(folder).generate({"seats": "1000"}).text == "It has 1,000 seats."
