"""The bounded queue between callers and workers. It counts items, however they arrived."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import NamedTuple, NoReturn

from phrasemill.service.costs import Line
from phrasemill.service.metrics import Metrics
from phrasemill.service.settings import Settings
from phrasemill.service.turns import Ticket, Turns
from phrasemill_core.errors import ResourceExhaustedError, UnavailableError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_handlers.frames import Job, expired, pack_jobs, read_probe, unpack_answers

# A worker that takes longer over one batch is taken for stuck.
STUCK_SECONDS = 60
# Large requests fill the queue before their count does.
MAX_QUEUE_BYTES = 64 * 1024 * 1024
# A queue that others have filled has this much more room, for lines of a few jobs.
SPARE_PLACES, SPARE_BYTES, FEW_JOBS = 64, 8 * 1024 * 1024, 8

# Sends a frame to a worker of the named model, and returns the worker's frame.
Exchange = Callable[[str, bytes], Awaitable[bytes]]


class _Errand(NamedTuple):
    model: str
    frame: bytes
    # None if the worker is lost.
    reply: asyncio.Future[bytes | None]


@dataclass(eq=False)
class _Worker:
    exchange: Exchange
    batch: list[Ticket] = field(default_factory=list)
    errand: _Errand | None = None
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class JobQueue:
    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self._capacity = settings.queue_size
        self._metrics = metrics
        self._turns = Turns(settings.max_batch)
        self._workers: list[_Worker] = []
        self._idle: list[_Worker] = []
        metrics.queue_depth.set_function(lambda: self._turns.depth)

    def check_room(self, line: Line, items: int, size: int) -> None:
        has_few = self._turns.waiting_in(line) + items <= FEW_JOBS
        if (
            self._turns.depth + items > self._capacity + SPARE_PLACES * has_few
            or self._turns.size + size > MAX_QUEUE_BYTES + SPARE_BYTES * has_few
        ):
            raise ResourceExhaustedError(
                "the server's queue is full: try again shortly", "QUEUE_FULL", limit=self._capacity
            )

    def put(self, line: Line, job: Job) -> Ticket:
        """Adds a job for which `check_room` has found room."""
        ticket = Ticket(line, job, asyncio.get_running_loop().create_future(), time.monotonic())
        self._turns.add(ticket)
        self._wake_one()
        return ticket

    def withdraw(self, ticket: Ticket) -> None:
        """Frees the place of a job whose caller has gone, unless a worker has it already."""
        ticket.answer.cancel()
        self._turns.remove(ticket)

    def fail_all(self, message: str, reason: str) -> None:
        for ticket in self._turns.remove_all():
            ticket.settle(UnavailableError(message, reason))

    async def probe_each(self, model: str, frame: bytes) -> pb.Model:
        """Probes one worker after another, so that the rest go on answering calls."""
        description = None
        for worker in list(self._workers):
            if worker in self._workers:
                worker.errand = _Errand(model, frame, asyncio.get_running_loop().create_future())
                self._wake(worker)
                if (reply := await worker.errand.reply) is None:
                    raise _lost()
                description = read_probe(reply)
        if description is None:
            raise _lost()
        return description

    async def feed(self, exchange: Exchange) -> NoReturn:
        """Keeps one worker busy until `exchange` raises, which fails only the batch in flight."""
        worker = _Worker(exchange)
        self._workers.append(worker)
        try:
            while True:
                await self._step(worker)
        finally:
            self._workers.remove(worker)
            self._wake(worker)
            self._wake_one()
            for ticket in worker.batch:
                ticket.settle(_lost())
            if worker.errand and not worker.errand.reply.done():
                worker.errand.reply.set_result(None)

    async def _step(self, worker: _Worker) -> None:
        others = [next(iter(each.batch), None) for each in self._workers if each is not worker]
        if errand := worker.errand:
            self._wake_one()
            reply = await worker.exchange(errand.model, errand.frame)
            worker.errand = None
            if not errand.reply.done():
                errand.reply.set_result(reply)
        elif batch := self._turns.take(others):
            self._wake_one()
            await self._run(worker, batch)
        else:
            worker.woken.clear()
            self._idle.append(worker)
            await worker.woken.wait()

    async def _run(self, worker: _Worker, taken: list[Ticket]) -> None:
        model, now = taken[0].line.model, time.monotonic()
        for ticket in taken:
            if ticket.job.deadline <= now:
                ticket.settle(expired())
            elif not ticket.answer.done():
                worker.batch.append(ticket)
                self._metrics.queue_seconds[model].observe(now - ticket.arrived)
        if not worker.batch:
            return
        frame = await worker.exchange(model, pack_jobs(ticket.job for ticket in worker.batch))
        seconds, cpu_seconds, outcomes = unpack_answers(frame)
        batch, worker.batch = worker.batch, []
        self._turns.learn(batch, cpu_seconds)
        self._metrics.inference_seconds[model].observe(seconds)
        self._metrics.batch_size[model].observe(len(batch))
        if not outcomes:
            self._turns.hand_back(batch)
            return
        for ticket, outcome in zip(batch, outcomes, strict=True):
            ticket.settle(outcome)

    def _wake_one(self) -> None:
        # The worker that ran last goes first: its caches are the warmest.
        if self._turns.depth and self._idle:
            self._wake(self._idle[-1])

    def _wake(self, worker: _Worker) -> None:
        if worker in self._idle:
            self._idle.remove(worker)
            worker.woken.set()


def _lost() -> UnavailableError:
    return UnavailableError("the worker was lost", "WORKER_LOST")
