"""The server's log: one JSON object a line on standard error, never with a caller's text."""

import json
import logging
import os
import select
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from typing import IO

from prometheus_client import Counter

from phrasemill_handlers.served import trace_of

# A write for each call would cost as much as the rest of our work on it.
WRITE_PAUSE_SECONDS = 0.05
# Lines wait for a slow reader up to this size. Later ones are dropped.
MAX_WAITING_BYTES = 1024 * 1024
# How long a server that stops waits for its last lines to be read.
LAST_WRITE_SECONDS = 2
MAX_RELAYED_LINE_BYTES = 16 * 1024

DROPPED_LINES = Counter(
    "phrasemill_log_lines_dropped_total",
    "Log lines lost because standard error was not read.",
    registry=None,
)
_STDERR = 2
_logger = logging.getLogger("phrasemill")


class _Output(logging.Handler):
    """Only its own thread writes, so a reader who stalls holds up no call."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[str] = []
        self._size = 0
        self._changed = threading.Condition()

    def emit(self, record: logging.LogRecord) -> None:
        line = {"time": _timestamp(record.created), "level": record.levelname.lower()}
        if hasattr(record, "fields"):
            line |= record.fields
        elif record.exc_info and record.exc_info[1]:
            line |= {"event": record.name, "message": trace_of(record.exc_info[1])}
        else:
            line |= {"event": record.name, "message": record.getMessage()}
        self.add(json.dumps(line) + "\n")

    def add(self, line: str) -> None:
        with self._changed:
            if self._size + len(line) > MAX_WAITING_BYTES:
                DROPPED_LINES.inc()
                return
            self._lines.append(line)
            self._size += len(line)
            self._changed.notify_all()

    def write_for_ever(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._lines)
                lines, self._lines = self._lines, []
            unwritten = text = "".join(lines).encode()
            with suppress(OSError):
                while unwritten:
                    # Whoever shares the pipe may have made it non-blocking.
                    select.select([], [_STDERR], [])
                    unwritten = unwritten[os.write(_STDERR, unwritten) :]
            DROPPED_LINES.inc(unwritten.count(b"\n"))
            with self._changed:
                self._size -= len(text)
                self._changed.notify_all()
            time.sleep(WRITE_PAUSE_SECONDS)

    def wait_written(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._size, LAST_WRITE_SECONDS)


_output = _Output()


@contextmanager
def writing(level: str) -> Iterator[None]:
    """Sends our events, the libraries' logs and Python's warnings to standard error."""
    threshold = logging.getLevelNamesMapping()[level.upper()]
    logging.basicConfig(level=max(threshold, logging.WARNING), handlers=[_output], force=True)
    logging.captureWarnings(True)
    _logger.setLevel(threshold)
    threading.Thread(target=_output.write_for_ever, daemon=True).start()
    try:
        yield
    finally:
        _output.wait_written()


def event(name: str, level: int = logging.INFO, **fields: object) -> None:
    _logger.log(level, name, extra={"fields": {"event": name, **fields}})


def wants_calls() -> bool:
    return _logger.isEnabledFor(logging.INFO)


def call(members: str) -> None:
    """`members` are ready-made JSON members, in ASCII."""
    now = _timestamp(time.time())
    _output.add(f'{{"time": "{now}", "level": "info", "event": "call", {members}}}\n')


def relay(output: IO[bytes] | None, name: str, usual_level: int = logging.WARNING) -> None:
    """Logs each line of a child's output, which so never waits for our reader either."""
    assert output
    levels = logging.getLevelNamesMapping()

    def until_closed() -> None:
        with output:
            for line in iter(partial(output.readline, MAX_RELAYED_LINE_BYTES), b""):
                if message := line.decode(errors="replace").strip():
                    level = levels.get(message.partition(" ")[0], usual_level)
                    event(name, min(level, logging.ERROR), message=message)

    threading.Thread(target=until_closed, daemon=True).start()


def _timestamp(now: float) -> str:
    return f"{_whole_second(int(now))}.{int(now % 1 * 1000):03d}Z"


@lru_cache(maxsize=1)
def _whole_second(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))
