"""Starts and ends the server's child processes."""

import asyncio
import os
import subprocess
import sys
from typing import Any

# How long a child may take to load the models, and the pause before another tries.
START_SECONDS = 300
RETRY_SECONDS = 1
# No child has a use for the API keys. TorchServe would put its own variables before our settings,
# and with another rank than 0 its workers never reply.
_WITHHELD = ("PHRASEMILL_API_KEYS", "TS_", "LOCAL_RANK")


def start_module(module: str, *arguments: str, **options: Any) -> subprocess.Popen[bytes]:
    """Runs one of our modules in a session of its own, so that Ctrl-C reaches only the front."""
    environment = {
        **{name: value for name, value in os.environ.items() if not name.startswith(_WITHHELD)},
        # Each worker is one thread on one core.
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
        **options.pop("env", {}),
    }
    # Not asyncio's subprocesses: they fork, and gRPC's threads do not take a fork well.
    command = [sys.executable, "-P", "-m", module, *arguments]
    return subprocess.Popen(command, env=environment, start_new_session=True, **options)


async def exit_status(process: subprocess.Popen[bytes], poll_seconds: float = 0.01) -> int:
    while (status := process.poll()) is None:
        await asyncio.sleep(poll_seconds)
    return status


def end(process: subprocess.Popen[bytes]) -> int:
    process.kill()
    return process.wait()
