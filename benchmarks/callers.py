"""Callers that go on calling beside a test or a benchmark, and count what they get."""

import base64
import json
import threading
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager

import phrasemill

PUB = {"name": "Blue Spice", "eatType": "pub", "area": "riverside"}


def long_template_id(word: str, repeats: int) -> str:
    """The id of "{name} is WORD WORD ...", made as any caller can make it."""
    rows = [["", 0, "name"], [" is", 0], *[[f" {word}", 0]] * repeats, [".", 0]]
    return "t1." + base64.urlsafe_b64encode(zlib.compress(json.dumps(rows).encode())).decode()


def listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} `{outcome}`" for outcome, count in counts.items())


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
