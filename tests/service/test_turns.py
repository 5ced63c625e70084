"""Whose work runs when, and when it stops. Costs are stated, so nothing is timed."""

import math
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import phrasemill
from phrasemill.service import costs, turns
from phrasemill.service.costs import Line
from phrasemill.service.job_queue import STUCK_SECONDS
from phrasemill.service.turns import Ticket, Turns
from phrasemill_core.deadline import check_deadline
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_handlers import frames, served
from tests.servers import wait_until
from tests.service.calls import GENERATE, PUB, Plain, failure_of, stalled, statuses, wait_for_depth

HEAVY, OTHER_HEAVY = Line("a", "Compress", "news"), Line("b", "Compress", "news")
NEIGHBOUR = Line("c", "Compress", "news")
SMALL, LARGE = 100, 30_000


@pytest.fixture
def queue():
    return Turns(max_batch=32)


def add(queue, line, count=1, size=SMALL):
    for _ in range(count):
        queue.add(Ticket(line, frames.Job(0, math.inf, bytes(size)), None, 0))


def teach(queue, line, seconds):
    add(queue, line)
    queue.learn(queue.take([]), seconds)


def lines_of(batch):
    return [ticket.line for ticket in batch]


def test_a_call_does_not_wait_behind_anothers_batch(queue):
    teach(queue, HEAVY, 0.001)
    add(queue, HEAVY, 256)
    add(queue, NEIGHBOUR)
    assert lines_of(queue.take([]))[:3] == [HEAVY, NEIGHBOUR, HEAVY]


def test_a_new_caller_gets_a_batch_only_once_one_of_its_jobs_is_measured(queue):
    add(queue, HEAVY, 256)
    (first,) = queue.take([])
    queue.learn([first], turns.QUICK_SECONDS / 4.5)
    assert len(queue.take([])) == 4


def test_a_large_job_runs_alone(queue):
    add(queue, HEAVY, 256, LARGE)
    add(queue, NEIGHBOUR)
    assert [lines_of(queue.take([])) for _ in range(3)] == [[HEAVY], [NEIGHBOUR], [HEAVY]]


@pytest.mark.parametrize(("second", "seconds"), [(HEAVY, 0.1), (HEAVY, 3), (OTHER_HEAVY, 3)])
def test_small_jobs_that_prove_slow_leave_a_worker_to_a_quick_caller(queue, second, seconds):
    teach(queue, NEIGHBOUR, 0.01)
    for line in (HEAVY, second):
        teach(queue, line, seconds)
    add(queue, HEAVY)
    add(queue, second, 255)
    (running,) = queue.take([None])
    assert queue.take([running]) == []
    add(queue, NEIGHBOUR)
    (quick,) = queue.take([running])
    assert quick.line == NEIGHBOUR
    assert lines_of(queue.take([quick])) == [second]


def test_slow_work_gets_every_worker_once_no_quick_caller_is_about(queue, monkeypatch):
    teach(queue, NEIGHBOUR, 0.01)
    add(queue, HEAVY, 2, LARGE)
    running = queue.take([None])
    monkeypatch.setattr(turns, "RESERVE_SECONDS", -1)
    assert lines_of(queue.take(running)) == [HEAVY]


@settings(max_examples=50, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("xy"), st.integers(0, 5000))))
def test_every_job_runs_once_and_in_its_lines_order(jobs):
    queue, ran = Turns(max_batch=4), []
    for place, (connection, model, size) in enumerate(jobs):
        queue.add(Ticket(Line(connection, "", model), frames.Job(0, 0, bytes(size)), None, place))
    while batch := queue.take([None]):
        assert len(batch) <= 4 and len({ticket.line.model for ticket in batch}) == 1
        queue.learn(batch, 0.01)
        ran += batch
    assert queue.depth == queue.size == 0
    assert [(*each.line, each.arrived) for each in sorted(ran, key=lambda each: each.line)] == (
        sorted((connection, "", model, place) for place, (connection, model, _) in enumerate(jobs))
    )


def test_estimates_are_kept_for_a_bounded_number_of_connections():
    known = costs.Costs()
    for port in range(2 * costs.MAX_ESTIMATES):
        known.learn([(Line(str(port), "Generate", "e2e"), SMALL, 0.01)], 1)
    assert len(known._seconds) == costs.MAX_ESTIMATES


class Endless:
    """A model that works until it is stopped on any request with a template."""

    def handle(self, requests):
        while any(request.template_id for request in requests):
            check_deadline()
        return [pb.GenerateResponse(text="fine") for _ in requests]


def job(seconds_left, request=GENERATE):
    return frames.Job(0, time.monotonic() + seconds_left, request.SerializeToString())


def test_a_job_that_expired_on_its_way_is_dropped_and_its_neighbour_answered():
    endless = pb.GenerateRequest(template_id="x")
    late, in_time = served.answer_in_time(Endless(), [job(-1, endless), job(math.inf)])
    assert (late.status, in_time.text) == ("DEADLINE_EXCEEDED", "fine")


def test_work_with_no_deadline_stops_before_its_worker_is_taken_for_stuck(monkeypatch):
    assert served.ALONE_SECONDS < STUCK_SECONDS
    monkeypatch.setattr(served, "ALONE_SECONDS", 0.01)
    (error,) = served.answer_in_time(
        Endless(), [job(math.inf, pb.GenerateRequest(template_id="x"))]
    )
    assert (error.status, error.message) == (
        "DEADLINE_EXCEEDED",
        "the work was stopped after 0.01 s",
    )


def test_a_model_in_process_stops_at_the_timeout(light_store):
    model = phrasemill.load(light_store)
    model._handler = Endless()
    kind, *_ = failure_of(model.generate, PUB, template_id="x", timeout=0.01)
    assert kind is phrasemill.DeadlineExceededError


ENDLESS_WORKER = """
import time
from phrasemill_core.deadline import check_deadline
from phrasemill_handlers import served
from phrasemill_handlers.generate.handler import GenerateHandler

def handle(self, requests, answer=GenerateHandler.handle):
    while any(request.template_id for request in requests):
        time.sleep(0.01)
        check_deadline()
    return answer(self, requests)

GenerateHandler.handle, served.TOGETHER_SECONDS = handle, 0.1
"""


def test_an_endless_job_stops_at_its_deadline_and_fails_none_of_its_batch(light_server):
    with light_server(worker=ENDLESS_WORKER) as server, Plain(server) as plain:
        with stalled(server, plain):
            others = [plain.start() for _ in range(3)]
            wait_for_depth(server, 3)
            like_them = pb.GenerateRequest(records=GENERATE.records, template_id="x")
            endless = plain.start(request=like_them, timeout=2)
            wait_until(lambda: endless.done() or server.metric("queue_depth") == 4)
        assert statuses([*others, endless]) == {"OK": 3, "DEADLINE_EXCEEDED": 1}
        assert plain.start().result().text
        assert server.metric("worker_restarts_total") == 0
