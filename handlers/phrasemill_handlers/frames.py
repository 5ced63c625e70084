"""The bytes that pass between a server's front and a worker: a batch of jobs, and their answers.

TorchServe fails a whole batch on an exception, loses per-item statuses and runs expired requests,
so each job carries its own deadline and each answer its own error. Nothing here is a pickle.
"""

import gc
import logging
import struct
import time
import traceback
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from google.protobuf.message import Message

from phrasemill_core.errors import DeadlineExceededError, InvalidArgumentError, PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import MAX_MESSAGE_BYTES, Request
from phrasemill_handlers.handler import Handler, HandlerOptions, Response, load_handler
from phrasemill_handlers.outcomes import error_from_message, error_to_message

_REQUESTS: tuple[type[Any], ...] = (
    pb.GenerateRequest,
    pb.CompressRequest,
    pb.SegmentRequest,
    pb.ListTemplatesRequest,
)
TAGS = {kind: tag for tag, kind in enumerate(_REQUESTS)}
# A frame with no job asks the model to prove that it works, and to describe itself.
PROBE = b""
# The rest of a message is for a batch's framing, and for the errors of items that do not fit.
MAX_REPLY_BYTES = MAX_MESSAGE_BYTES - 64 * 1024

_JOB = struct.Struct("<BdI")
_SECONDS = struct.Struct("<d")
_ANSWER = struct.Struct("<?I")


class Job(NamedTuple):
    tag: int
    # On time.monotonic(), which every process of a machine shares.
    deadline: float
    request: bytes


def pack_jobs(jobs: Iterable[Job]) -> bytes:
    return b"".join([_JOB.pack(tag, deadline, len(body)) + body for tag, deadline, body in jobs])


class Models:
    """What a worker of either engine holds: every model of the store, loaded and warm."""

    def __init__(self, folders: Sequence[str], options: dict[str, Any]) -> None:
        self._handlers: list[Handler] = []
        self._failure: PhrasemillError | None = None
        try:
            for folder in folders:
                handler = load_handler(Path(folder), HandlerOptions(**options))
                handler.handle([handler.sample_request()])
                self._handlers.append(handler)
        # A failure is kept for the front's first probe, which is how the operator comes to read it.
        except PhrasemillError as error:
            self._failure = error
        except Exception as fault:
            self._failure = PhrasemillError(f"cannot load {folder}: {fault!r}")
        # A model is many objects that never die, and walking them would stall calls.
        gc.freeze()

    def answer(self, index: int, frame: bytes) -> bytes:
        if self._failure:
            return pack_answers([self._failure] * max(1, len(_unpack_jobs(frame))))
        return _answer_frame(self._handlers[index], frame)


def _answer_frame(handler: Handler, frame: bytes) -> bytes:
    started = time.monotonic()
    if frame == PROBE:
        (outcome,) = handle_apart(handler, [handler.sample_request()])
        # A refusal, as under an editor's bans, is an answer too. Only a fault fails the probe.
        return pack_answers([outcome if type(outcome) is PhrasemillError else handler.describe()])
    jobs = _unpack_jobs(frame)
    wanted = [_REQUESTS[job.tag].FromString(job.request) for job in jobs if job.deadline > started]
    answers = iter(handle_apart(handler, wanted) if wanted else ())
    outcomes = [next(answers) if job.deadline > started else expired() for job in jobs]
    return pack_answers(outcomes, time.monotonic() - started)


def pack_answers(outcomes: Iterable[Message | PhrasemillError], seconds: float = 0) -> bytes:
    parts = [_SECONDS.pack(seconds)]
    for outcome in outcomes:
        failed = isinstance(outcome, PhrasemillError)
        message = error_to_message(outcome) if isinstance(outcome, PhrasemillError) else outcome
        body = message.SerializeToString()
        if len(body) > MAX_REPLY_BYTES:
            failed, body = True, error_to_message(_too_large(len(body))).SerializeToString()
        parts += (_ANSWER.pack(failed, len(body)), body)
    return b"".join(parts)


def unpack_answers(frame: bytes) -> tuple[float, list[bytes | PhrasemillError]]:
    """The seconds that the batch took, and each job's serialised reply or its error."""
    answers: list[bytes | PhrasemillError] = []
    offset = _SECONDS.size
    while offset < len(frame):
        failed, size = _ANSWER.unpack_from(frame, offset)
        offset += _ANSWER.size + size
        body = frame[offset - size : offset]
        answers.append(error_from_message(pb.Error.FromString(body)) if failed else body)
    return _SECONDS.unpack_from(frame)[0], answers


def read_probe(frame: bytes) -> pb.Model:
    (answer,) = unpack_answers(frame)[1]
    if isinstance(answer, PhrasemillError):
        raise answer
    return pb.Model.FromString(answer)


def handle_apart(handler: Handler, requests: Sequence[Request]) -> list[Response | PhrasemillError]:
    """Like `handler.handle`, but a fault of ours also fails only the request that met it."""
    try:
        return handler.handle(requests)
    except Exception as fault:
        if len(requests) > 1:
            return [handle_apart(handler, [request])[0] for request in requests]
        logging.getLogger("phrasemill").error(trace_of(fault))
        return [PhrasemillError("the model failed on this request; the server's log has the trace")]


def trace_of(fault: BaseException) -> str:
    """Where a fault arose, without its message, which may quote a caller's text."""
    frames = traceback.extract_tb(fault.__traceback__)
    places = " > ".join(f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames)
    return f"{type(fault).__name__} at {places}"


def expired() -> DeadlineExceededError:
    return DeadlineExceededError("the deadline passed before a worker was free")


def _unpack_jobs(frame: bytes) -> list[Job]:
    jobs, offset = [], 0
    while offset < len(frame):
        tag, deadline, size = _JOB.unpack_from(frame, offset)
        offset += _JOB.size + size
        jobs.append(Job(tag, deadline, frame[offset - size : offset]))
    return jobs


def _too_large(size: int) -> InvalidArgumentError:
    return InvalidArgumentError(
        f"the reply would have {size:,} bytes; the limit is {MAX_REPLY_BYTES:,}",
        "OVER_LIMIT",
        field="response",
        limit=MAX_REPLY_BYTES,
    )
