"""The bounded queue between callers and workers. It counts items, however they arrived."""

import asyncio
import math
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from typing import NoReturn

from phrasemill.service.metrics import Metrics
from phrasemill.service.settings import Settings
from phrasemill_core.errors import PhrasemillError, ResourceExhaustedError, UnavailableError
from phrasemill_handlers.frames import Job, expired, pack_jobs, unpack_answers

# A batch stops growing at this size, which bounds what a worker holds and sends back.
MAX_FRAME_BYTES = 256 * 1024
# A worker that takes longer over one batch is taken for stuck.
STUCK_SECONDS = 60

Answer = asyncio.Future[bytes | PhrasemillError]
# Sends a frame to a worker of the named model, and returns the worker's frame.
Exchange = Callable[[str, bytes], Awaitable[bytes]]


class JobQueue:
    def __init__(self, models: Sequence[str], settings: Settings, metrics: Metrics) -> None:
        self._capacity = settings.queue_size
        self._max_batch = settings.max_batch
        self._workers = settings.worker_count
        self._metrics = metrics
        # For each model, oldest first: the future of a job's answer -> the job, and when it came.
        self._waiting: dict[str, OrderedDict[Answer, tuple[Job, float]]] = {
            model: OrderedDict() for model in models
        }
        self._depth = 0
        self._idle: list[asyncio.Future[None]] = []
        metrics.queue_depth.set_function(lambda: self._depth)

    def check_room(self, items: int) -> None:
        if self._depth + items > self._capacity:
            raise ResourceExhaustedError(
                "the server's queue is full: try again shortly", "QUEUE_FULL", limit=self._capacity
            )

    def put(self, model: str, job: Job) -> Answer:
        """Adds a job for which `check_room` has found room."""
        answer: Answer = asyncio.get_running_loop().create_future()
        self._waiting[model][answer] = (job, time.monotonic())
        self._depth += 1
        self._wake_one()
        return answer

    def withdraw(self, model: str, answer: Answer) -> None:
        """Frees the place of a job whose caller has gone, unless a worker has it already."""
        if self._waiting[model].pop(answer, None):
            self._depth -= 1

    def fail_all(self, message: str, reason: str) -> None:
        for waiting in self._waiting.values():
            for answer in waiting:
                _settle(answer, UnavailableError(message, reason))
            waiting.clear()
        self._depth = 0

    async def feed(self, exchange: Exchange) -> NoReturn:
        """Keeps one worker busy until `exchange` raises, which fails only the batch in flight."""
        while True:
            await self._until_work()
            model, batch = self._take()
            self._wake_one()
            if not batch:
                continue
            try:
                seconds, outcomes = unpack_answers(await exchange(model, pack_jobs(batch.values())))
            except BaseException:
                for answer in batch:
                    _settle(answer, UnavailableError("the worker was lost", "WORKER_LOST"))
                raise
            for answer, outcome in zip(batch, outcomes, strict=True):
                _settle(answer, outcome)
            self._metrics.inference_seconds[model].observe(seconds)
            self._metrics.batch_size[model].observe(len(batch))

    async def _until_work(self) -> None:
        while not self._depth:
            self._idle.append(asyncio.get_running_loop().create_future())
            try:
                await self._idle[-1]
            except asyncio.CancelledError:
                self._wake_one()
                raise

    def _wake_one(self) -> None:
        # The worker that ran last goes first: its caches are the warmest.
        while self._depth and self._idle:
            waiter = self._idle.pop()
            if not waiter.done():
                waiter.set_result(None)
                return

    def _take(self) -> tuple[str, dict[Answer, Job]]:
        """This worker's share of the model that has waited longest. It never waits for more."""
        _, model = min(
            (next(iter(waiting.values()))[1], model)
            for model, waiting in self._waiting.items()
            if waiting
        )
        waiting, queue_seconds = self._waiting[model], self._metrics.queue_seconds[model]
        share = min(self._max_batch, math.ceil(len(waiting) / self._workers))
        batch: dict[Answer, Job] = {}
        now, size = time.monotonic(), 0
        while waiting and len(batch) < share and size < MAX_FRAME_BYTES:
            answer, (job, arrived) = waiting.popitem(last=False)
            self._depth -= 1
            if job.deadline <= now:
                _settle(answer, expired())
            elif not answer.done():
                batch[answer] = job
                size += len(job.request)
                queue_seconds.observe(now - arrived)
        return model, batch


def _settle(answer: Answer, outcome: bytes | PhrasemillError) -> None:
    if not answer.done():
        answer.set_result(outcome)
