"""The promises of Generate, on made-up records."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import phrasemill
from benchmarks.eager import load_eager
from tests.generate.tiny import bag_examples

VALUES = st.one_of(
    st.sampled_from(
        ["high", "cheap", "riverside", "pub", "The Mill", "Brew Co.", "1", "5 out of 5"]
    ),
    st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=12)
    .map(str.strip)
    .filter(bool),
)
COPIED = ["name", "eatType", "food", "priceRange", "customer rating", "area", "near"]
RECORDS = st.fixed_dictionaries(
    {}, optional=dict.fromkeys(COPIED, VALUES) | {"familyFriendly": st.sampled_from(["yes", "no"])}
).filter(bool)
SEEDS = st.none() | st.integers(0, 2**64 - 1)
quick = settings(max_examples=120, derandomize=True, deadline=None, database=None)


@quick
@given(RECORDS, SEEDS)
def test_each_record_is_said_once_and_nothing_else_has_a_number(e2e, records, seed):
    reply = e2e.generate(records, seed=seed)
    assert not reply.omitted
    for segment in reply.segments:
        assert reply.text[segment.span.start : segment.span.end] == segment.text
        assert segment.record_indexes or not re.search(r"[\d<>{}]", segment.text)
    for index, (name, value) in enumerate(records.items()):
        said = [segment.text for segment in reply.segments if index in segment.record_indexes]
        if name == "familyFriendly":
            assert bool(re.search(r"\b(not?|non)\b", " ".join(said), re.I)) == (value == "no")
        else:
            assert said == [value]


@quick
@given(RECORDS, SEEDS)
def test_an_id_gives_its_text_again_and_order_does_not_matter(e2e, records, seed):
    reply = e2e.generate(records, seed=seed)
    backwards = dict(reversed(records.items()))
    for again in (
        e2e.generate(backwards, seed=seed),
        e2e.generate(records, seed=seed, template_id=reply.template_id),
    ):
        assert (again.text, again.template_id) == (reply.text, reply.template_id)


@quick
@given(st.text(max_size=40) | st.binary(max_size=60).map(lambda data: "t1." + data.hex()))
def test_a_made_up_id_is_not_found(e2e, template_id):
    with pytest.raises(phrasemill.NotFoundError):
        e2e.generate({"name": "Aromi"}, template_id=template_id + "?")


@pytest.mark.parametrize("seed", [None, 7])
def test_caches_batches_and_runtimes_change_no_reply(bags_training, seed):
    bundle, rows = bags_training[0], [example.records for example in bag_examples(30, seed=1)]
    uncached = phrasemill.load(bundle, cache_size=0)
    expected = [
        (one.text, one.template_id) for one in (uncached.generate(row, seed=seed) for row in rows)
    ]
    others = [
        phrasemill.load(bundle, cache_size=3),
        phrasemill.load(bundle, runtime="torchscript"),
        load_eager(bundle),
    ]
    for model in uncached, *others:
        replies = model.generate_batch(rows + rows, seed=seed)
        assert [(one.text, one.template_id) for one in replies] == expected + expected
