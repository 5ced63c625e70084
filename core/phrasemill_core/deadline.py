"""Lets a long search stop once nobody waits for its answer."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_deadline: ContextVar[float] = ContextVar("deadline", default=float("inf"))


class DeadlinePassedError(Exception):
    """No PhrasemillError, so that a handler does not take it for one request's fault."""


@contextmanager
def working_until(deadline: float) -> Iterator[None]:
    """`deadline` is on the clock of `time.monotonic`."""
    token = _deadline.set(deadline)
    try:
        yield
    finally:
        _deadline.reset(token)


def check_deadline() -> None:
    """Loops whose length a caller controls call this once a round."""
    if time.monotonic() > _deadline.get():
        raise DeadlinePassedError
