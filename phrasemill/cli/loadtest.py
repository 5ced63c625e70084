"""`phrasemill loadtest`."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from phrasemill.channel import Connection
from phrasemill.cli.bulk import EncodingOption
from phrasemill.cli.target import Target, with_target
from phrasemill.cli.terminal import print_json, print_note
from phrasemill.loadtest import report
from phrasemill.loadtest.plot import PLOT_SUFFIXES, write_plot
from phrasemill.loadtest.results import Load, Objective, Step
from phrasemill.loadtest.runner import run_load
from phrasemill.loadtest.workload import build_workload
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.extras import require_extra
from phrasemill_core.model_folder import write_json
from phrasemill_core.text_files import file_error

DEFAULT_CONCURRENCY = (1, 4, 16)
MAX_RATE = 20_000
MAX_CONCURRENCY = 10_000
MAX_SECONDS = 3_600
MAX_TIMEOUT = 300


def _option(metavar: str, help_text: str) -> Any:
    return typer.Option(metavar=metavar, help=help_text)


@with_target
def loadtest(
    target: Target,
    rate: Annotated[
        list[float] | None, _option("N", "A step of N calls a second. Repeatable.")
    ] = None,
    concurrency: Annotated[
        list[int] | None,
        _option("N", "A step of N callers that each wait. Repeatable; by default 1, 4 and 16."),
    ] = None,
    duration: Annotated[float, _option("SECONDS", "The length of each step.")] = 10,
    timeout: Annotated[float, _option("SECONDS", "The deadline of each call.")] = 5,
    records: Annotated[Path | None, _option("FILE", "Send this table's rows to Generate.")] = None,
    sentences: Annotated[
        Path | None, _option("FILE", "Send this file's lines to Compress.")
    ] = None,
    ratio: Annotated[float, _option("SHARE", "The ratio of each Compress call.")] = 0.5,
    encoding: EncodingOption = "utf-8",
    max_p99_ms: Annotated[
        float | None, _option("MS", "Fail if an RPC's p99 is above this in any step.")
    ] = None,
    max_error_rate: Annotated[
        float, _option("SHARE", "Fail if more of an RPC's calls fail in any step.")
    ] = 0.01,
    output: Annotated[Path | None, _option("FILE", "Write the report as JSON.")] = None,
    plot: Annotated[
        Path | None, _option("FILE", "Draw latency against load, as .png, .svg or .pdf.")
    ] = None,
) -> None:
    """Measures a server's latency under load.

    Without a file, it calls the server's default generator and compressor in turn, with made-up
    inputs. Latency counts from the time that a call was due, and no call is retried. It fails on
    a missed objective.

    Examples:
      phrasemill loadtest --server localhost:50051 --rate 50 --rate 200 --max-p99-ms 50
      phrasemill loadtest --server localhost:50051 --concurrency 8 --records catalogue.csv
    """
    if target.server is None:
        raise InvalidArgumentError("give --server HOST:PORT", field="server")
    loads = _plan(rate or [], concurrency or [], duration)
    _check_range("timeout", timeout, MAX_TIMEOUT)
    _check_range("ratio", ratio, 1)
    objective = _objective(max_p99_ms, max_error_rate)
    _check_destinations(output, plot, inputs=(records, sentences))
    with target.open("generator") as client:
        requests = build_workload(client, target.model, records, sentences, ratio, encoding)
    connection = Connection(
        target.server,
        timeout=timeout,
        api_key=target.api_key,
        tls=target.tls,
        tls_ca=target.tls_ca,
        tls_cert=target.tls_cert,
        tls_key=target.tls_key,
    )
    steps: list[Step] = []
    if not target.as_json:
        print(report.HEADER, flush=True)
    for load in loads:
        steps.append(run_load(connection, requests, load))
        _print_step(steps[-1], target.as_json)
        # After each step, since a later one may be interrupted or take the server down.
        if output:
            write_json(output, report.json_report(target.server, steps, objective), indent=2)
        if plot:
            write_plot(steps, plot, max_p99_ms)
    verdict = report.json_report(target.server, steps, objective)
    if target.as_json:
        print_json(verdict)
    for miss in verdict["missed"]:
        print_note(f"missed: {miss}")
    raise typer.Exit(1 if verdict["missed"] else 0)


def _plan(rates: list[float], callers: list[int], seconds: float) -> list[Load]:
    _check_range("duration", seconds, MAX_SECONDS)
    if rates and callers:
        raise InvalidArgumentError("give --rate or --concurrency, not both", field="rate")
    for rate in rates:
        _check_range("rate", rate, MAX_RATE)
    for count in callers:
        _check_range("concurrency", count, MAX_CONCURRENCY)
    if rates:
        return [Load("rate", rate, seconds) for rate in rates]
    return [Load("concurrency", count, seconds) for count in callers or DEFAULT_CONCURRENCY]


def _objective(max_p99_ms: float | None, max_error_rate: float) -> Objective:
    if max_p99_ms is not None:
        _check_range("max-p99-ms", max_p99_ms, 1000 * MAX_TIMEOUT)
    if not 0 <= max_error_rate <= 1:
        raise InvalidArgumentError("--max-error-rate must be from 0 to 1", field="max_error_rate")
    return Objective(max_p99_ms, max_error_rate)


def _check_range(flag: str, value: float, most: float) -> None:
    if not 0 < value <= most:
        raise InvalidArgumentError(f"--{flag} must be above 0 and at most {most:,}", field=flag)


def _check_destinations(
    output: Path | None, plot: Path | None, inputs: tuple[Path | None, ...]
) -> None:
    """Before any load, so that a typo does not cost a whole run."""
    if plot:
        if plot.suffix.lower() not in PLOT_SUFFIXES:
            raise file_error(plot, f"--plot must end in {', '.join(PLOT_SUFFIXES)}")
        require_extra("plot", "matplotlib")
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, (output, plot)):
        if path.is_dir() or not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
            raise file_error(path, "cannot write a file here")
        if path.resolve() in taken:
            raise file_error(path, "another option names this file too")
        taken.add(path.resolve())


def _print_step(step: Step, as_json: bool) -> None:
    if not as_json:
        print("\n".join(report.table_rows(step)), flush=True)
    lag, latency = step.send_lag_p99_ms, step.total.p99_ms
    if lag and latency and lag > max(latency / 2, 1):
        print_note(
            f"note: at {step.load}, calls left up to {lag:.1f} ms late (p99), so the load "
            "generator is short of CPU and the latency is partly its own"
        )
