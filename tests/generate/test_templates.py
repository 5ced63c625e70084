"""Pinning, segmenting, and an editor's `templates.yaml`."""

import pytest

import phrasemill
from phrasemill_core.generated.phrasemill_pb2 import Omission
from phrasemill_core.wording.parts import Part
from phrasemill_handlers.generate.templates import template_id

PUB = {"name": "Aromi", "eatType": "pub", "near": "Bakers"}
BAG = {"name": "Zed", "colour": "red", "price": "$9.50", "has_lock": "no"}
# Written by format version 1. It must work for good.
SAVED_ID = (
    "t1.eJyLjlZSUNIxNtdRykvMTVWK1QHyM4sVEpV0jEzBHKCkiY5SamJJ"
    "SGUBVD4vNbEIKG8Ck7cAagYJgfh6SjoGsbEAuOIWAg"
)


def test_an_id_from_an_earlier_release_still_works(e2e):
    assert e2e.generate(PUB, template_id=SAVED_ID).text == "Aromi is a pub near Bakers."


def test_a_template_omits_what_it_has_no_place_for_and_names_what_it_needs(e2e):
    reply = e2e.generate(PUB | {"food": "Thai"}, template_id=SAVED_ID)
    assert [(one.record.type, one.reason) for one in reply.omitted] == [
        ("food", Omission.REASON_NOT_IN_TEMPLATE)
    ]
    with pytest.raises(phrasemill.FailedPreconditionError, match="near"):
        e2e.generate({"name": "Aromi", "eatType": "pub"}, template_id=SAVED_ID)


def test_stored_templates_work_by_name_and_are_listed_in_pages(e2e):
    first = e2e.list_templates(record_types=list(PUB), page_size=2)
    second = e2e.list_templates(
        record_types=list(PUB), page_size=2, page_token=first.next_page_token
    )
    templates = [*first.templates, *second.templates]
    assert len({template.name for template in templates}) == 4
    for template in templates:
        text = e2e.generate(PUB, template_id=template.name).text
        assert (
            text
            == e2e.generate(PUB, template_id=template.id).text
            == template.pattern.format(**PUB)
        )


@pytest.mark.parametrize(("before", "after"), [("yes", "no"), ("no", "yes")])
def test_a_pinned_template_follows_the_new_polarity(bags, before, after):
    records = {"name": "Zed", "has_lock": before, "has_strap": before}
    pinned = bags.generate(records).template_id
    text = bags.generate(records | {"has_lock": after, "has_strap": after}, template_id=pinned).text
    assert ("no" in text) == (after == "no")
    assert "lock" in text
    assert "strap" in text


def test_an_example_keeps_its_own_words(e2e):
    example = "Step out of Bakers and into Aromi, our pub!"
    reply = e2e.segment(PUB, example)
    assert [
        example[one.span.start : one.span.end] for one in reply.segments if one.record_indexes
    ] == ["Bakers", "Aromi", "pub"]
    other = {"name": "Zed", "eatType": "inn", "near": "Pier 39"}
    assert (
        e2e.generate(other, template_id=reply.template_id).text
        == "Step out of Pier 39 and into Zed, our inn!"
    )


@pytest.mark.parametrize(
    ("example", "frozen"),
    [
        ("Aromi is a pub since 1990.", "1990"),
        ("Aromi is an Italian pub.", "Italian"),
        ("Aromi is a pub. Kids are not welcome.", "Kids"),
        ("Aromi is a cheap pub.", "high pub"),
    ],
)
def test_an_examples_facts_do_not_travel_with_its_template(e2e, example, frozen):
    records = PUB | {"priceRange": "cheap", "familyFriendly": "no"}
    pinned = e2e.segment(records, example).template_id
    text = e2e.generate(records | {"priceRange": "high"}, template_id=pinned).text
    assert "pub" in text
    assert frozen not in text


def test_a_forged_id_cannot_bring_in_a_number(e2e):
    forged = template_id((Part(" ", 0, "name"), Part(" costs £5.")))
    with pytest.raises(phrasemill.NotFoundError, match="number"):
        e2e.generate(PUB, template_id=forged)


def test_an_editor_names_and_writes_templates(bags, edited):
    learned = bags.generate(BAG)
    model = edited(
        f"templates:\n- name: usual\n  id: {learned.template_id}\n"
        "- name: own\n  pattern: 'Meet {name}, a {Colour} bag for {price}'\n"
    )
    assert model.generate(BAG, template_id="usual").text == learned.text
    reply = model.generate(BAG | {"colour": "olive"}, template_id="own")
    assert reply.text == "Meet Zed, an olive bag for $9.50."
    assert reply.model_version != learned.model_version
    assert [one.name for one in model.list_templates(page_size=2).templates] == ["usual", "own"]


@pytest.mark.parametrize(
    ("value", "text"), [("yes", "Zed has a lock."), ("no", "Zed has no lock.")]
)
def test_an_editors_slot_for_a_flag_is_true_both_ways(edited, value, text):
    model = edited("templates:\n- name: own\n  pattern: '{name} has a {has_lock}.'\n")
    assert model.generate({"name": "Zed", "has_lock": value}, template_id="own").text == text


def test_a_ban_holds_for_the_search_for_seeds_and_for_pinned_ids(bags, edited):
    records = {"name": "Zed", "price": "$9.50"}
    pinned = bags.segment(records, "Zed costs $9.50.").template_id
    for rules in "ban:\n  phrases: [Costs]\n", f"ban:\n  templates: [{pinned}]\n":
        model = edited(rules)
        for seed in range(20):
            assert model.generate(records, seed=seed).text != "Zed costs $9.50."
        with pytest.raises(phrasemill.FailedPreconditionError, match="bans"):
            model.generate(records, template_id=pinned)
    assert (
        "Costs Less" in edited("ban:\n  phrases: [costs]\n").generate({"name": "Costs Less"}).text
    )


def test_a_model_can_be_held_to_approved_templates(bags, edited):
    model = edited(
        "approved_only: true\ntemplates:\n- name: short\n  pattern: '{name} is {colour}.'\n"
        "- name: long\n  pattern: '{name} is {colour} and costs {price}.'\n"
    )
    reply = model.generate(BAG)
    assert reply.text == "Zed is red and costs $9.50."
    assert [one.record.type for one in reply.omitted] == ["has_lock"]
    with pytest.raises(phrasemill.FailedPreconditionError, match="approved"):
        model.generate(BAG, template_id=bags.generate(BAG).template_id)
    with pytest.raises(phrasemill.FailedPreconditionError, match="colour"):
        model.generate({"name": "Zed"})


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (
            "templates:\n- name: a\n  pattern: '{name} is {size}.'\n",
            "line 3: {size} is not a record",
        ),
        ("templates:\n- name: a\n  pattern: {name} is red.\n", "line 3: .* in quotes"),
        ("templates:\n- name: a\n  id: t1.oops\n", "line 3: "),
        ("templates:\n- name: a\n", "line 2: a template needs"),
        ("\nbans:\n  phrases: [red]\n", "line 2: unknown key 'bans'"),
        ("ban:\n  phrases: red\n", "line 2: expected a list"),
        ("approved_only: true\n", "line 1: .* no template"),
    ],
)
def test_a_mistake_in_the_file_is_reported_by_line(edited, rules, message):
    with pytest.raises(phrasemill.FailedPreconditionError, match=message):
        edited(rules)
