"""Starts a server on free ports, calls Generate and Compress over gRPC, and stops it."""

import json
import subprocess
import sys
from collections.abc import Iterable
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
SERVE = ["serve", "--workers=1", "--log-level=info", "--port=0", "--http-port=0", "--admin-port=0"]


def address_when_ready(log: Iterable[str]) -> str:
    address = ""
    for line in log:
        event = json.loads(line) if line.startswith("{") else {}
        if event.get("event") == "listening":
            address = event["grpc"]
        elif event.get("event") == "ready":
            return address
        else:
            print(line, end="", file=sys.stderr)
    sys.exit("The server did not start.")


def call_both(address: str) -> None:
    print(f"Serving gRPC on {address}\n")
    with phrasemill.Client(address) as client:
        print("Generate", ", ".join(f"{name}[{value}]" for name, value in RECORDS.items()))
        print("      ->", client.generate(RECORDS).text, end="\n\n")
        print("Compress", SENTENCE, f"(ratio {RATIO})")
        print("      ->", client.compress(SENTENCE, ratio=RATIO).text, end="\n\n")


def main() -> None:
    program = Path(sys.executable).with_name("phrasemill")
    with subprocess.Popen([program, *SERVE], stderr=subprocess.PIPE, text=True) as server:
        try:
            call_both(address_when_ready(server.stderr or ()))
        finally:
            server.terminate()
            server.communicate()
    print("The server has stopped. `make serve` keeps one running.")


if __name__ == "__main__":
    main()
