"""Draws latency against load."""

from collections.abc import Sequence
from pathlib import Path

from phrasemill.loadtest.results import Step

PLOT_SUFFIXES = (".png", ".svg", ".pdf")


def write_plot(steps: Sequence[Step], path: Path, max_p99_ms: float | None = None) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import FormatStrFormatter, LogLocator, NullFormatter

    figure = Figure(figsize=(7, 4.5), dpi=150, layout="constrained")
    axes = figure.subplots()
    answered = sorted((step for step in steps if step.total.p99_ms), key=lambda s: s.load.level)
    rates = [step.total.ok_per_second for step in answered]
    for name in ("p99", "p95", "p50"):
        latencies = [getattr(step.total, f"{name}_ms") for step in answered]
        axes.plot(rates, latencies, marker="o", label=name)
    for step in answered:
        failed = f"\n{step.total.error_rate:.1%} failed" if step.total.error_rate else ""
        axes.annotate(
            f"{step.load}{failed}",
            (step.total.ok_per_second, step.total.p99_ms or 0),
            xytext=(0, 7),
            textcoords="offset points",
            horizontalalignment="center",
            fontsize=7,
        )
    if max_p99_ms is not None:
        axes.axhline(max_p99_ms, color="grey", linestyle="--", label="p99 objective")
    axes.set(
        title="Latency against load",
        xlabel="Calls answered a second",
        ylabel="Latency (ms)",
        yscale="log" if answered else "linear",
    )
    if answered:
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.yaxis.set_major_formatter(FormatStrFormatter("%g"))
        axes.yaxis.set_minor_formatter(NullFormatter())
    axes.margins(x=0.1, y=0.15)
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path)
