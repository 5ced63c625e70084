import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import phrasemill
from phrasemill import arguments, batches, rpc
from phrasemill_core.bundled import bundled_store
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import MAX_BATCH_ITEMS, MAX_MESSAGE_BYTES
from phrasemill_handlers.outcomes import ERROR_CLASSES
from tests.service.calls import PUB, ROWS, SENTENCE, failure_of


def pairs_of(records):
    request = arguments.generate_request(records, phrasemill.GenerateRequest())
    return [(record.type, record.value) for record in request.records]


def test_the_public_names_are_these_and_each_is_what_it_says():
    errors = {kind.__name__ for kind in ERROR_CLASSES.values()}
    messages = {
        f"{name}{part}" for name in ("Generate", "Compress") for part in ("Request", "Response")
    }
    expected = {"load", "Model", "Client", "AsyncClient", *messages, *errors}
    assert set(phrasemill.__all__) == set(dir(phrasemill)) == expected
    assert [name for name in expected if getattr(phrasemill, name).__name__ != name] == []
    assert not hasattr(phrasemill, "Server")


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("pass", {"grpc", "numpy", "google.protobuf"}),
        ("phrasemill.Client", {"numpy", "onnxruntime"}),
        ("phrasemill.load('e2e'), phrasemill.load('news')", {"grpc", "torch"}),
    ],
)
def test_only_what_is_used_is_imported(code, unwanted):
    script = f"import json, sys, phrasemill; {code}; print(json.dumps(list(sys.modules)))"
    modules = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    assert unwanted.isdisjoint(modules)


def test_a_list_repeats_its_type_and_an_empty_cell_is_no_record():
    row = {"food": ["Thai", "Greek"], "near": None, "area": float("nan"), "tags": []}
    assert pairs_of(row) == [("food", "Thai"), ("food", "Greek")]


def test_numbers_and_booleans_are_spelled_as_python_holds_them():
    row = [("rooms", 2), ("price", Decimal("1.50")), ("familyFriendly", False)]
    assert pairs_of(row) == [("rooms", "2"), ("price", "1.50"), ("familyFriendly", "false")]


@pytest.mark.parametrize(
    "records", ["name[Zizzi]", ["ab"], None, {"name": {"en": "x"}}, {1: "x"}, {"name": "\ud800"}]
)
def test_records_of_another_shape_are_refused(e2e, records):
    kind, _, _, metadata = failure_of(e2e.generate, records)
    assert (kind, metadata) == (phrasemill.InvalidArgumentError, {"field": "records"})


@pytest.mark.parametrize("option", [{"seed": -1}, {"max_chars": "ten"}, {"template_id": 7}])
def test_a_bad_option_is_named(e2e, option):
    assert failure_of(e2e.generate, PUB, **option)[3] == {"field": next(iter(option))}


def test_statuses_are_given_by_name_alone_or_several():
    def request(**options):
        return arguments.list_templates_request(options)

    assert request(statuses="used", containing="pub") == pb.ListTemplatesRequest(
        statuses=["STATUS_USED"], containing="pub"
    )
    assert request(statuses=("suggested", "dropped", "banned")).statuses == [2, 3, 4]


@pytest.mark.parametrize(
    ("option", "reason"),
    [
        ({"statuses": "approved"}, "MALFORMED"),
        ({"statuses": 1}, "MALFORMED"),
        ({"statuses": ["used"] * 17}, "OVER_LIMIT"),
        ({"containing": "x" * 2001}, "OVER_LIMIT"),
    ],
)
def test_a_bad_filter_of_templates_is_named(e2e, option, reason):
    _, _, found, metadata = failure_of(e2e.list_templates, **option)
    assert (found, [metadata["field"]]) == (reason, list(option))


def test_an_unknown_option_is_a_type_error(e2e):
    with pytest.raises(TypeError, match="'sed'"):
        e2e.generate(PUB, sed=1)


def test_a_lone_keep_phrase_is_not_split_into_letters(news):
    assert "Tuesday" in news.compress(SENTENCE, ratio=0.7, keep="Tuesday").text


def test_a_model_of_the_other_kind_says_what_it_is(e2e):
    with pytest.raises(phrasemill.NotFoundError, match=r"e2e \(generator\)"):
        e2e.compress(SENTENCE, ratio=0.5)


def test_a_folder_loads_like_its_name(e2e):
    by_folder = phrasemill.load(bundled_store() / "e2e", cache_size=0)
    assert by_folder.generate(PUB).text == e2e.generate(PUB).text


def test_an_unknown_model_lists_the_bundled_ones():
    with pytest.raises(phrasemill.NotFoundError, match="e2e, news"):
        phrasemill.load("e3e")


def test_threads_share_a_model(e2e):
    model = phrasemill.load("e2e", cache_size=2)
    with ThreadPoolExecutor(8) as pool:
        texts = list(pool.map(lambda row: model.generate(row).text, ROWS * 20))
    assert texts == [e2e.generate(row).text for row in ROWS] * 20


def test_a_batch_takes_requests_with_options_of_their_own(news):
    own = phrasemill.CompressRequest(sentence=SENTENCE, ratio=1)
    short, whole = news.compress_batch([SENTENCE, own], ratio=0.6)
    assert (short.text, whole.text) == (news.compress(SENTENCE, ratio=0.6).text, SENTENCE)


def test_a_single_item_is_not_a_batch(news):
    assert failure_of(news.compress_batch, SENTENCE, ratio=0.5)[3] == {"field": "requests"}


def test_an_error_survives_a_trip_between_processes():
    error = pickle.loads(pickle.dumps(phrasemill.NotFoundError("gone", "WHY", field="model")))
    assert (error.message, error.reason, error.metadata) == ("gone", "WHY", {"field": "model"})


@settings(max_examples=20, deadline=None, derandomize=True, database=None)
@given(
    small=st.integers(0, 600),
    large=st.lists(st.integers(1_000_000, MAX_MESSAGE_BYTES - 100), max_size=4),
    replies_that_fit=st.integers(20, 300),
)
def test_any_batch_is_sent_within_the_limits_and_answered_in_order(small, large, replies_that_fit):
    sentences = [str(number) for number in range(small)]
    for size in large:
        sentences.insert(size % (small + 1), "x" * size)
    defaults = phrasemill.CompressRequest(ratio=0.5)
    batch = batches.Batch(rpc.BATCH_COMPRESS, sentences, arguments.compress_request, defaults)
    full = phrasemill.InvalidArgumentError("full", rpc.REPLY_FULL)
    for requests in batch.chunks():
        assert 0 < len(requests) <= MAX_BATCH_ITEMS
        assert rpc.BATCH_COMPRESS.request(requests=requests).ByteSize() <= MAX_MESSAGE_BYTES
        batch.answer(
            request.sentence if place < replies_that_fit else full
            for place, request in enumerate(requests)
        )
    assert batch.results == sentences
