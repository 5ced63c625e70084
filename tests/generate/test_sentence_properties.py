"""The promises of Generate, on made-up sentences and records."""

import json
import random
import re

import pytest

import phrasemill
from phrasemill_core.limits import MAX_ALTERNATIVES, MAX_RECORDS
from tests.generate.declared import write_declared

WORDS = ["has", "with", "a", "the", "near", "per", "fine", "open", "rooms"]
KINDS = {
    "title": ({"kind": "name"}, ["Qa", "The Qb", "Qc Co."]),
    "colour": ({"kind": "text"}, ["Qd", "Qe <&>", "N/A"]),
    "parts": ({"kind": "list"}, ["Qf, Qg", "Qh"]),
    "count": ({"kind": "number"}, ["1", "27", "many"]),
    "price": ({"kind": "money", "currency": "USD"}, ["345", "6.89"]),
    "sold": ({"kind": "flag", "words": {"true": "Qi"}}, ["yes", "no"]),
}


def made_up_words(chance, free, depth=0):
    """Uses each column of `free` at most once on any path."""
    pieces = []
    for _ in range(chance.randint(1, 3)):
        pieces.append(" " + chance.choice(WORDS))
        kind = chance.choice(["slot", "slot", "optional", "choice"][: 4 if depth < 2 else 2])
        if kind == "choice":
            shared = [free.pop() for _ in range(min(len(free), chance.randint(0, 2)))]
            options = [made_up_words(chance, shared.copy(), depth + 1) for _ in range(3)]
            pieces.append(f"({'|'.join(options)})")
        elif free:
            slot = " {" + free.pop() + chance.choice(["", "", "", ":or", ":one", ":several"]) + "}"
            pieces.append(
                slot if kind == "slot" else f"[{slot}{made_up_words(chance, free, depth + 1)}]"
            )
    return "".join(pieces)


def made_up_model(chance, folder):
    sentences = ["This is {title}"]
    for _ in range(8):
        say = "It" + made_up_words(chance, chance.sample(list(KINDS), 3))
        when = {"say": say, "when": {"sold": chance.random() < 0.5}}
        sentences.insert(chance.randint(0, len(sentences)), when if chance.random() < 0.2 else say)
    rules = {"columns": {name: kind for name, (kind, _) in KINDS.items()}, "sentences": sentences}
    return write_declared(folder, json.dumps(rules))


def made_up_records(chance):
    return {
        name: chance.sample(values, 1 if name == "title" else chance.randint(1, 2))
        for name, (_, values) in KINDS.items()
        if name == "title" or chance.random() < 0.7
    }


@pytest.mark.parametrize("number", range(12))
def test_every_wording_keeps_the_promises(tmp_path, number):
    chance = random.Random(number)
    folder = made_up_model(chance, tmp_path / "model")
    model, uncached = phrasemill.load(folder), phrasemill.load(folder, cache_size=0)
    for _ in range(15):
        records, seed = made_up_records(chance), chance.choice([None, 0, 2**64 - 1])
        reply = model.generate(records, seed=seed, num_alternatives=2)
        again = uncached.generate(dict(reversed(records.items())), seed=seed)
        assert (again.text, again.template_id) == (reply.text, reply.template_id)
        cells = [(name, cell) for name, values in records.items() for cell in values]
        omitted = [cells.index((one.record.type, one.record.value)) for one in reply.omitted]
        with pytest.raises(phrasemill.FailedPreconditionError) as refusal:
            model.generate(records, max_chars=1)
        least = int(refusal.value.metadata["min_chars"])
        shortest = model.generate(records, max_chars=least)
        assert len(shortest.text) == least
        for one in reply, shortest, *reply.alternatives:
            said = [index for segment in one.segments for index in segment.record_indexes]
            assert sorted([*said, *omitted]) == [*range(len(cells))]
            marks = re.findall(r"Q\w|\d[\d.]*\d|\d", one.text)
            assert len(marks) == len(set(marks)), one.text
            assert not re.search(r"  | [.,]|\.\.|[][{}|]|N/A|many|\b(the|a) The\b", one.text)
            assert all(
                one.text[each.span.start : each.span.end] == each.text for each in one.segments
            )
            assert model.generate(records, template_id=one.template_id).text == one.text


def test_any_sentence_loads_or_is_a_mistake_by_line(tmp_path):
    chance = random.Random(0)
    marks = [*"[](){}|\\ .a:", "{a}", "{b}", "<b>"]
    outcomes = set()
    for _ in range(150):
        say = "{a}" + "".join(chance.choices(marks, k=chance.randint(1, 5)))
        rules = json.dumps({"columns": {"a": {}, "b": {}}, "sentences": [say]})
        try:
            model = phrasemill.load(write_declared(tmp_path / "model", rules))
        except phrasemill.FailedPreconditionError as error:
            assert "line 1: " in error.message
            outcomes.add("mistake")
        else:
            assert model.generate({"a": "Qa", "b": "Qb"}).text.count("Qa") == 1
            outcomes.add("text")
    assert outcomes == {"mistake", "text"}


def test_the_widest_call_with_countless_wordings_is_answered(declared):
    """There are 4**256 wordings, so this ends only if none of the steps lists them."""
    names = [f"c{number}" for number in range(MAX_RECORDS)]
    parts = [f"[ (with|and|plus|and also) {{{name}}}]" for name in names]
    sentences = ["It comes" + "".join(parts[start : start + 64]) for start in range(0, 256, 64)]
    rules = {"sentences": sentences, "ban": {"phrases": ["comes with"]}}
    model = declared(json.dumps(rules), record_types={name: [] for name in names})
    records = dict.fromkeys(names, "x")
    reply = model.generate(records, seed=1, num_alternatives=MAX_ALTERNATIVES)
    assert len(reply.alternatives) == MAX_ALTERNATIVES
    short = model.generate(records, max_chars=len(reply.text) - 100)
    assert [one.text.count(" x") for one in (reply, short)] == [MAX_RECORDS] * 2
    assert model.generate(records, template_id=reply.template_id).text == reply.text
