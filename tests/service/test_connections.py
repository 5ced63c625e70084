"""Peers and readers that go silent, and proxies. One server has every wait cut short."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress

import pytest

import phrasemill
from phrasemill import rpc
from phrasemill.channel import Connection
from tests.servers import PATIENCE_SECONDS, fetch, wait_until
from tests.service.calls import PUB, patched_env

# gRPC never pings more often.
PING_SECONDS = 1
IMPATIENT = f"""
from phrasemill import rpc
from phrasemill.service import web_port
rpc.PING_SECONDS, web_port.REQUEST_SECONDS = {PING_SECONDS}, 1
"""
REQUEST = b"GET /healthz HTTP/1.1\r\nhost: x\r\n\r\n"


@pytest.fixture(scope="module")
def impatient(light_server):
    with light_server(front=IMPATIENT) as server:
        yield server


def port_of(address):
    return int(address.rpartition(":")[2])


def is_closed_while_sent(connection, drip):
    """Reads whatever has come, and sends a little more."""
    try:
        connection.send(drip)
        return connection.recv(65536) == b""
    except BlockingIOError:
        return False
    except ConnectionError:
        return True


def test_a_request_that_never_ends_loses_its_connection(impatient):
    beginnings = [
        (b"", b""),
        (REQUEST[:-2] + b"x-slow: ", b"a"),
        (REQUEST + REQUEST[:-2] + b"x-slow: ", b"a"),
        (b"POST /v1/generate HTTP/1.1\r\nhost: x\r\ncontent-length: 999999\r\n\r\n", b" "),
        (b"POST /nowhere HTTP/1.1\r\nhost: x\r\ncontent-length: 999999\r\n\r\n", b" "),
    ]
    with ExitStack() as held:
        open_ones = []
        for url in (impatient.http, impatient.admin):
            for start, drip in beginnings:
                peer = held.enter_context(socket.create_connection(("127.0.0.1", port_of(url))))
                peer.sendall(start)
                peer.setblocking(False)
                open_ones.append((peer, drip))
        assert wait_until(lambda: all([is_closed_while_sent(*each) for each in open_ones]))  # noqa: C419


def test_a_whole_request_may_wait_longer_than_that_for_its_answer(impatient):
    (worker,) = impatient.workers()
    worker.suspend()
    threading.Timer(1.5, worker.resume).start()
    assert impatient.post("generate", {"records": [{"type": "name", "value": "Zizzi"}]})[0] == 200


@contextmanager
def relay_to(port):
    """Yields its address, and each connection's switch: once cleared, no byte gets through."""
    listener, switches = socket.create_server(("127.0.0.1", 0)), []

    def carry(source, sink, switch):
        with suppress(OSError), closing(source):
            while data := source.recv(65536):
                if switch.is_set():
                    sink.sendall(data)

    def accept():
        with suppress(OSError):
            while True:
                ends = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                switches.append(switch := threading.Event())
                switch.set()
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=carry, args=(*pair, switch), daemon=True).start()

    threading.Thread(target=accept, daemon=True).start()
    with listener:
        yield f"127.0.0.1:{listener.getsockname()[1]}", switches
        listener.shutdown(socket.SHUT_RDWR)


def test_pings_are_allowed_and_find_a_connection_that_died_silently(impatient, monkeypatch):
    monkeypatch.setattr(rpc, "PING_SECONDS", PING_SECONDS)
    with relay_to(port_of(impatient.address)) as (address, switches), ExitStack() as held:

        def client_that_kept_its_connection():
            before = len(switches)
            client = held.enter_context(phrasemill.Client(address, timeout=PATIENCE_SECONDS))
            client.generate(PUB)
            # By default, a server hangs up at the third ping.
            time.sleep(5 * PING_SECONDS)
            client.generate(PUB)
            return client if len(switches) == before + 1 else None

        # A busy machine may answer a ping late.
        client = client_that_kept_its_connection() or client_that_kept_its_connection()
        assert client
        for switch in switches:
            switch.clear()
        assert client.generate(PUB).text


def test_a_loopback_client_does_not_go_through_a_proxy(impatient, monkeypatch):
    port = port_of(impatient.address)
    for name in ("no_proxy", "no_grpc_proxy"):
        monkeypatch.delenv(name, raising=False)
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        monkeypatch.setenv("grpc_proxy", f"http://127.0.0.1:{proxy.getsockname()[1]}")
        for address in (f"localhost:{port}", [impatient.address, impatient.address]):
            with phrasemill.Client(address, timeout=60) as client:
                assert client.generate(PUB).text


@pytest.mark.parametrize(
    ("address", "is_direct"),
    [
        ("127.8.0.1:1", True),
        ("[::1]:1", True),
        ("LocalHost", True),
        ("dns:///localhost:1", True),
        ("ipv4:127.0.0.1:1,127.0.0.1:2", True),
        ("localhost.example.com:1", False),
        ("dns://127.0.0.1/example.com:1", False),
    ],
)
def test_only_a_loopback_address_is_kept_from_the_proxy(address, is_direct):
    assert (("grpc.enable_http_proxy", 0) in Connection(address).options) is is_direct


NOISY_WORKER = """
from phrasemill_handlers import served

def answer_in_time(*arguments, answer=served.answer_in_time):
    print(*["noise " * 200] * 100, sep="\\n", file=sys.stderr, flush=True)
    return answer(*arguments)

served.answer_in_time = answer_in_time
"""


def test_a_log_that_nobody_reads_loses_lines_and_stalls_nothing(light_store, tmp_path):
    command = [sys.executable, "-m", "phrasemill", "serve", f"--model-store={light_store}"]
    command += ["--workers=1", "--port=0", "--http-port=0", "--admin-port=0"]
    env = os.environ | patched_env(tmp_path, worker=NOISY_WORKER)
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE) as process:
        try:
            ports, _ready = (json.loads(process.stderr.readline()) for _ in range(2))
            with phrasemill.Client(ports["grpc"], timeout=PATIENCE_SECONDS) as client:
                assert all(client.generate(PUB).text for _ in range(20))
            scrape = fetch(f"{ports['admin']}/metrics")[1].decode()
            assert float(scrape.split("\nphrasemill_log_lines_dropped_total ")[1].split()[0]) > 0
            process.terminate()
            assert process.wait(PATIENCE_SECONDS) == 0
            kept = [json.loads(line) for line in process.stderr.read().split(b"\n")[:-1]]
            assert "worker" in {line["event"] for line in kept}
        finally:
            process.kill()
