"""What a caller sees. Every test runs against both engines, with a model in process as witness."""

import asyncio
import json
import subprocess

import grpc
import pytest
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_status import rpc_status
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import phrasemill
from phrasemill import rpc
from phrasemill.channel import SERVICE_CONFIG
from phrasemill_core.bundled import bundled_store
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import MAX_MESSAGE_BYTES
from tests.programs import require_program
from tests.servers import PATIENCE_SECONDS
from tests.service.calls import (
    GENERATE,
    GENERATE_JSON,
    PUB,
    ROWS,
    SENTENCE,
    SENTENCES,
    Plain,
    failure_of,
)


def wording(reply):
    """A reply without its scores, whose last digits may depend on the batch."""
    alternatives = [(each.text, each.template_id) for each in reply.alternatives]
    return reply.text, reply.template_id, reply.segments[:], reply.omitted[:], alternatives


def test_generate_is_the_same_in_process_and_remote(client, e2e):
    for row in ROWS:
        for options in ({}, {"seed": 2**64 - 1, "num_alternatives": 3}):
            assert wording(client.generate(row, **options)) == wording(e2e.generate(row, **options))


def test_compress_is_the_same_in_process_and_remote(client, news):
    for sentence in SENTENCES:
        for options in ({"ratio": 0.7}, {"max_chars": 60, "mode": "rewrite"}):
            assert client.compress(sentence, **options) == news.compress(sentence, **options)


def test_templates_are_listed_found_and_followed(client, e2e):
    page = client.list_templates(page_size=3)
    assert page == e2e.list_templates(page_size=3)
    following = client.list_templates(page_size=3, page_token=page.next_page_token)
    assert len({each.id for each in [*page.templates, *following.templates]}) == 6
    text = "Blue Spice is a pub in the riverside area."
    found = client.segment(PUB, text)
    assert found == e2e.segment(PUB, text)
    assert client.generate(PUB, template_id=found.template_id).text == text


def test_models_are_listed_as_in_process(client, e2e, news):
    listed = client.list_models().models
    assert listed == [*e2e.list_models().models, *news.list_models().models]
    assert [(model.name, model.is_default) for model in listed] == [("e2e", True), ("news", True)]


@pytest.mark.parametrize(
    ("records", "options", "kind"),
    [
        ({}, {}, phrasemill.InvalidArgumentError),
        ({"sku": "7"}, {}, phrasemill.InvalidArgumentError),
        ({"name": "x" * 2001}, {}, phrasemill.InvalidArgumentError),
        ({"food": ["Thai"] * 257}, {}, phrasemill.InvalidArgumentError),
        (PUB, {"num_alternatives": 17}, phrasemill.InvalidArgumentError),
        (PUB, {"template_id": "nothing-has-this-name"}, phrasemill.NotFoundError),
        (PUB, {"max_chars": 5}, phrasemill.FailedPreconditionError),
    ],
)
def test_generate_fails_the_same_in_process_and_remote(client, e2e, records, options, kind):
    failure = failure_of(client.generate, records, **options)
    assert failure == failure_of(e2e.generate, records, **options)
    assert failure[0] is kind


@pytest.mark.parametrize(
    ("sentence", "options", "field"),
    [
        ("", {"ratio": 0.5}, "sentence"),
        ("word " * 513, {"ratio": 0.5}, "sentence"),
        (SENTENCE, {"ratio": float("nan")}, "ratio"),
        (SENTENCE, {"ratio": 0.5, "keep": ["absent"]}, "keep"),
    ],
    ids=["empty", "long", "nan", "keep"],
)
def test_compress_fails_the_same_in_process_and_remote(client, news, sentence, options, field):
    failure = failure_of(client.compress, sentence, **options)
    assert failure == failure_of(news.compress, sentence, **options)
    assert (failure[0], failure[3]["field"]) == (phrasemill.InvalidArgumentError, field)


def test_a_model_is_a_name_and_never_a_path(client):
    folder = bundled_store() / "e2e"
    for name in (str(folder), f"../{folder.parent.name}/e2e", "./e2e"):
        assert failure_of(client.generate, PUB, model=name)[0] is phrasemill.NotFoundError


def test_a_model_of_the_wrong_kind_has_one_reason_on_every_path(client, e2e, news):
    for generating, compressing in ((client, client), (news, e2e)):
        reasons = [
            failure_of(generating.generate, PUB, model="news")[2],
            failure_of(generating.segment, PUB, "A pub.", model="news")[2],
            failure_of(generating.list_templates, model="news")[2],
            generating.generate_batch([PUB], model="news")[0].reason,
            failure_of(compressing.compress, SENTENCE, ratio=0.5, model="e2e")[2],
            compressing.compress_batch([SENTENCE], ratio=0.5, model="e2e")[0].reason,
        ]
        assert reasons == ["WRONG_KIND"] * 6


def test_a_bad_item_fails_alone_and_in_its_place(server, e2e):
    rows = [{**PUB, "name": f"Venue {number}"} for number in range(32)]
    rows[13] = {}
    requests = [pb.GenerateRequest(records=[{"type": k, "value": r[k]} for k in r]) for r in rows]
    with Plain(server) as plain:
        batch = pb.BatchGenerateRequest(requests=requests)
        results = plain.start(rpc.BATCH_GENERATE, batch).result().results
    assert [each.response.text for each in results] == [
        e2e.generate(row).text if row else "" for row in rows
    ]
    assert [each.error.code for each in results] == [0] * 13 + [3] + [0] * 18


def test_a_batch_of_any_length_gives_the_texts_of_single_calls(client, e2e, news):
    texts = [reply.text for reply in client.generate_batch(ROWS * 70, seed=1)]
    assert texts == [e2e.generate(row, seed=1).text for row in ROWS] * 70
    replies = client.compress_batch(SENTENCES, ratio=0.7)
    assert replies == [news.compress(sentence, ratio=0.7) for sentence in SENTENCES]


def test_replies_too_large_for_one_message_all_arrive(client):
    rows = [{"name": f"{number} " + "n" * 1990, "near": "m" * 2000} for number in range(256)]
    replies = client.generate_batch(rows, num_alternatives=8)
    assert sum(reply.ByteSize() for reply in replies) > MAX_MESSAGE_BYTES
    assert all(row["name"] in reply.text for row, reply in zip(rows, replies, strict=True))


@pytest.mark.parametrize(
    ("method", "request_", "field"),
    [
        (rpc.GENERATE, b"\xff\xff\xff", "request"),
        (rpc.COMPRESS, pb.CompressRequest(sentence="x" * MAX_MESSAGE_BYTES), "request"),
        (rpc.BATCH_GENERATE, pb.BatchGenerateRequest(), "requests"),
        (rpc.BATCH_GENERATE, pb.BatchGenerateRequest(requests=[GENERATE] * 257), "requests"),
    ],
    ids=["garbled", "oversized", "empty-batch", "long-batch"],
)
def test_a_bad_message_gets_standard_error_details(server, method, request_, field):
    with Plain(server) as plain:
        call, info = plain.start(method, request_), ErrorInfo()
        assert call.code() is grpc.StatusCode.INVALID_ARGUMENT
        assert rpc_status.from_call(call).details[0].Unpack(info)
        assert (info.domain, info.metadata["field"]) == ("phrasemill", field)
        assert plain.start().result().text


def test_an_error_that_quotes_a_long_text_keeps_its_status(client):
    kind, *_ = failure_of(client.compress, SENTENCE, ratio=0.5, keep=["語" * 20_000])
    assert kind is phrasemill.InvalidArgumentError


@settings(
    max_examples=40,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(data=st.data())
def test_a_damaged_template_id_is_unknown_unless_it_still_says_the_same(client, e2e, data):
    whole = e2e.generate(PUB).template_id
    start = data.draw(st.integers(0, len(whole)))
    damaged = whole[:start] + data.draw(st.text(max_size=3)) + whole[start + 2 :]
    (outcome,) = client.generate_batch([PUB], template_id=damaged)
    if isinstance(outcome, phrasemill.PhrasemillError):
        assert (outcome.reason, damaged == whole) == ("UNKNOWN_TEMPLATE", False)
    else:
        assert outcome.text == e2e.generate(PUB).text


def test_the_async_client_has_the_same_replies_and_errors(server, client):
    remote = phrasemill.AsyncClient(server.address, timeout=PATIENCE_SECONDS)

    def calls(api):
        return [
            api.generate(PUB, seed=3),
            api.compress(SENTENCE, ratio=0.7),
            api.generate_batch([PUB]),
            api.compress_batch([SENTENCE], ratio=0.7),
            api.list_templates(page_size=2),
            api.segment(PUB, "Blue Spice is a riverside pub."),
            api.list_models(),
        ]

    async def gather():
        async with remote:
            return await asyncio.gather(*calls(remote), remote.generate({}), return_exceptions=True)

    *replies, error = asyncio.run(gather())
    assert replies == calls(client)
    assert (type(error), error.message) == failure_of(client.generate, {})[:2]


def test_standard_health_answers(server):
    with Plain(server) as plain:
        assert [plain.health(name) for name in ("", rpc.SERVICE, rpc.ACCEPTING)] == ["SERVING"] * 3


def test_grpcurl_lists_the_service_and_calls_both_rpcs(server, e2e, news):
    def grpcurl(verb, request=None):
        body = ["-d", json.dumps(request)] if request else []
        command = [require_program("grpcurl"), "-plaintext", *body, server.address, *verb]
        return subprocess.check_output(command, text=True, timeout=PATIENCE_SECONDS)

    assert rpc.SERVICE in grpcurl(["list"])
    assert len(grpcurl(["list", rpc.SERVICE]).split()) == len(rpc.METHODS)
    generated = grpcurl([f"{rpc.SERVICE}/Generate"], GENERATE_JSON)
    assert json.loads(generated)["text"] == e2e.generate(PUB).text
    compressed = grpcurl([f"{rpc.SERVICE}/Compress"], {"sentence": SENTENCE, "ratio": 0.7})
    assert json.loads(compressed)["text"] == news.compress(SENTENCE, ratio=0.7).text


def test_the_methods_are_those_of_the_proto():
    declared = pb.DESCRIPTOR.services_by_name["PhrasemillService"].methods
    assert [(each.name, each.input_type, each.output_type) for each in declared] == [
        (each.name, each.request.DESCRIPTOR, each.response.DESCRIPTOR) for each in rpc.METHODS
    ]


def manual_blocks(pytestconfig, language):
    manual = (pytestconfig.rootpath / "docs/api.md").read_text()
    return [block.partition("```")[0] for block in manual.split(f"```{language}\n")[1:]]


def test_the_manual_publishes_the_service_config_that_the_client_uses(pytestconfig):
    assert SERVICE_CONFIG in map(json.loads, manual_blocks(pytestconfig, "json"))


def test_the_manuals_python_runs(embedded, pytestconfig, capsys):
    for block in manual_blocks(pytestconfig, "python"):
        exec(block.replace("localhost:50051", embedded.address), {})
    assert "NO_KNOWN_RECORDS" in capsys.readouterr().out
