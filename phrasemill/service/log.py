"""The server's log: one JSON object a line on standard error, never with a caller's text."""

import asyncio
import json
import logging
import sys
import time
from functools import lru_cache

from phrasemill_handlers.served import trace_of

_logger = logging.getLogger("phrasemill")
# A write for each call would cost as much as the rest of our work on it.
CALL_FLUSH_SECONDS = 0.05


def configure(level: str) -> None:
    """Sends our events, the libraries' logs and Python's warnings through one formatter."""
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter())
    threshold = logging.getLevelNamesMapping()[level.upper()]
    logging.basicConfig(level=max(threshold, logging.WARNING), handlers=[handler], force=True)
    logging.captureWarnings(True)
    _logger.setLevel(threshold)


def event(name: str, level: int = logging.INFO, **fields: object) -> None:
    _logger.log(level, name, extra={"fields": {"event": name, **fields}})


class CallLog:
    """A line for each call, written in small groups."""

    def __init__(self) -> None:
        self.enabled = _logger.isEnabledFor(logging.INFO)
        self._lines: list[str] = []

    def add(self, members: str) -> None:
        """`members` are ready-made JSON members."""
        if not self._lines:
            asyncio.get_running_loop().call_later(CALL_FLUSH_SECONDS, self.flush)
        now = _timestamp(time.time())
        self._lines.append(f'{{"time": "{now}", "level": "info", "event": "call", {members}}}\n')

    def flush(self) -> None:
        lines, self._lines = self._lines, []
        sys.stderr.write("".join(lines))
        sys.stderr.flush()


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {"time": _timestamp(record.created), "level": record.levelname.lower()}
        if hasattr(record, "fields"):
            line |= record.fields
        elif record.exc_info and record.exc_info[1]:
            line |= {"event": record.name, "message": trace_of(record.exc_info[1])}
        else:
            line |= {"event": record.name, "message": record.getMessage()}
        return json.dumps(line)


def _timestamp(now: float) -> str:
    return f"{_whole_second(int(now))}.{int(now % 1 * 1000):03d}Z"


@lru_cache(maxsize=1)
def _whole_second(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))
