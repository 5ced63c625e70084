"""The bytes that pass between a server's front and a worker: a batch of jobs, and their answers.

TorchServe fails a whole batch on an exception, loses per-item statuses and runs expired requests,
so each job carries its own deadline and each answer its own error. Nothing here is a pickle.
"""

import os
import struct
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from google.protobuf.message import Message

from phrasemill_core.errors import DeadlineExceededError, InvalidArgumentError, PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import MAX_MESSAGE_BYTES, Request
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
# Before a folder's path, it asks the same of the model in that folder. No job has this tag.
_TRIAL = b"\xff"
# The rest of a message is for a batch's framing, and for the errors of items that do not fit.
MAX_REPLY_BYTES = MAX_MESSAGE_BYTES - 64 * 1024

_JOB = struct.Struct("<BdI")
_SECONDS = struct.Struct("<dd")
_ANSWER = struct.Struct("<?I")


class Job(NamedTuple):
    tag: int
    # On time.monotonic(), which every process of a machine shares.
    deadline: float
    request: bytes

    def parsed(self) -> Request:
        request: Request = _REQUESTS[self.tag].FromString(self.request)
        return request


class Answers(NamedTuple):
    seconds: float
    cpu_seconds: float
    # Each job's serialised reply or its error. With none, the jobs are handed back.
    outcomes: list[bytes | PhrasemillError]


def pack_jobs(jobs: Iterable[Job]) -> bytes:
    return b"".join([_JOB.pack(tag, deadline, len(body)) + body for tag, deadline, body in jobs])


def unpack_jobs(frame: bytes) -> list[Job]:
    jobs, offset = [], 0
    while offset < len(frame):
        tag, deadline, size = _JOB.unpack_from(frame, offset)
        offset += _JOB.size + size
        jobs.append(Job(tag, deadline, frame[offset - size : offset]))
    return jobs


def trial_frame(folder: Path) -> bytes:
    return _TRIAL + bytes(folder)


def tried_folder(frame: bytes) -> Path | None:
    return Path(os.fsdecode(frame[1:])) if frame.startswith(_TRIAL) else None


def pack_answers(
    outcomes: Iterable[Message | PhrasemillError], seconds: float = 0, cpu_seconds: float = 0
) -> bytes:
    parts = [_SECONDS.pack(seconds, cpu_seconds)]
    for outcome in outcomes:
        failed = isinstance(outcome, PhrasemillError)
        message = error_to_message(outcome) if isinstance(outcome, PhrasemillError) else outcome
        body = message.SerializeToString()
        if len(body) > MAX_REPLY_BYTES:
            failed, body = True, error_to_message(_too_large(len(body))).SerializeToString()
        parts += (_ANSWER.pack(failed, len(body)), body)
    return b"".join(parts)


def unpack_answers(frame: bytes) -> Answers:
    answers: list[bytes | PhrasemillError] = []
    offset = _SECONDS.size
    while offset < len(frame):
        failed, size = _ANSWER.unpack_from(frame, offset)
        offset += _ANSWER.size + size
        body = frame[offset - size : offset]
        answers.append(error_from_message(pb.Error.FromString(body)) if failed else body)
    seconds, cpu_seconds = _SECONDS.unpack_from(frame)
    return Answers(seconds, cpu_seconds, answers)


def read_probe(frame: bytes) -> pb.Model:
    (answer,) = unpack_answers(frame).outcomes
    if isinstance(answer, PhrasemillError):
        raise answer
    return pb.Model.FromString(answer)


def expired() -> DeadlineExceededError:
    return DeadlineExceededError("the deadline passed before a worker was free")


def _too_large(size: int) -> InvalidArgumentError:
    return InvalidArgumentError(
        f"the reply would have {size:,} bytes; the limit is {MAX_REPLY_BYTES:,}",
        "OVER_LIMIT",
        field="response",
        limit=MAX_REPLY_BYTES,
    )
