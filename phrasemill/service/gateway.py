"""What both fronts do with a request: check it, admit it, and wait for its answer."""

import asyncio
from typing import Any

from google.protobuf.message import DecodeError

from phrasemill import rpc
from phrasemill.service.calls import Call
from phrasemill.service.job_queue import Answer, JobQueue
from phrasemill.service.metrics import NO_MODEL, OMISSION_REASONS, Metrics
from phrasemill.service.readiness import Readiness
from phrasemill.store import Store
from phrasemill_core.errors import InvalidArgumentError, PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import MAX_BATCH_ITEMS, MAX_MESSAGE_BYTES, check_limit, check_limits
from phrasemill_handlers.frames import MAX_REPLY_BYTES, TAGS, Job
from phrasemill_handlers.outcomes import error_to_message, malformed


class Gateway:
    def __init__(
        self, store: Store, queue: JobQueue, readiness: Readiness, metrics: Metrics
    ) -> None:
        self._store = store
        self._queue = queue
        self._readiness = readiness
        self._metrics = metrics

    async def answer(self, call: Call, payload: bytes) -> bytes:
        """From a serialised request to its serialised reply."""
        method = call.method
        check_limit("request", len(payload), MAX_MESSAGE_BYTES, "bytes")
        try:
            request = method.request.FromString(payload)
        except DecodeError:
            raise malformed(f"the message is not a {method.request.DESCRIPTOR.name}") from None
        if method.item:
            return await self._answer_batch(call, request.requests)
        if method is rpc.LIST_MODELS:
            self._readiness.check_accepting()
            return self._store.listing(self._readiness.descriptions).SerializeToString()
        call.model = model = self._store.resolve(request.model, method.kind).name
        self._readiness.check_accepting()
        self._queue.check_room(1)
        check_limits(request)
        answer = self._queue.put(model, Job(TAGS[method.request], call.deadline, payload))
        try:
            outcome = await answer
        except asyncio.CancelledError:
            self._queue.withdraw(model, answer)
            raise
        if isinstance(outcome, PhrasemillError):
            raise outcome
        self._observe(model, method.response.FromString(outcome))
        return outcome

    async def _answer_batch(self, call: Call, requests: Any) -> bytes:
        call.items = len(requests)
        if not requests:
            raise InvalidArgumentError("requests is empty", "EMPTY", field="requests")
        check_limit("requests", len(requests), MAX_BATCH_ITEMS, "items")
        found = [self._model_of(request, call.method) for request in requests]
        models = [each if isinstance(each, str) else NO_MODEL for each in found]
        call.model = models[0] if len(set(models)) == 1 else NO_MODEL
        self._readiness.check_accepting()
        # All of a batch is admitted or none of it, so that it is refused just as single calls are.
        self._queue.check_room(len(requests))
        pending = [
            self._admit(model, request, call) if isinstance(model, str) else model
            for model, request in zip(found, requests, strict=True)
        ]
        try:
            outcomes = [each if isinstance(each, Exception) else await each for each in pending]
        except asyncio.CancelledError:
            for model, each in zip(models, pending, strict=True):
                if not isinstance(each, Exception):
                    self._queue.withdraw(model, each)
            raise
        for outcome in outcomes:
            # Failing the call lets a client's retry policy send the batch elsewhere.
            if isinstance(outcome, PhrasemillError) and outcome.status == "UNAVAILABLE":
                raise outcome
        return self._batch_reply(call.method, models, outcomes)

    def _model_of(self, request: Any, method: rpc.Method) -> str | PhrasemillError:
        try:
            return self._store.resolve(request.model, method.kind).name
        except PhrasemillError as error:
            return error

    def _admit(self, model: str, request: Any, call: Call) -> Answer | PhrasemillError:
        try:
            check_limits(request)
        except PhrasemillError as error:
            return error
        job = Job(TAGS[type(request)], call.deadline, request.SerializeToString())
        return self._queue.put(model, job)

    def _batch_reply(
        self, method: rpc.Method, models: list[str], outcomes: list[bytes | PhrasemillError]
    ) -> bytes:
        reply = method.response()
        room = MAX_REPLY_BYTES
        for model, outcome in zip(models, outcomes, strict=True):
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


def _serialised(error: PhrasemillError) -> bytes:
    return error_to_message(error).SerializeToString()
