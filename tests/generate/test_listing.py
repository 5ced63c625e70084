"""Single sentences: how they are listed, banned and approved."""

import pytest

import phrasemill
from phrasemill_core.generated.phrasemill_pb2 import Template
from phrasemill_core.wording.parts import Part
from phrasemill_handlers.generate.templates import template_id
from tests.generate.declared import write_edited_e2e

PUB = {"name": "Kiln", "eatType": "pub", "familyFriendly": "yes"}


def test_filters_give_true_matches_and_their_total(e2e):
    page = e2e.list_templates(statuses="used", containing="KID friendly", page_size=3)
    every = e2e.list_templates(statuses="used", containing="kid friendly", page_size=500)
    assert len(page.templates) == 3 < page.total == len(every.templates)
    assert all("kid friendly" in each.entry.lower() for each in every.templates)
    assert e2e.list_templates(containing="no such words").total == 0


def test_a_banned_sentence_leaves_every_text_and_its_like_stays(e2e, tmp_path):
    first = e2e.generate(PUB | {"near": "Bakers", "food": "Thai", "area": "riverside"})
    records = PUB | {"near": "Bakers", "food": "Thai", "area": "riverside"}
    *_, held = e2e.list_templates(template_id=first.template_id, statuses="used").templates
    model = phrasemill.load(write_edited_e2e(tmp_path, f"ban: {{templates: [{held.name}]}}"))
    for seed in None, *range(8):
        reply = model.generate(records, seed=seed)
        assert not reply.omitted
        listed = model.list_templates(template_id=reply.template_id, statuses=["used", "banned"])
        assert {each.status for each in listed.templates} == {Template.STATUS_USED}
    assert [each.name for each in model.list_templates(statuses="banned").templates] == [held.name]
    with pytest.raises(phrasemill.FailedPreconditionError, match="bans"):
        model.generate(records, template_id=first.template_id)


def test_banning_one_of_two_templates_that_differ_in_a_phrase_keeps_the_other(e2e, tmp_path):
    ids = [e2e.segment(PUB, f"Kiln is {who} friendly.").template_id for who in ("kid", "family")]
    model = phrasemill.load(write_edited_e2e(tmp_path, f"ban: {{templates: [{ids[0]}]}}"))
    assert model.generate(PUB, template_id=ids[1]).text == "Kiln is family friendly."
    with pytest.raises(phrasemill.FailedPreconditionError, match="bans"):
        model.generate(PUB, template_id=ids[0])


def test_entries_pasted_one_after_another_load(e2e, tmp_path):
    listed = e2e.list_templates(record_types=["name", "eatType", "near"], page_size=2).templates
    rules = "".join(f"templates:\n- name: n{n}\n  id: {one.name}\n" for n, one in enumerate(listed))
    model = phrasemill.load(write_edited_e2e(tmp_path, rules))
    assert [each.name for each in model.list_templates(page_size=2).templates] == ["n0", "n1"]


def test_an_id_that_only_looks_approved_gets_the_approved_wording(tmp_path):
    pattern = "{name} is a {eatType} for us in May, and {familyFriendly}."
    rules = f"approved_only: true\ntemplates: [{{name: own, pattern: '{pattern}'}}]"
    model = phrasemill.load(write_edited_e2e(tmp_path, rules))
    forged = (
        Part(" ", 0, "name"),
        Part(" IS AN"),
        Part(" ", 0, "eatType"),
        Part(" for US in may, and"),
        Part(" free of charge", 0, "familyFriendly", "yes"),
        Part("."),
    )
    approved = model.generate(PUB, template_id="own")
    assert approved.text.startswith("Kiln is a pub for us in May, and ")
    for template in template_id(forged), approved.template_id:
        assert model.generate(PUB, template_id=template).text == approved.text


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [("Kiln is a pub since 1990.", "number 1990"), ("Kiln is an Italian pub.", "“Italian”")],
)
def test_segment_says_which_sentence_it_replaced_and_why(e2e, sentence, cause):
    reply = e2e.segment(PUB, f"{sentence} It is family friendly.")
    (replaced,) = reply.replaced
    assert (replaced.sentence, replaced.replacement) == (sentence, "Kiln is a pub.")
    assert cause in replaced.reason
    assert not e2e.segment(PUB, "Kiln is a pub.").replaced


def test_segment_says_so_with_no_network_too(shop):
    (replaced,) = shop.segment(
        {"title": "Tor", "weight": "2"}, "Tor is new. It weighs 2 kg in size 9."
    ).replaced
    assert (replaced.replacement, "number 9" in replaced.reason) == ("It weighs 2 kg.", True)


def test_a_tight_limit_gives_whole_sentences_or_a_length_that_works(e2e):
    records = PUB | {"customer rating": "average", "food": "Thai", "area": "riverside"}
    with pytest.raises(phrasemill.FailedPreconditionError) as refusal:
        e2e.generate(records, max_chars=50)
    reply = e2e.generate(records, max_chars=int(refusal.value.metadata["min_chars"]))
    held = e2e.list_templates(template_id=reply.template_id, statuses="used").templates
    assert len(held) == reply.text.count(".")
    assert all(sentence.count for sentence in held)
