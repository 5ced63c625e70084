"""Measures what a GPU could take over, checks it against the CPU, and measures both.

    python -m benchmarks.gpu [--device cuda] [--runtime onnx] [--runtime torchscript]

It fails if a graph or a text differs. With `--device cpu` it runs anywhere.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import phrasemill
from benchmarks.servers import running_server
from phrasemill.channel import Connection
from phrasemill.loadtest import report
from phrasemill.loadtest.results import Load
from phrasemill.loadtest.runner import run_load
from phrasemill.loadtest.workload import Request, build_workload, sample_requests
from phrasemill.store import read_store
from phrasemill_core.bundled import bundled_store
from phrasemill_core.model_folder import GRAPH_SUFFIXES, read_manifest
from phrasemill_export.bundle import export_bundle, graph_specs
from phrasemill_export.graphs import check_graph

BATCH_SIZES = (1, 8, 32, 128)
CONCURRENCY = (1, 16, 128)


def answers(model: phrasemill.Model, requests: Sequence[Any]) -> list[str]:
    generates = isinstance(requests[0], phrasemill.GenerateRequest)
    outcomes = model.generate_batch(requests) if generates else model.compress_batch(requests)
    return [repr(each) if isinstance(each, Exception) else each.text for each in outcomes]


def check_parity(bundle: Path, runtime: str, device: str) -> list[Request]:
    """Graphs against the weights, and texts, alone and batched, against ONNX Runtime on a CPU."""
    for spec in graph_specs(bundle, read_manifest(bundle).kind):
        check_graph(spec, bundle, runtime, device)
    reference = phrasemill.load(bundle, cache_size=0)
    model = phrasemill.load(bundle, cache_size=0, runtime=runtime, device=device)
    requests = sample_requests(reference, reference.list_models().models[0])
    alone = [text for request in requests for text in answers(model, [request])]
    texts = zip(answers(reference, requests), alone, answers(model, requests), strict=True)
    if differing := [each for each in texts if len(set(each)) > 1]:
        raise AssertionError(
            f"{bundle.name} on {runtime} and {device} differs on {len(differing)} of "
            f"{len(requests)} inputs. The CPU's text, then alone and batched: {differing[0]}"
        )
    return requests


def items_per_second(
    model: phrasemill.Model, requests: Iterator[Request], batch_size: int, seconds: float
) -> float:
    # The first call of a shape pays for choosing kernels and allocating.
    answers(model, list(islice(requests, batch_size)))
    items, started = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - started) < seconds:
        items += len(answers(model, list(islice(requests, batch_size))))
    return items / elapsed


def graph_share(
    model: phrasemill.Model, requests: Sequence[Request], batch_size: int
) -> tuple[float, float]:
    """The share of a pass over `requests` that is spent inside graphs, and their calls an item."""
    import onnxruntime

    run, durations = onnxruntime.InferenceSession.run, []

    def timed(*arguments: Any) -> Any:
        started = time.thread_time()
        outputs = run(*arguments)
        durations.append(time.thread_time() - started)
        return outputs

    answers(model, requests[:1])
    with patch.object(onnxruntime.InferenceSession, "run", timed):
        started = time.thread_time()
        for first in range(0, len(requests), batch_size):
            answers(model, requests[first : first + batch_size])
        return sum(durations) / (time.thread_time() - started), len(durations) / len(requests)


def measure_shares(bundles: Sequence[Path]) -> None:
    print("| Model | Batch | Time in graphs | Graph calls an item | Most that a GPU can gain |")
    print("|---|---|---|---|---|")
    for bundle in bundles:
        model = phrasemill.load(bundle, cache_size=0)
        requests = sample_requests(model, model.list_models().models[0])
        for size in (1, max(BATCH_SIZES)):
            share, calls = graph_share(model, requests, size)
            gain = 1 / (1 - share)
            print(f"| {bundle.name} | {size} | {share:.0%} | {calls:.2f} | {gain:.1f}x |")


def measure_batches(
    bundle: Path, requests: list[Request], runtime: str, device: str, seconds: float
) -> None:
    models = [
        phrasemill.load(bundle, cache_size=0, runtime=runtime, device=each)
        for each in ("cpu", device)
    ]
    for size in BATCH_SIZES:
        on_cpu, on_device = (items_per_second(m, cycle(requests), size, seconds) for m in models)
        print(
            f"  batch {size:>3}: {on_device:8.0f} items/s on {device}, "
            f"{on_device / on_cpu:.2f} times one CPU core"
        )


def measure_load(store: Path, runtime: str, device: str, workers: int, seconds: float) -> None:
    flags = [f"--model-store={store}", f"--runtime={runtime}", f"--workers={workers}"]
    flags += ["--cache-size=0", f"--max-batch={max(BATCH_SIZES)}"]
    for each in dict.fromkeys(("cpu", device)):
        with running_server(*flags, f"--device={each}") as server, server.client() as client:
            print(f"\nServer on {runtime} and {each}, --workers {workers}\n{report.HEADER}")
            requests = build_workload(client)
            for callers in CONCURRENCY:
                load = Load("concurrency", callers, seconds)
                step = run_load(Connection(server.address), requests, load)
                print("\n".join(report.table_rows(step)))


def measure_store(
    store: Path, runtimes: Sequence[str], device: str, workers: int, seconds: float
) -> None:
    bundles = sorted(store.iterdir())
    measure_shares(bundles)
    for runtime in runtimes:
        for bundle in bundles:
            requests = check_parity(bundle, runtime, device)
            print(f"\n{bundle.name} on {runtime}: graphs and {len(requests)} texts agree")
            measure_batches(bundle, requests, runtime, device, seconds)
        measure_load(store, runtime, device, workers, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--device", choices=("cuda", "cpu"), default="cuda")
    parser.add_argument("--runtime", choices=GRAPH_SUFFIXES, action="append", help="default: both")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--seconds", type=float, default=5, help="the length of a measurement")
    parser.add_argument("--shares", action="store_true", help="only what a GPU could take over")
    options = parser.parse_args()
    if options.shares:
        measure_shares([model.folder for model in read_store(bundled_store())])
        return
    runtimes = options.runtime or list(GRAPH_SUFFIXES)
    with tempfile.TemporaryDirectory() as scratch:
        store = Path(scratch)
        for model in read_store(bundled_store()):
            export_bundle(model.folder, store / model.name, list(GRAPH_SUFFIXES))
        measure_store(store, runtimes, options.device, options.workers, options.seconds)


if __name__ == "__main__":
    try:
        main()
    except phrasemill.PhrasemillError as error:
        sys.exit(f"error: {error}")
