"""What both fronts do with a request: check it, admit it, and wait for its answer."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping
from typing import Any, TypeVar

from google.protobuf.message import DecodeError

from phrasemill import rpc
from phrasemill.service.calls import Call
from phrasemill.service.costs import Line
from phrasemill.service.job_queue import JobQueue
from phrasemill.service.metrics import NO_MODEL, OMISSION_REASONS, Metrics
from phrasemill.service.readiness import Readiness
from phrasemill.service.turns import Ticket
from phrasemill.store import Store
from phrasemill_core.errors import InvalidArgumentError, PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import MAX_BATCH_ITEMS, MAX_MESSAGE_BYTES, check_limit, check_limits
from phrasemill_handlers.frames import MAX_REPLY_BYTES, TAGS, Job
from phrasemill_handlers.outcomes import error_to_message, malformed

# The front turns to other calls after this many items of a batch, each of which may be large.
ITEMS_A_TURN = 16

Item = TypeVar("Item")


class Gateway:
    def __init__(
        self, store: Store, queue: JobQueue, readiness: Readiness, metrics: Metrics
    ) -> None:
        self._store = store
        self._queue = queue
        self._readiness = readiness
        self._metrics = metrics

    async def answer(
        self, call: Call, payload: bytes, unread: Mapping[int, PhrasemillError] | None = None
    ) -> bytes:
        """From a serialised request to its serialised reply.

        `unread` has, by their places, the items of a batch that could not be made into messages.
        """
        method = call.method
        check_limit("request", len(payload), MAX_MESSAGE_BYTES, "bytes")
        try:
            request = method.request.FromString(payload)
        except DecodeError:
            raise malformed(f"the message is not a {method.request.DESCRIPTOR.name}") from None
        if method.item:
            return await self._answer_batch(call, request.requests, len(payload), unread or {})
        if method is rpc.LIST_MODELS:
            self._readiness.check_accepting()
            return self._store.listing(self._readiness.descriptions).SerializeToString()
        call.model = model = self._store.resolve(request.model, method.kind).name
        self._readiness.check_accepting()
        line = Line(call.connection, method.name, model)
        self._queue.check_room(line, 1, len(payload))
        check_limits(request)
        ticket = self._queue.put(line, Job(TAGS[method.request], call.deadline, payload))
        (outcome,) = await self._outcomes([ticket])
        if isinstance(outcome, PhrasemillError):
            raise outcome
        self._observe(model, method.response.FromString(outcome))
        return outcome

    async def _answer_batch(
        self, call: Call, requests: Any, size: int, unread: Mapping[int, PhrasemillError]
    ) -> bytes:
        call.items = len(requests)
        if not requests:
            raise InvalidArgumentError("requests is empty", "EMPTY", field="requests")
        check_limit("requests", len(requests), MAX_BATCH_ITEMS, "items")
        found = [
            unread.get(place) or self._model_of(request, call.method)
            for place, request in enumerate(requests)
        ]
        models = [each if isinstance(each, str) else NO_MODEL for each in found]
        call.model = models[0] if len(set(models)) == 1 else NO_MODEL
        lines = [Line(call.connection, call.method.name, model) for model in models]
        # Before the items are read, so that a refusal is cheap.
        self._check_room(lines, size)
        jobs = [
            _job_of(request, call) if isinstance(model, str) else model
            async for model, request in _in_turns(zip(found, requests, strict=True))
        ]
        self._check_room(lines, size)
        outcomes = await self._outcomes(
            [
                self._queue.put(line, job) if isinstance(job, Job) else job
                for line, job in zip(lines, jobs, strict=True)
            ]
        )
        for outcome in outcomes:
            # Failing the call lets a client's retry policy send the batch elsewhere.
            if isinstance(outcome, PhrasemillError) and outcome.status == "UNAVAILABLE":
                raise outcome
        return await self._batch_reply(call.method, models, outcomes)

    def _check_room(self, lines: list[Line], size: int) -> None:
        """All of a batch is admitted or none of it, so that it is refused as single calls are."""
        self._readiness.check_accepting()
        for line in set(lines):
            self._queue.check_room(line, len(lines), size)

    async def _outcomes(
        self, pending: list[Ticket | PhrasemillError]
    ) -> list[bytes | PhrasemillError]:
        try:
            return [await each.answer if isinstance(each, Ticket) else each for each in pending]
        except asyncio.CancelledError:
            for each in pending:
                if isinstance(each, Ticket):
                    self._queue.withdraw(each)
            raise

    def _model_of(self, request: Any, method: rpc.Method) -> str | PhrasemillError:
        try:
            return self._store.resolve(request.model, method.kind).name
        except PhrasemillError as error:
            return error

    async def _batch_reply(
        self, method: rpc.Method, models: list[str], outcomes: list[bytes | PhrasemillError]
    ) -> bytes:
        reply = method.response()
        room = MAX_REPLY_BYTES
        async for model, outcome in _in_turns(zip(models, outcomes, strict=True)):
            size = len(outcome if isinstance(outcome, bytes) else _serialised(outcome))
            if size > room:
                outcome = InvalidArgumentError("the reply is full: send this again", rpc.REPLY_FULL)
            else:
                room -= size
            result, status = reply.results.add(), "OK"
            if isinstance(outcome, PhrasemillError):
                result.error.CopyFrom(error_to_message(outcome))
                status = outcome.status
            else:
                result.response.ParseFromString(outcome)
                self._observe(model, result.response)
            self._metrics.batch_items[method.name, model, status].inc()
        return bytes(reply.SerializeToString())

    def _observe(self, model: str, reply: object) -> None:
        if isinstance(reply, pb.CompressResponse):
            self._metrics.compression_ratio[model].observe(reply.ratio)
            self._metrics.compression_confidence[model].observe(reply.confidence)
        elif isinstance(reply, pb.GenerateResponse):
            for omission in reply.omitted:
                self._metrics.omitted_records[model, OMISSION_REASONS[omission.reason]].inc()


def _job_of(request: Any, call: Call) -> Job | PhrasemillError:
    try:
        check_limits(request)
    except PhrasemillError as error:
        return error
    return Job(TAGS[type(request)], call.deadline, request.SerializeToString())


async def _in_turns(items: Iterable[Item]) -> AsyncIterator[Item]:
    for count, item in enumerate(items, 1):
        yield item
        if count % ITEMS_A_TURN == 0:
            await asyncio.sleep(0)


def _serialised(error: PhrasemillError) -> bytes:
    return error_to_message(error).SerializeToString()
