"""Real servers for tests, started just as the benchmarks start theirs."""

from benchmarks.servers import (
    PATIENCE_SECONDS,
    Server,
    fetch,
    free_port,
    is_running,
    running_server,
    wait_until,
)

__all__ = [
    "PATIENCE_SECONDS",
    "Server",
    "fetch",
    "free_port",
    "is_running",
    "running_server",
    "wait_until",
]
