"""What a waiting job is likely to cost, learned from the CPU time of jobs like it."""

from collections import OrderedDict
from collections.abc import Collection, Hashable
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

    def is_measured(self, line: Line, size: int) -> bool:
        return (line, size.bit_length()) in self._seconds

    def learn(self, jobs: Collection[tuple[Line, int, float]], overrun: float) -> None:
        """Jobs, each with its line, size and estimate, together took `overrun` times as long."""
        known = self._seconds
        estimates = {
            (owner, size.bit_length()): seconds
            for line, size, seconds in jobs
            for owner in (line, line.work)
        }
        # An overrun that only one line can have caused is believed of that line at once.
        is_to_blame = overrun > 1 and len({line for line, _, _ in jobs}) == 1
        for key, estimate in estimates.items():
            before = known.pop(key, estimate)
            rate = 1 if is_to_blame and isinstance(key[0], Line) else LEARNING_RATE
            known[key] = before + rate * (estimate * overrun - before)
        while len(known) > MAX_ESTIMATES:
            known.popitem(last=False)
