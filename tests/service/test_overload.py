"""A full queue, on both engines. Workers are stopped by a signal, so nothing here is timed."""

import http.client
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import phrasemill
from phrasemill import rpc
from phrasemill.service.job_queue import MAX_QUEUE_BYTES
from phrasemill.status import error_from_call
from phrasemill_core.generated import phrasemill_pb2 as pb
from tests.servers import fetch, wait_until
from tests.service.calls import (
    GENERATE,
    GENERATE_JSON,
    PUB,
    QUEUE_SIZE,
    Plain,
    stalled,
    statuses,
    wait_for_depth,
)


def batch_of(size):
    return pb.BatchGenerateRequest(requests=[GENERATE] * size)


@pytest.fixture
def plain(server):
    with Plain(server) as channel:
        yield channel


@pytest.mark.parametrize(
    ("method", "request_"),
    [(rpc.GENERATE, GENERATE), (rpc.BATCH_GENERATE, batch_of(1))],
    ids=["single-calls", "one-item-batches"],
)
def test_a_burst_fills_the_queue_and_the_rest_is_refused_at_once(server, plain, method, request_):
    with stalled(server, plain):
        calls = [plain.start(method, request_) for _ in range(2000)]
        wait_until(lambda: sum(call.done() for call in calls) == 2000 - QUEUE_SIZE)
        refused = [error_from_call(call) for call in calls if call.done()]
        assert {error.reason for error in refused} == {"QUEUE_FULL"}
    assert statuses(calls) == {"OK": QUEUE_SIZE, "RESOURCE_EXHAUSTED": 2000 - QUEUE_SIZE}


def test_the_queue_counts_items_and_takes_a_batch_whole_or_not_at_all(server, plain):
    with stalled(server, plain):
        first = plain.start(rpc.BATCH_GENERATE, batch_of(QUEUE_SIZE - 2))
        wait_for_depth(server, QUEUE_SIZE - 2)
        assert plain.start(rpc.BATCH_GENERATE, batch_of(3)).code().name == "RESOURCE_EXHAUSTED"
        last = plain.start(rpc.BATCH_GENERATE, batch_of(2))
        wait_for_depth(server, QUEUE_SIZE)
        assert server.post("batch-generate", {"requests": [GENERATE_JSON] * 9})[0] == 429
    assert statuses([first, last]) == {"OK": 2}


def test_a_queue_that_one_caller_has_filled_still_takes_anothers_call(server, plain, client):
    with ThreadPoolExecutor(1) as beside, stalled(server, plain):
        full = plain.start(rpc.BATCH_GENERATE, batch_of(QUEUE_SIZE))
        wait_for_depth(server, QUEUE_SIZE)
        neighbour = beside.submit(client.generate, PUB)
        wait_until(lambda: neighbour.done() or server.metric("queue_depth") > QUEUE_SIZE)
    assert neighbour.result().text
    assert full.code().name == "OK"


def test_large_requests_fill_the_queue_by_their_size(embedded):
    record = pb.Record(type="🍽" * 2000, value="🍽" * 2000)
    large = pb.GenerateRequest(records=[record] * 256).SerializeToString()
    fitting = MAX_QUEUE_BYTES // len(large)
    with Plain(embedded) as plain, stalled(embedded, plain):
        calls = [plain.start(request=large) for _ in range(fitting)]
        wait_for_depth(embedded, fitting)
        assert error_from_call(plain.start(request=large)).reason == "QUEUE_FULL"
        for call in calls:
            call.cancel()
        wait_for_depth(embedded, 0)


def test_probes_are_answered_while_saturated(server, plain):
    with stalled(server, plain):
        waiting = plain.start(rpc.BATCH_GENERATE, batch_of(QUEUE_SIZE))
        wait_for_depth(server, QUEUE_SIZE)
        assert server.is_ready()
        assert fetch(f"{server.admin}/healthz")[0] == 200
        assert plain.health() == "SERVING"
        assert plain.start(rpc.LIST_MODELS, b"").result().models
    assert waiting.code().name == "OK"


def test_expired_and_cancelled_calls_free_their_places_and_never_run(server, plain):
    run_before = server.metric("batch_size_sum")
    expired_before = server.metric("requests_total", status="DEADLINE_EXCEEDED")

    def let_one_expire():
        # A call that a busy machine delivers late may count as cancelled, or never arrive.
        assert plain.start(timeout=0.5).code().name == "DEADLINE_EXCEEDED"
        wait_for_depth(server, 7)
        return server.metric("requests_total", status="DEADLINE_EXCEEDED") > expired_before

    with stalled(server, plain) as held:
        cancelled = [plain.start(), plain.start(rpc.BATCH_GENERATE, batch_of(5))]
        browser = http.client.HTTPConnection(server.http.removeprefix("http://"))
        browser.request("POST", "/v1/generate", json.dumps(GENERATE_JSON))
        wait_for_depth(server, 7)
        wait_until(let_one_expire)
        for call in cancelled:
            call.cancel()
        browser.close()
        wait_for_depth(server, 0)
    assert statuses(held) == {"OK": len(held)}
    assert server.metric("batch_size_sum") - run_before == len(held)


def test_waiting_calls_run_in_batches(server, plain):
    batches_before = server.metric("batch_size_count")
    with stalled(server, plain) as held:
        calls = [plain.start() for _ in range(200)]
        wait_for_depth(server, 200)
    assert statuses([*held, *calls]) == {"OK": 200 + len(held)}
    assert server.metric("batch_size_count") - batches_before < 20


def test_the_client_has_a_deadline(server, plain, client):
    with stalled(server, plain), pytest.raises(phrasemill.DeadlineExceededError):
        client.generate(PUB, timeout=0.2)


def test_the_client_retries_a_refusal(server, plain, client):
    def refusals():
        return server.metric("requests_total", status="RESOURCE_EXHAUSTED")

    before = refusals()
    with stalled(server, plain):
        blocker = plain.start(rpc.BATCH_GENERATE, batch_of(QUEUE_SIZE))
        wait_for_depth(server, QUEUE_SIZE)
        with pytest.raises(phrasemill.ResourceExhaustedError) as refusal:
            client.generate_batch([PUB] * 9)
        blocker.cancel()
    assert refusal.value.reason == "QUEUE_FULL"
    assert refusals() - before == 5
