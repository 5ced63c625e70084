"""Whether the server is ready, and whether it accepts calls."""

import asyncio
import logging

from phrasemill.service import log
from phrasemill.service.job_queue import JobQueue
from phrasemill.service.metrics import Metrics
from phrasemill_core.errors import UnavailableError
from phrasemill_core.generated import phrasemill_pb2 as pb

# Calls wait in the queue while the last worker is replaced, but for no longer than this.
OUTAGE_SECONDS = 30

_REFUSALS = {
    "LOADING": "the server is still loading its models",
    "NO_WORKER": "the server has no working model process",
    "DRAINING": "the server is shutting down",
}


class Readiness:
    def __init__(self, queue: JobQueue, metrics: Metrics, workers: int) -> None:
        self._workers = workers
        self._queue = queue
        self._metrics = metrics
        self._answering = False
        self._outage: asyncio.TimerHandle | None = None
        # Why calls are refused, or "" while they are accepted.
        self.refusal = "LOADING"
        # What each model said of itself, once it was warm.
        self.descriptions: dict[str, pb.Model] = {}
        self.loaded = asyncio.Event()
        self.changed = asyncio.Event()
        metrics.ready.set_function(lambda: self.ready)

    @property
    def ready(self) -> bool:
        return self._answering and not self.refusal

    @property
    def versions(self) -> dict[str, str]:
        return {name: model.version for name, model in self.descriptions.items()}

    def check_accepting(self) -> None:
        if self.refusal:
            raise UnavailableError(_REFUSALS[self.refusal], self.refusal)

    def report_workers(self, warm: int) -> None:
        """At the start every worker must be warm. From then on, one is enough."""
        self._metrics.workers.set(warm)
        answering = warm >= (1 if self.loaded.is_set() else self._workers)
        if answering == self._answering:
            return
        self._answering = answering
        if self._outage:
            self._outage.cancel()
        if not answering:
            self._outage = asyncio.get_running_loop().call_later(OUTAGE_SECONDS, self._give_up)
        elif self.refusal != "DRAINING":
            self.refusal = ""
            self.loaded.set()
        self.changed.set()

    def report_restart(self, process: str, **details: object) -> None:
        self._metrics.worker_restarts.inc()
        log.event("restarting", logging.WARNING, process=process, **details)

    def drain(self) -> None:
        self.refusal = "DRAINING"
        self.changed.set()

    def _give_up(self) -> None:
        log.event("no_worker", logging.ERROR, seconds=OUTAGE_SECONDS)
        self.refusal = self.refusal or "NO_WORKER"
        self._queue.fail_all(_REFUSALS["NO_WORKER"], "NO_WORKER")
        self.changed.set()
