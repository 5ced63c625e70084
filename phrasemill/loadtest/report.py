"""The steps of a load test as rows of a table, and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from phrasemill.loadtest.results import Objective, Step, Summary

_ROW = "{:<18}{:<10}{:>9}{:>9}{:>9}{:>9}  {}"
HEADER = _ROW.format("load", "call", "OK/s", "p50 ms", "p95 ms", "p99 ms", "statuses")


def table_rows(step: Step) -> list[str]:
    summaries = step.methods if len(step.methods) == 1 else {"all": step.total, **step.methods}
    return [
        _row("" if index else str(step.load), name, summary)
        for index, (name, summary) in enumerate(summaries.items())
    ]


def _row(load: str, name: str, summary: Summary) -> str:
    latencies = (summary.p50_ms, summary.p95_ms, summary.p99_ms)
    return _ROW.format(
        load,
        name,
        f"{summary.ok_per_second:.1f}",
        *("-" if latency is None else f"{latency:.2f}" for latency in latencies),
        ", ".join(f"{status} {count}" for status, count in summary.statuses.items()),
    )


def json_report(server: str, steps: Sequence[Step], objective: Objective) -> dict[str, Any]:
    return {
        "server": server,
        "objective": asdict(objective),
        "missed": [miss for step in steps for miss in objective.misses(step)],
        "steps": [asdict(step) for step in steps],
    }
