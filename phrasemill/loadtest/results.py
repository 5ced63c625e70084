"""What a step of load measured, and whether that meets an objective."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

OK = "OK"


@dataclass(frozen=True)
class Load:
    """`level` calls a second, or `level` callers that each wait for their reply."""

    mode: Literal["rate", "concurrency"]
    level: float
    seconds: float

    def __str__(self) -> str:
        return f"{self.mode} {self.level:g}"


@dataclass(frozen=True)
class Summary:
    """Percentiles cover OK calls alone, since a quick refusal would flatter them."""

    calls: int
    statuses: dict[str, int]
    error_rate: float
    ok_per_second: float
    p50_ms: float | None
    p95_ms: float | None
    p99_ms: float | None


@dataclass(frozen=True)
class Step:
    load: Load
    total: Summary
    methods: dict[str, Summary]
    # How late the generator sent calls. It is part of their latency.
    send_lag_p99_ms: float | None


class Tally:
    """Collects one step's calls, at 16 bytes each."""

    def __init__(self) -> None:
        self._statuses: dict[str, Counter[str]] = defaultdict(Counter)
        self._latencies: dict[str, array[float]] = defaultdict(lambda: array("d"))
        self._send_lags = array("d")

    def count(self, method: str, status: str, calls: int = 1) -> None:
        self._statuses[method][status] += calls

    def record(self, method: str, status: str, latency: float, send_lag: float) -> None:
        self.count(method, status)
        self._send_lags.append(send_lag)
        if status == OK:
            self._latencies[method].append(latency)

    def step(self, load: Load, elapsed: float) -> Step:
        methods = sorted(self._statuses)
        return Step(
            load,
            self._summary(methods, elapsed),
            {method: self._summary([method], elapsed) for method in methods},
            _percentile_ms(self._send_lags, 99),
        )

    def _summary(self, methods: Iterable[str], elapsed: float) -> Summary:
        statuses: Counter[str] = Counter()
        latencies = array("d")
        for method in methods:
            statuses += self._statuses[method]
            latencies += self._latencies[method]
        calls = statuses.total()
        return Summary(
            calls,
            dict(statuses.most_common()),
            (calls - statuses[OK]) / max(calls, 1),
            statuses[OK] / elapsed,
            *(_percentile_ms(latencies, rank) for rank in (50, 95, 99)),
        )


def _percentile_ms(seconds: Sequence[float], rank: int) -> float | None:
    if not seconds:
        return None
    return 1000 * float(np.percentile(seconds, rank, method="inverted_cdf"))


@dataclass(frozen=True)
class Objective:
    max_p99_ms: float | None
    max_error_rate: float

    def misses(self, step: Step) -> list[str]:
        """Holds each RPC to the objective, so that a rare slow one cannot hide in the mix."""
        found = []
        for method, summary in step.methods.items():
            where = f"{method} at {step.load}"
            if summary.p99_ms is None:
                found.append(f"{where}: no call succeeded")
                continue
            if summary.error_rate > self.max_error_rate:
                found.append(
                    f"{where}: error rate {summary.error_rate:.4g} is over {self.max_error_rate:g}"
                )
            if self.max_p99_ms is not None and summary.p99_ms > self.max_p99_ms:
                found.append(f"{where}: p99 {summary.p99_ms:.2f} ms is over {self.max_p99_ms:g} ms")
        return found
