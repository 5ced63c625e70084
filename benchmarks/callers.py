"""Callers that go on calling beside a test or a benchmark, and count what they get."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

import phrasemill

PUB = {"name": "Blue Spice", "eatType": "pub", "area": "riverside"}


@contextmanager
def calling(call: Callable[[], object], threads: int) -> Iterator[Counter[str]]:
    """Calls again and again for the length of the block. Yields the count of each outcome."""
    outcomes: Counter[str] = Counter()
    counting, stop = threading.Lock(), threading.Event()

    def repeat() -> None:
        while not stop.wait(0.002):
            try:
                call()
                outcome = "OK"
            except phrasemill.PhrasemillError as error:
                outcome = error.reason
            with counting:
                outcomes[outcome] += 1

    callers = [threading.Thread(target=repeat) for _ in range(threads)]
    for caller in callers:
        caller.start()
    try:
        yield outcomes
    finally:
        stop.set()
        for caller in callers:
            caller.join()


def steady_calls(
    client: phrasemill.Client, threads: int = 4
) -> AbstractContextManager[Counter[str]]:
    return calling(lambda: client.generate(PUB), threads)
