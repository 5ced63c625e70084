"""Starts a real `phrasemill edit` on a free loopback port, for tests, benchmarks and pictures."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.commands import PHRASEMILL
from benchmarks.servers import PATIENCE_SECONDS, fetch


class Editor:
    """`address` is what the command printed, and `origin` is that without the token."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.origin, _, token = address.partition("/#?token=")
        self.headers = {"origin": self.origin, "authorization": f"Bearer {token}"}

    def post(self, route: str, content: object) -> tuple[int, Any]:
        """The status and the JSON reply of a route such as "edit/state"."""
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        status, reply, _ = fetch(f"{self.origin}/{route}", body, self.headers)
        return status, json.loads(reply)


@contextmanager
def running_editor(bundle: Path, *flags: object) -> Iterator[Editor]:
    command = [*PHRASEMILL, "edit", bundle, "--no-browser", *flags]
    # It leaves unsaved changes in a temporary file, which should go when the bundle does.
    variables = os.environ | {"TMPDIR": str(bundle.parent)}
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, env=variables, text=True
    ) as process:
        try:
            assert process.stdout
            if not (address := process.stdout.readline().strip()):
                raise RuntimeError("edit stopped before it printed its address")
            yield Editor(address)
        finally:
            process.terminate()
            process.wait(PATIENCE_SECONDS)
