"""What serving adds to a model: the cost of a call, the rate under load, start-up and memory.

Run as `python -m benchmarks.serving [PART ...]` on an idle machine. It fails if a target is missed.
"""

import math
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle, product
from pathlib import Path
from typing import Any

import phrasemill
from benchmarks.eager import load_eager
from benchmarks.empty_server import empty_call
from benchmarks.memory import peak_megabytes
from benchmarks.parts import run_parts
from benchmarks.servers import ENGINES, Server, running_server
from benchmarks.targets import Targets, print_table
from phrasemill.api import Api
from phrasemill.channel import Connection
from phrasemill.loadtest.results import Load
from phrasemill.loadtest.runner import run_load
from phrasemill.loadtest.workload import Request, sample_requests
from phrasemill_core.bundled import bundled_store
from phrasemill_core.cores import usable_cores
from phrasemill_export.bundle import export_bundle

MODELS = {"Generate": "e2e", "Compress": "news"}
RUNTIMES = {"onnx": "ONNX Runtime", "torchscript": "TorchScript"}

MOST_EMPTY_CALLS = 2
LEAST_SHARE_OF_ALLOWED_RATE = 0.7
MOST_READY_SECONDS = 2
MOST_WORKER_MEGABYTES = 300

# Paths take turns of this many calls: each stays warm, and a slow second slows them all alike.
TURN = 25
ROUNDS = 2
# A lone call finds the machine idle, and pays for waking it. So does the empty call.
LONE_PAUSE_SECONDS = 0.005
CALLERS, LOAD_SECONDS = 64, 2

Inputs = dict[str, list[Request]]


def sample_inputs(scale: float) -> Inputs:
    inputs = {}
    for method, name in MODELS.items():
        model = phrasemill.load(name)
        requests = sample_requests(model, model.list_models().models[0])
        inputs[method] = requests[: math.ceil(len(requests) * scale)]
    return inputs


def mix_of(inputs: Inputs) -> list[Request]:
    return [request for pair in zip(*inputs.values(), strict=False) for request in pair]


def call(api: Api, request: Request) -> str:
    """Through the public methods, so that building the request is timed too."""
    if isinstance(request, phrasemill.GenerateRequest):
        return api.generate([(record.type, record.value) for record in request.records]).text
    return api.compress(request.sentence, ratio=request.ratio).text


def latencies(
    paths: Sequence[Callable[[Request], object]], requests: list[Request], pause: float = 0
) -> list[list[float]]:
    """For each path, the seconds of its call on each request."""
    seconds: list[list[float]] = [[] for _ in paths]
    for first in range(0, len(requests), TURN):
        for path, taken in zip(paths, seconds, strict=True):
            for request in requests[first : first + TURN]:
                if pause:
                    time.sleep(pause)
                started = time.perf_counter()
                path(request)
                taken.append(time.perf_counter() - started)
    return seconds


def peak_rate(server: Server, requests: list[Request], scale: float) -> float:
    """The better of two runs, since the first warms every worker up, and Java too."""
    load = Load("concurrency", CALLERS, LOAD_SECONDS * scale)
    steps = (run_load(Connection(server.address), cycle(requests), load) for _ in range(2))
    return max(step.total.ok_per_second for step in steps)


def worker_megabytes(server: Server) -> float:
    return max(map(peak_megabytes, server.workers()))


@contextmanager
def timed_server(*flags: object) -> Iterator[tuple[Server, float]]:
    """A server with a worker for each core, and the seconds from its command to its readiness."""
    started = time.perf_counter()
    with running_server(*flags) as server:
        yield server, time.perf_counter() - started


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.2f} ms"


def overhead_row(label: str, seconds: list[list[float]], targets: Targets | None) -> list[str]:
    medians = in_process, empty, remote = list(map(statistics.median, seconds))
    added = (remote - in_process) / empty
    cell = targets.judge(f"{added:.2f}", added <= MOST_EMPTY_CALLS) if targets else f"{added:.2f}"
    return [label, *map(milliseconds, medians), cell]


def show_overhead(targets: Targets, scale: float) -> None:
    inputs = sample_inputs(scale)
    call_rows, load_rows = [], []
    with (
        running_server("--cache-size=0") as server,
        server.client() as client,
        empty_call() as empty,
    ):
        for method, requests in inputs.items():
            # First, because it warms every worker up.
            reached = peak_rate(server, requests, scale)
            model = phrasemill.load(MODELS[method], cache_size=0)
            paths = partial(call, model), lambda _: empty(), partial(call, client)
            lone = latencies(paths, requests * ROUNDS, LONE_PAUSE_SECONDS)
            busy = latencies(paths, requests * ROUNDS)
            call_rows.append(overhead_row(f"{method}, lone", lone, targets))
            call_rows.append(overhead_row(f"{method}, back to back", busy, None))
            allowed = usable_cores() / sum(map(statistics.fmean, busy[:2]))
            share = reached / allowed
            verdict = targets.judge(f"{share:.0%}", share >= LEAST_SHARE_OF_ALLOWED_RATE)
            load_rows.append([method, f"{allowed:,.0f}", f"{reached:,.0f}", verdict])
    added_title = f"Empty calls added (lone: at most {MOST_EMPTY_CALLS})"
    print_table(["One caller", "In process", "Empty call", "Over gRPC", added_title], call_rows)
    share_title = f"Share (at least {LEAST_SHARE_OF_ALLOWED_RATE:.0%})"
    print_table(["Under load", "Allowed calls/s", "Reached calls/s", share_title], load_rows)


def show_footprint(targets: Targets, scale: float) -> None:
    """With every default, so the cache of wordings is on."""
    starts, inputs = [], sample_inputs(scale)
    for _ in range(2):
        with timed_server() as (_, seconds):
            starts.append(seconds)
    with timed_server() as (server, seconds):
        starts.append(seconds)
        peak_rate(server, mix_of(inputs), scale)
        worker, front = worker_megabytes(server), peak_megabytes(server.front())
    ready = statistics.median(starts)
    print_table(
        [
            f"Ready after (at most {MOST_READY_SECONDS} s)",
            f"A worker (at most {MOST_WORKER_MEGABYTES} MB)",
            "The front",
        ],
        [
            [
                targets.judge(f"{ready:.2f} s", ready <= MOST_READY_SECONDS),
                targets.judge(f"{worker:.0f} MB", worker <= MOST_WORKER_MEGABYTES),
                f"{front:.0f} MB",
            ]
        ],
    )


def show_engines(targets: Targets, scale: float) -> None:
    with tempfile.TemporaryDirectory() as store:
        for name in MODELS.values():
            export_bundle(bundled_store() / name, Path(store, name), list(RUNTIMES))
        # Seven paths answer each input twice.
        compare_paths(sample_inputs(0.4 * scale), Path(store), targets, scale)


def compare_paths(inputs: Inputs, store: Path, targets: Targets, scale: float) -> None:
    loaders: dict[str, Callable[[Path], Api]] = {"eager torch": load_eager}
    for runtime, name in RUNTIMES.items():
        loaders[name] = partial(phrasemill.load, cache_size=0, runtime=runtime)
    # For each row of the table: what answers each method, and the cells that only a server has.
    paths: dict[str, tuple[dict[str, Any], list[str]]] = {
        f"In process, {name}": ({m: load(store / MODELS[m]) for m in MODELS}, [""] * 3)
        for name, load in loaders.items()
    }
    with ExitStack() as running:
        for engine, runtime in product(ENGINES, RUNTIMES):
            flags = f"--model-store={store}", f"--engine={engine}", f"--runtime={runtime}"
            server, ready = running.enter_context(timed_server(*flags, "--cache-size=0"))
            client = running.enter_context(server.client())
            rate = peak_rate(server, mix_of(inputs), scale)
            cells = [f"{rate:,.0f}", f"{ready:.1f} s", f"{worker_megabytes(server):.0f} MB"]
            paths[f"{ENGINES[engine]}, {RUNTIMES[runtime]}"] = dict.fromkeys(MODELS, client), cells
        medians: list[list[str]] = []
        texts: list[list[str]] = [[] for _ in paths]
        for method, requests in inputs.items():
            calls = [partial(call, apis[method]) for apis, _ in paths.values()]
            for answer, written in zip(calls, texts, strict=True):
                written += map(answer, requests)
            seconds = latencies(calls, requests)
            medians.append([milliseconds(statistics.median(each)) for each in seconds])
    rows = []
    for (label, (_, cells)), written, *lone in zip(paths.items(), texts, *medians, strict=True):
        same = sum(ours == first for ours, first in zip(written, texts[0], strict=True))
        verdict = targets.judge(f"{same} of {len(written)}", same == len(written))
        rows.append([label, *lone, *cells, verdict])
    print_table(["Path", *MODELS, "Calls/s", "Ready after", "A worker", "Texts as eager's"], rows)


if __name__ == "__main__":
    run_parts(__doc__, overhead=show_overhead, footprint=show_footprint, engines=show_engines)
