"""Starts a server on free ports, calls Generate and Compress over gRPC, and stops it."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import phrasemill

RECORDS = {
    "name": "Blue Spice",
    "eatType": "pub",
    "food": "Ethiopian",
    "familyFriendly": "no",
    "near": "Pier 39",
}
SENTENCE = "The 6:40 ferry to Staten Island will not sail tonight because of high winds in the bay."
RATIO = 0.6
START_SECONDS = 120


def free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


@contextmanager
def serving(*flags: str) -> Iterator[str]:
    """Yields the gRPC address of a server, once it is ready."""
    port, http_port, admin_port = free_ports(3)
    ports = [f"--port={port}", f"--http-port={http_port}", f"--admin-port={admin_port}"]
    program = str(Path(sys.executable).with_name("phrasemill"))
    command = [program, "serve", "--host=127.0.0.1", "--log-level=warning", *ports, *flags]
    with subprocess.Popen(command) as server:
        try:
            wait_until_ready(server, f"127.0.0.1:{port}")
            yield f"127.0.0.1:{port}"
        finally:
            server.terminate()


def wait_until_ready(server: subprocess.Popen[bytes], address: str) -> None:
    give_up = time.monotonic() + START_SECONDS
    with phrasemill.Client(address) as client:
        while server.poll() is None and time.monotonic() < give_up:
            try:
                client.list_models()
                return
            except phrasemill.UnavailableError:
                time.sleep(0.1)
    sys.exit("The server did not start.")


def main() -> None:
    with serving("--workers=1") as address, phrasemill.Client(address) as client:
        print(f"Serving gRPC on {address}\n")
        print("Generate", ", ".join(f"{name}[{value}]" for name, value in RECORDS.items()))
        print("      ->", client.generate(RECORDS).text, end="\n\n")
        print("Compress", SENTENCE, f"(ratio {RATIO})")
        print("      ->", client.compress(SENTENCE, ratio=RATIO).text, end="\n\n")
    print("The server has stopped. `make serve` keeps one running.")


if __name__ == "__main__":
    main()
