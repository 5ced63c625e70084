"""Starts real servers on free loopback ports, for tests and benchmarks.

with running_server("--workers", "1") as server, server.client() as client:
    client.generate({"name": "Blue Spice", "eatType": "pub"})
"""

import json
import os
import random
import socket
import ssl
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil
from prometheus_client.parser import text_string_to_metric_families

import phrasemill

# Generous, so that a busy machine slows a test and does not fail it.
PATIENCE_SECONDS = 240
ENGINES = {"embedded": "Embedded", "torchserve": "TorchServe"}

Found = TypeVar("Found")
_PORTS = random.SystemRandom()


def wait_until(condition: Callable[[], Found], seconds: float = PATIENCE_SECONDS) -> Found:
    give_up = time.monotonic() + seconds
    while not (found := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"waited {seconds} s for {condition}")
        time.sleep(0.02)
    return found


def free_port() -> int:
    """One below the range that the system gives out, so that it stays free until it is used."""
    while True:
        with (
            suppress(OSError),
            socket.create_server(("127.0.0.1", _PORTS.randrange(20_000, 32_000))) as held,
        ):
            return int(held.getsockname()[1])


def fetch(
    url: str,
    body: bytes | None = None,
    headers: Mapping[str, str] | None = None,
    tls: ssl.SSLContext | None = None,
) -> tuple[int, bytes, Any]:
    """The status, body and headers of a GET, or of a POST if there is a body."""
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=tls)
    )
    request = urllib.request.Request(url, body, dict(headers or {}))
    try:
        with opener.open(request, timeout=PATIENCE_SECONDS) as response:
            return response.status, response.read(), response.headers
    except urllib.error.HTTPError as response:
        return response.code, response.read(), response.headers


def is_running(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False


class Server:
    """A `phrasemill serve` process. `address` is gRPC's; `http` and `admin` are base URLs."""

    address: str
    http: str
    admin: str

    def __init__(self, *flags: object, env: Mapping[str, str] | None = None) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="server-")
        self.tmp = Path(self._folder.name) / "tmp"
        self.tmp.mkdir()
        self._log = Path(self._folder.name) / "log"
        command = [str(Path(sys.executable).with_name("phrasemill")), "serve"]
        any_ports = {f"PHRASEMILL_{name}": "0" for name in ("PORT", "HTTP_PORT", "ADMIN_PORT")}
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [*command, *map(str, flags)],
                env={**os.environ, **any_ports, "TMPDIR": str(self.tmp), **(env or {})},
                stdout=log,
                stderr=log,
            )

    def wait_listening(self) -> None:
        ports = self._wait_for("listening")
        self.address, self.http, self.admin = ports["grpc"], ports["http"], ports["admin"]

    def wait_ready(self) -> None:
        self.wait_listening()
        self._wait_for("ready")

    def is_ready(self) -> bool:
        return fetch(f"{self.admin}/readyz")[0] == 200

    def client(self, **options: Any) -> phrasemill.Client:
        return phrasemill.Client(self.address, **{"timeout": PATIENCE_SECONDS, **options})

    def post(self, route: str, content: object, **options: Any) -> tuple[int, Any]:
        """The status and the JSON reply of a route such as "generate"."""
        status, body, _ = fetch(f"{self.http}/v1/{route}", json.dumps(content).encode(), **options)
        return status, json.loads(body)

    def samples(self) -> list[Any]:
        text = fetch(f"{self.admin}/metrics")[1].decode()
        return [each for family in text_string_to_metric_families(text) for each in family.samples]

    def metric(self, name: str, **labels: str) -> float:
        """The sum of the `phrasemill_NAME` series that have these labels."""
        values = [
            sample.value
            for sample in self.samples()
            if sample.name == f"phrasemill_{name}" and labels.items() <= sample.labels.items()
        ]
        if not values:
            raise LookupError(f"no series phrasemill_{name} has {labels}")
        return float(sum(values))

    def log_text(self) -> str:
        return self._log.read_text()

    def events(self, name: str) -> list[dict[str, Any]]:
        lines = self.log_text().split("\n")[:-1]
        return [json.loads(line) for line in lines if f'"event": "{name}"' in line]

    def front(self) -> psutil.Process:
        return psutil.Process(self.process.pid)

    def descendants(self) -> list[psutil.Process]:
        return list(self.front().children(recursive=True))

    def workers(self) -> list[psutil.Process]:
        return self._running("phrasemill.service.worker", "model_service_worker")

    def java(self) -> psutil.Process:
        return next(each for each in self._running("ModelServer") if each.name() == "java")

    def stop(self) -> int:
        """Sends SIGTERM, and returns the exit status."""
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()

    def close(self) -> None:
        self.stop()
        self._folder.cleanup()

    def _running(self, *marks: str) -> list[psutil.Process]:
        found = []
        for process in self.descendants():
            with suppress(psutil.NoSuchProcess):
                if any(mark in word for word in process.cmdline() for mark in marks):
                    found.append(process)
        return found

    def _wait_for(self, event: str) -> dict[str, Any]:
        wait_until(lambda: self.events(event) or self.process.poll() is not None)
        if not self.events(event):
            raise RuntimeError(f"the server stopped before it was {event}:\n{self.log_text()}")
        return self.events(event)[0]


@contextmanager
def running_server(
    *flags: object, env: Mapping[str, str] | None = None, wait: bool = True
) -> Iterator[Server]:
    """A server with these flags, by default of the bundled models, that is ready if `wait`."""
    server = Server(*flags, env=env)
    try:
        if wait:
            server.wait_ready()
        yield server
    finally:
        server.close()
