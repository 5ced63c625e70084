"""Killing parts of a server, and stopping it."""

import asyncio
import signal
import socket

import uvloop

import phrasemill
from benchmarks.callers import steady_calls
from phrasemill import rpc
from phrasemill.service.embedded import _Link
from phrasemill.status import error_from_call
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_handlers import served
from tests.servers import PATIENCE_SECONDS, fetch, free_port, is_running, wait_until
from tests.service.calls import (
    GENERATE,
    PUB,
    Plain,
    stalled,
    statuses,
    wait_for_depth,
)


def all_gone(processes):
    return wait_until(lambda: not any(map(is_running, processes)))


def test_a_killed_worker_fails_only_its_own_call_and_is_replaced(server):
    restarts = server.metric("worker_restarts_total")
    with Plain(server) as plain:
        with stalled(server, plain) as held:
            waiting = [plain.start() for _ in range(20)]
            wait_for_depth(server, 20)
            server.workers()[0].kill()
        assert statuses(held) == {"OK": 1, "UNAVAILABLE": 1}
        assert [error_from_call(each).reason for each in held if each.exception()] == [
            "WORKER_LOST"
        ]
        assert statuses(waiting) == {"OK": 20}
    wait_until(lambda: server.metric("worker_restarts_total") > restarts)
    wait_until(lambda: server.metric("workers") == 2)
    assert server.metric("worker_restarts_total") == restarts + 1


def test_a_killed_java_fails_only_calls_in_flight_and_leaves_no_worker_behind(torchserve):
    old_workers = torchserve.workers()
    with Plain(torchserve) as plain, stalled(torchserve, plain) as held:
        waiting = [plain.start() for _ in range(20)]
        wait_for_depth(torchserve, 20)
        torchserve.java().kill()
        assert statuses(held) == {"UNAVAILABLE": 2}
        assert wait_until(lambda: not torchserve.is_ready())
        assert all_gone(old_workers)
        assert statuses(waiting) == {"OK": 20}
    wait_until(lambda: torchserve.metric("workers") == 2)
    assert torchserve.is_ready()


def test_the_client_loses_no_call_when_every_worker_is_killed(embedded):
    with embedded.client() as client, steady_calls(client) as outcomes:
        wait_until(lambda: outcomes["OK"] > 20)
        killed = embedded.workers()
        for worker in killed:
            worker.kill()
        assert all_gone(killed)
        wait_until(lambda: embedded.metric("workers") == 2)
    assert list(outcomes) == ["OK"]


def test_a_batch_sent_just_after_its_worker_died_does_not_end_the_front():
    async def send_late():
        ours, theirs = socket.socketpair()
        link = _Link(["e2e"])
        await asyncio.get_running_loop().create_unix_connection(lambda: link, sock=ours)
        theirs.close()
        await link.until_lost()
        return link.exchange("e2e", b"frame").done()

    assert uvloop.run(send_late()) is False


def test_sigterm_turns_readiness_off_and_finishes_what_was_accepted(light_server, engine):
    flags = ("--engine", engine, "--drain-timeout", PATIENCE_SECONDS)
    with light_server(*flags) as server, Plain(server) as plain:
        children = server.descendants()
        with stalled(server, plain) as held:
            accepted = [*held, *(plain.start() for _ in range(20))]
            wait_for_depth(server, 20)
            server.process.send_signal(signal.SIGTERM)
            wait_until(lambda: not server.is_ready())
            assert plain.health() == "NOT_SERVING"
            assert error_from_call(plain.start()).reason == "DRAINING"
        assert statuses(accepted) == {"OK": 21}
        assert server.process.wait(PATIENCE_SECONDS) == 0
        assert not any(map(is_running, children))
        assert not list(server.tmp.iterdir())


def test_a_drain_that_runs_out_of_time_answers_unavailable(light_server):
    flags = ("--drain-timeout", 0)
    with light_server(*flags) as server, Plain(server) as plain, stalled(server, plain) as held:
        accepted = [*held, plain.start()]
        wait_for_depth(server, 1)
        assert server.stop() == 0
        assert statuses(accepted) == {"UNAVAILABLE": 2}


def test_a_killed_front_leaves_no_process_behind(light_server, engine):
    with light_server("--engine", engine) as server:
        children = server.descendants()
        server.process.kill()
        assert children
        assert all_gone(children)


def test_restarting_two_replicas_in_turn_loses_no_call(light_server):
    ports = [free_port(), free_port()]

    def replica(port):
        return light_server("--port", port, "--max-connection-age", 1)

    def until_used(server):
        wait_until(lambda: server.metric("requests_total", status="OK") > 50)

    with (
        replica(ports[0]) as first,
        replica(ports[1]) as second,
        phrasemill.Client([f"localhost:{port}" for port in ports]) as client,
        steady_calls(client) as outcomes,
    ):
        until_used(first)
        until_used(second)
        assert first.stop() == 0
        with replica(ports[0]) as first_again:
            until_used(first_again)
            assert second.stop() == 0
            with replica(ports[1]) as second_again:
                until_used(second_again)
                seen = dict(outcomes)
    assert list(seen) == ["OK"]


def test_a_connection_is_renewed_at_its_maximum_age(light_server):
    with light_server("--max-connection-age", 0.2) as server:
        front, peers = server.front(), set()
        port = int(server.address.rpartition(":")[2])

        def call_and_count_peers():
            client.generate(PUB)
            connections = front.net_connections()
            peers.update(each.raddr for each in connections if each.raddr and each.laddr[1] == port)
            return len(peers)

        with phrasemill.Client(f"dns:///localhost:{port}") as client:
            assert wait_until(lambda: call_and_count_peers() >= 3)


def waiting_for(gate):
    """A patch with which a worker does not load while the file `gate` exists."""
    return f"import os, time\nwhile os.path.exists({str(gate)!r}): time.sleep(0.02)"


def test_a_stuck_worker_is_ended_and_replaced(light_server):
    front = "from phrasemill.service import job_queue; job_queue.STUCK_SECONDS = 1"
    with light_server(front=front) as server, Plain(server) as plain:
        stuck = server.workers()
        with stalled(server, plain) as held:
            assert error_from_call(held[0]).reason == "WORKER_LOST"
            assert all_gone(stuck)
        with server.client() as client:
            assert client.generate(PUB).text


def test_calls_are_refused_while_a_worker_loads_or_does_not_come_back(light_server, tmp_path):
    front = "from phrasemill.service import readiness; readiness.OUTAGE_SECONDS = 1"
    (gate := tmp_path / "gate").touch()
    with light_server(front=front, worker=waiting_for(gate), wait=False) as server:
        server.wait_listening()
        with Plain(server) as plain:
            assert fetch(f"{server.admin}/healthz")[0] == 200
            assert fetch(f"{server.admin}/readyz")[:2] == (503, b"loading\n")
            assert plain.health() == plain.health(rpc.ACCEPTING) == "NOT_SERVING"
            assert error_from_call(plain.start()).reason == "LOADING"
            gate.unlink()
            server.wait_ready()
            assert server.is_ready()
            assert plain.start().result().text

            gate.touch()
            server.workers()[0].kill()
            wait_until(lambda: not server.is_ready())
            assert [error_from_call(plain.start()).reason for _ in range(2)] == ["NO_WORKER"] * 2
            gate.unlink()
            wait_until(server.is_ready)
            assert plain.start().result().text


def test_a_fault_in_a_model_fails_one_request_and_logs_none_of_its_text(caplog):
    class Brittle:
        def handle(self, requests):
            if any(request.template_id for request in requests):
                raise KeyError("private words")
            return [pb.GenerateResponse(text="fine") for _ in requests]

    requests = [GENERATE, pb.GenerateRequest(template_id="x"), GENERATE]
    before, failed, after = served.handle_apart(Brittle(), requests)
    assert (before.text, failed.status, after.text) == ("fine", "INTERNAL", "fine")
    assert "KeyError" in caplog.text
    assert "private words" not in caplog.text + failed.message
