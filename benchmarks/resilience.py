"""Floods a server, kills parts of it and sends it costly calls, and shows what its callers lose.

Run as `python -m benchmarks.resilience [PART ...]` on an idle machine. It fails if a target is
missed. All load goes to servers that this command starts, on loopback.
"""

import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import psutil

import phrasemill
from benchmarks.callers import PUB, listed, steady_calls
from benchmarks.memory import peak_megabytes
from benchmarks.parts import run_parts
from benchmarks.resilience_memory import show_memory
from benchmarks.resilience_neighbour import show_neighbour
from benchmarks.servers import ENGINES, Server, free_port, is_running, running_server, wait_until
from benchmarks.targets import Targets, print_table
from phrasemill.channel import Connection
from phrasemill.loadtest.results import Load, Summary
from phrasemill.loadtest.runner import run_load
from phrasemill.loadtest.workload import build_workload
from phrasemill.service.settings import Settings

# One worker leaves the second core of a small machine to the front and to the load.
FLAGS = ("--workers=1", "--cache-size=0")

PEAK_SECONDS = 2
OVERLOAD, OVERLOAD_SECONDS = 3, 10
BURST_CALLS = 2000
LEAST_SHARE_OF_PEAK = 0.8
MOST_MEMORY_GROWTH = 0.05
MOST_RECOVERY_SECONDS = 10
# Enough to fill every batch, and too few to fill the queue.
CALLERS = 64


class Trial:
    """What is done to one engine. Each method adds rows to the engine's column."""

    def __init__(self, server: Server, engine: str, targets: Targets, scale: float) -> None:
        self.cells: dict[str, str] = {}
        self._server = server
        self._engine = engine
        self._judge = targets.judge
        self._scale = scale
        with server.client() as client:
            self._requests = build_workload(client)
        self._processes = set(server.descendants())

    def overload(self) -> None:
        # The first run warms the server up, and Java compiles its hot paths.
        full = Load("concurrency", CALLERS, PEAK_SECONDS * self._scale)
        peak = max(self._send(full).ok_per_second for _ in range(2))
        self.cells["Peak, calls/s"] = f"{peak:,.0f}"
        seconds = OVERLOAD_SECONDS * self._scale
        with ThreadPoolExecutor(1) as beside:
            flood = beside.submit(self._send, Load("rate", OVERLOAD * peak, seconds))
            time.sleep(seconds / 2)
            halfway = self._megabytes()
        self._judge_flood(f"{OVERLOAD}x the peak for {seconds:g} s", flood.result(), peak)
        self._judge_memory("Memory halfway through that, and at its end", halfway)
        # Given no time, each caller makes a single call.
        burst = Load("concurrency", round(BURST_CALLS * self._scale), seconds=0)
        self._judge_flood(f"A burst of {burst.level:,} calls", self._send(burst), peak)
        after_one = self._megabytes()
        self._send(burst)
        self._judge_memory("Memory after that, and after another", after_one)

    def faults(self) -> None:
        self._kill("the worker", lambda: self._server.workers()[0])
        if self._engine == "torchserve":
            self._kill("Java", self._server.java)
        self._restart_in_turn()

    def _kill(self, name: str, find: Callable[[], psutil.Process]) -> None:
        with ThreadPoolExecutor(1) as beside, self._server.client() as client:
            calls = beside.submit(self._send, Load("concurrency", CALLERS, 1))
            time.sleep(0.5)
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

    def _restart_in_turn(self) -> None:
        with ExitStack() as running:

            def start(port: object) -> Server:
                flags = (*FLAGS, f"--engine={self._engine}", f"--port={port}")
                server = running.enter_context(running_server(*flags))
                self._processes.update(server.descendants())
                return server

            replicas = [self._server, start(free_port())]
            client = running.enter_context(phrasemill.Client([each.address for each in replicas]))
            with steady_calls(client, threads=2) as outcomes:
                for replica in replicas:
                    time.sleep(0.5)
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


def show_on_each_engine(act: Callable[[Trial], None], targets: Targets, scale: float) -> None:
    columns = []
    for engine in ENGINES:
        with running_server(*FLAGS, f"--engine={engine}") as server:
            act(trial := Trial(server, engine, targets, scale))
        columns.append(trial.cells)
    rows = [[title, *(column.get(title, "") for column in columns)] for title in columns[-1]]
    print_table(["", *ENGINES.values()], rows)


if __name__ == "__main__":
    run_parts(
        __doc__,
        overload=partial(show_on_each_engine, Trial.overload),
        faults=partial(show_on_each_engine, Trial.faults),
        neighbour=show_neighbour,
        memory=show_memory,
    )
