"""The words around a slot, in an editor's sentence, in a pattern, and in learned templates."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import phrasemill
from phrasemill_core.generated.phrasemill_pb2 import Omission
from phrasemill_core.wording.parts import Part
from phrasemill_handlers.generate.templates import template_id
from tests.generate.declared import write_declared, write_edited_e2e

# An editor's words, the value of {near}, and the right text.
CASES = [
    ("It costs {near} per night.", "80 EUR", "It costs 80 EUR per night."),
    ("It is {near} off.", "5 km", "It is 5 km off."),
    ("It is {near} in total.", "30 cm", "It is 30 cm in total."),
    ("It is near {near}.", "Near East Café", "It is near Near East Café."),
    ("{near} costs little.", "Hidden Costs", "Hidden Costs costs little."),
    ("It opened on {near}.", "2019", "It opened on 2019."),
    ("It has vitamin a in {near}.", "oil", "It has vitamin a in oil."),
    ("It is approx. five miles to {near}.", "Ely", "It is approx. five miles to Ely."),
    ("{near}'s chefs cook.", "Luigi's", "Luigi's chefs cook."),
    ("{near}'s chefs cook.", "Bakers", "Bakers' chefs cook."),
    ("{near}'s chefs cook.", "Aromi", "Aromi's chefs cook."),
    ("It has {near} rooms.", "one", "It has one room."),
    ("It has {near} double rooms and a bar.", "1", "It has 1 double room and a bar."),
    ("It has {near} room.", "2", "It has 2 rooms."),
    ("It opens {near} nights a week.", "1", "It opens 1 night a week."),
    ("It needs {near} years' work.", "1", "It needs 1 year's work."),
    ("There are {near} rooms.", "1", "There is 1 room."),
    ("There is {near} room.", "two", "There are two rooms."),
    ("Only {near} items are left.", "1", "Only 1 item is left."),
    ("It is a {near} bedroom flat.", "2", "It is a 2 bedroom flat."),
    ("It has {near} rating.", "5", "It has 5 rating."),
    ("Size {near} fits small hands.", "1", "Size 1 fits small hands."),
    ("Route {near} crosses the park.", "1", "Route 1 crosses the park."),
    ("It is near {near}.", "Wait for It…", "It is near Wait for It…"),
    ("It is near {near}.", "Brew Co.", "It is near Brew Co."),
    ("Come to {near}!", "Yippee!", "Come to Yippee!"),
    ("{near} is near.", "eBar", "eBar is near."),
    ("It is rated to {near}°C.", "18°C", "It is rated to 18°C."),
    ("It is rated to {near}°C.", "18°", "It is rated to 18°C."),
    ("It is rated to {near} °C.", "18", "It is rated to 18 °C."),
    ("It weighs {near} kg.", "2 lb", "It weighs 2 lb."),
    ("It has {near} sq ft of space.", "50 m²", "It has 50 m² of space."),
    ("It is a {near} cup.", "250 ml", "It is a 250 ml cup."),
    ("It is a {near} t-shirt.", "180 g", "It is a 180 g t-shirt."),
    ("It runs on AMD {near}.", "Ryzen", "It runs on AMD Ryzen."),
    ("It costs EUR {near}.", "5 €", "It costs 5 €."),
    ("It is in the {near}'s range.", "children", "It is in the children's range."),
    ("It is {near}% wool.", "80%", "It is 80% wool."),
    ("It has {near} stars.", "4 stars", "It has 4 stars."),
    ("It costs ${near}.", "$5", "It costs $5."),
    ("It costs £{near} each.", "80 EUR", "It costs 80 EUR each."),
    ("It costs £{near}.", "5k", "It costs £5k."),
    ("It costs {near} euros.", "€5", "It costs €5."),
    ("It is near the {near}.", "The Mill", "It is near The Mill."),
    ("The {near} is close.", "The Mill", "The Mill is close."),
    ("It is a {near} pub.", "Ethiopian", "It is an Ethiopian pub."),
    ("It is an {near} pub.", "Ukrainian", "It is a Ukrainian pub."),
    ("A {near} score is good.", "8 out of 10", "An 8 out of 10 score is good."),
    ("Plan A {near} is good.", "again", "Plan A again is good."),
    ("It serves {near}.", ["pie", "fish and chips"], "It serves pie, and fish and chips."),
]


@pytest.fixture(scope="module", params=["pattern", "pattern with no network", "lines"])
def model(request, tmp_path_factory):
    """Has a template for each case, named by its number."""
    key = request.param.split()[0]
    templates = [
        {"name": str(number), key: [words] if key == "lines" else words}
        for number, (words, _, _) in enumerate(CASES)
    ]
    folder = tmp_path_factory.mktemp("mending") / "model"
    rules = json.dumps({"templates": templates}, ensure_ascii=False)
    if request.param == "pattern":
        return phrasemill.load(write_edited_e2e(folder, rules))
    return phrasemill.load(write_declared(folder, rules, record_types={"near": []}))


def test_an_editors_words_suit_the_value_and_otherwise_stay(model):
    replies = [
        model.generate({"near": value}, template_id=str(number))
        for number, (_, value, _) in enumerate(CASES)
    ]
    assert [reply.text for reply in replies] == [text for _, _, text in CASES]
    for reply, (_, value, _) in zip(replies, CASES, strict=True):
        assert model.generate({"near": value}, template_id=reply.template_id).text == reply.text
        for segment in reply.segments:
            assert reply.text[segment.span.start : segment.span.end] == segment.text.strip()


WORDS = st.sampled_from(
    ["per", "near", "off", "for", "in", "up", "food", "bar", "now", "via", "on"]
)
ENDINGS = st.sampled_from(["80 EUR", "5 km", "2 lb", "1990", "3", "Bar", "food", "Up"])


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(WORDS, WORDS, WORDS, ENDINGS)
def test_no_plain_word_of_an_editors_is_lost(e2e, before, after, opening, ending):
    pattern = (Part(f" It was built {before}"), Part(" ", 0, "near"), Part(f" {after} us."))
    value = f"{opening} {ending}"
    text = e2e.generate({"near": value}, template_id=template_id(pattern)).text
    assert text == f"It was built {before} {value} {after} us."


def test_learned_words_give_way_only_where_the_value_says_them(e2e):
    def text(near):
        return e2e.generate({"name": "Aromi", "near": near}).text

    assert text("Near East Café").endswith(" near Near East Café.")
    assert text("near the river").count("near") == 1
    assert text("Wait for It…").endswith("It…")


def test_a_learned_list_or_count_reads_well(bags):
    for uses in ("work, and fish and chips", ["work", "fish and chips"]):
        assert " work, and fish and chips." in bags.generate({"name": "Zed", "uses": uses}).text
    assert bags.generate({"name": "Zed", "pockets": "one"}).text.endswith(" one pocket.")


@pytest.mark.parametrize("placeholder", ["N/A", "-", "NULL", "NaN", "#WERT!"])
def test_a_placeholder_is_no_fact(e2e, shop, placeholder):
    for model, known, unknown in (
        (e2e, {"name": "Aromi", "eatType": "pub"}, ["near", "familyFriendly"]),
        (shop, {"title": "Tor"}, ["colour", "price", "in_stock"]),
    ):
        reply = model.generate(known | dict.fromkeys(unknown, placeholder))
        assert reply.text == model.generate(known).text
        assert [one.reason for one in reply.omitted] == [Omission.REASON_NO_VALUE] * len(unknown)
