"""Floods each engine, kills parts of it and restarts it, and shows what its callers lose.

Run as `python -m benchmarks.resilience` on an idle machine. It fails if a target is missed.
Each server has one worker, which leaves the second core of a small machine to the front and to
the load. All load goes to servers that this command starts, on loopback.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import islice

import psutil
from google.protobuf.message import Message

import phrasemill
from benchmarks.callers import PUB, steady_calls
from benchmarks.memory import peak_megabytes
from benchmarks.servers import Server, free_port, is_running, running_server, wait_until
from benchmarks.targets import Targets, print_table
from phrasemill import rpc
from phrasemill.channel import Connection
from phrasemill.loadtest.results import Load, Summary
from phrasemill.loadtest.runner import run_load
from phrasemill.loadtest.workload import Request, build_workload
from phrasemill.service.settings import Settings

ENGINES = {"embedded": "Embedded", "torchserve": "TorchServe"}
FLAGS = ("--workers=1", "--cache-size=0")

OVERLOAD, OVERLOAD_SECONDS = 3, 30
# By then the queue has been full for a while.
SETTLING_SECONDS = 10
BURST_CALLS = 2000
LEAST_SHARE_OF_PEAK = 0.8
MOST_MEMORY_GROWTH = 0.05
MOST_RECOVERY_SECONDS = 10
# Enough to fill every batch, and too few to fill the queue.
ITEMS_UNDER_WAY = 128


def listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} `{status}`" for status, count in counts.items())


def in_batches(requests: Iterator[Request], items: int) -> Iterator[Message]:
    """The workload gives the two kinds of request in turn."""
    while both := list(islice(requests, 2 * items)):
        yield rpc.BATCH_GENERATE.request(requests=both[0::2])
        yield rpc.BATCH_COMPRESS.request(requests=both[1::2])


class Trial:
    """What is done to one engine. Each method adds rows to the engine's column."""

    def __init__(self, server: Server, targets: Targets, items: int) -> None:
        self.cells: dict[str, str] = {}
        self._server = server
        self._judge = targets.judge
        with server.client() as client:
            singles = build_workload(client)
        self._requests = singles if items == 1 else in_batches(singles, items)
        self._callers = ITEMS_UNDER_WAY // items
        self._processes = set(server.descendants())

    def peak(self) -> float:
        # The first run warms the server up, and Java compiles its hot paths.
        rate = max(
            self._send(Load("concurrency", self._callers, 4)).ok_per_second for _ in range(2)
        )
        self.cells["Peak, calls/s"] = f"{rate:,.0f}"
        return rate

    def overload(self, peak: float) -> None:
        with ThreadPoolExecutor(1) as beside:
            flood = beside.submit(self._send, Load("rate", OVERLOAD * peak, OVERLOAD_SECONDS))
            time.sleep(SETTLING_SECONDS)
            settled = self._megabytes()
        self._judge_flood(f"{OVERLOAD}x the peak for {OVERLOAD_SECONDS} s", flood.result(), peak)
        self._judge_memory(f"Memory after {SETTLING_SECONDS} s of that, and at its end", settled)

    def burst(self, peak: float) -> None:
        # Given no time, each caller makes a single call.
        at_once = Load("concurrency", BURST_CALLS, seconds=0)
        self._judge_flood(f"A burst of {BURST_CALLS:,} calls", self._send(at_once), peak)
        self._send(at_once)
        after_two = self._megabytes()
        for _ in range(3):
            self._send(at_once)
        self._judge_memory("Memory after two bursts, and after five", after_two)

    def kill(self, name: str, find: Callable[[], psutil.Process]) -> None:
        with ThreadPoolExecutor(1) as beside, self._server.client() as client:
            calls = beside.submit(self._send, Load("concurrency", self._callers, 2))
            time.sleep(1)
            victim, killed_at = find(), time.perf_counter()
            victim.kill()
            wait_until(lambda: not is_running(victim))
            client.generate(PUB)
            seconds = time.perf_counter() - killed_at
        failed = Counter(calls.result().statuses)
        del failed["OK"]
        only_in_flight = failed <= Counter(UNAVAILABLE=Settings.max_batch)
        self.cells[f"`kill -9` of {name}: failed calls"] = self._judge(
            listed(failed) or "none", only_in_flight
        )
        self.cells[f"Answering again (within {MOST_RECOVERY_SECONDS} s) after {name}"] = (
            self._judge(f"{seconds:.1f} s", seconds <= MOST_RECOVERY_SECONDS)
        )
        self._processes.update(self._server.descendants())

    def restart_in_turn(self, flags: tuple[str, ...]) -> None:
        with ExitStack() as running:

            def start(port: object) -> Server:
                server = running.enter_context(running_server(*flags, f"--port={port}"))
                self._processes.update(server.descendants())
                return server

            replicas = [self._server, start(free_port())]
            client = running.enter_context(phrasemill.Client([each.address for each in replicas]))
            with steady_calls(client) as outcomes:
                for replica in replicas:
                    time.sleep(1)
                    replica.stop()
                    again = start(replica.address.rpartition(":")[2])
                    wait_until(partial(again.metric, "requests_total", status="OK"))
        self.cells["Two replicas restarted in turn"] = self._judge(
            listed(outcomes), list(outcomes) == ["OK"]
        )
        left = sum(map(is_running, self._processes))
        self.cells["Processes left behind"] = self._judge(
            f"{left} of {len(self._processes)}", not left
        )

    def _send(self, load: Load) -> Summary:
        return run_load(Connection(self._server.address), self._requests, load).total

    def _megabytes(self) -> float:
        return sum(map(peak_megabytes, (self._server.front(), *self._server.descendants())))

    def _judge_flood(self, title: str, summary: Summary, peak: float) -> None:
        answered = summary.statuses.keys() <= {"OK", "RESOURCE_EXHAUSTED"}
        self.cells[title] = self._judge(listed(summary.statuses), answered)
        share = summary.ok_per_second / peak
        self.cells[f"{title}: share of the peak (at least {LEAST_SHARE_OF_PEAK:.0%})"] = (
            self._judge(f"{share:.0%}", share >= LEAST_SHARE_OF_PEAK)
        )

    def _judge_memory(self, title: str, earlier: float) -> None:
        now = self._megabytes()
        is_flat = now <= earlier * (1 + MOST_MEMORY_GROWTH)
        self.cells[title] = self._judge(f"{earlier:.0f} MB, {now:.0f} MB", is_flat)


def run_trial(engine: str, targets: Targets, items: int) -> dict[str, str]:
    flags = (*FLAGS, f"--engine={engine}")
    with running_server(*flags) as server:
        trial = Trial(server, targets, items)
        peak = trial.peak()
        trial.overload(peak)
        trial.burst(peak)
        trial.kill("the worker", lambda: server.workers()[0])
        if engine == "torchserve":
            trial.kill("Java", server.java)
        trial.restart_in_turn(flags)
    return trial.cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, choices=(1, 4, 16), default=1, help="in each call")
    items = parser.parse_args().items
    targets = Targets()
    columns = [run_trial(engine, targets, items) for engine in ENGINES]
    rows = [[title, *(column.get(title, "") for column in columns)] for title in columns[-1]]
    print_table(["", *ENGINES.values()], rows)
    targets.exit()


if __name__ == "__main__":
    main()
