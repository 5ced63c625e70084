"""What a waiting job is likely to cost, learned from the CPU time of jobs like it."""

from collections import OrderedDict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

# For a size of request that no worker has run yet.
SECONDS_PER_BYTE = 50e-6
# The share of the way that an estimate moves towards each measurement.
LEARNING_RATE = 0.25
MAX_ESTIMATES = 4096


class Line(NamedTuple):
    """Jobs that wait behind each other: those of one connection, for one RPC and model."""

    connection: str
    method: str
    model: str

    @property
    def work(self) -> tuple[str, str]:
        return self.method, self.model


class Costs:
    """A line's own past counts first, since a small request can be costly too. Then everyone's."""

    def __init__(self) -> None:
        self._seconds: OrderedDict[Hashable, float] = OrderedDict()

    def estimate(self, line: Line, size: int) -> float:
        known, octave = self._seconds, size.bit_length()
        return known.get((line, octave)) or known.get((line.work, octave), size * SECONDS_PER_BYTE)

    def learn(self, jobs: Iterable[tuple[Line, int, float]], overrun: float) -> None:
        """Jobs, each with its line, size and estimate, together took `overrun` times as long."""
        known = self._seconds
        estimates = {
            (owner, size.bit_length()): seconds
            for line, size, seconds in jobs
            for owner in (line, line.work)
        }
        for key, estimate in estimates.items():
            before = known.pop(key, estimate)
            known[key] = before + LEARNING_RATE * (estimate * overrun - before)
        while len(known) > MAX_ESTIMATES:
            known.popitem(last=False)
