"""What a worker of either engine holds: every model of the store, loaded and warm."""

import gc
import logging
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from phrasemill_core.deadline import DeadlinePassedError, working_until
from phrasemill_core.errors import DeadlineExceededError, PhrasemillError, UnavailableError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import Request
from phrasemill_handlers import frames
from phrasemill_handlers.handler import Handler, HandlerOptions, Response, load_handler

# A batch that takes longer holds a costly job. It is handed back, and each job comes again alone.
TOGETHER_SECONDS = 1
# The deadline of a job that has none. It stops before its worker is taken for stuck.
ALONE_SECONDS = 30

Outcomes = list[Response | PhrasemillError]


class _Loaded(NamedTuple):
    folder: Path
    handler: Handler


class ServedModels:
    """Each of `folders` is a link, which the front turns to a new folder to replace a model."""

    def __init__(self, folders: Sequence[str], options: dict[str, Any]) -> None:
        self._links = list(map(Path, folders))
        self._options = HandlerOptions(**options)
        self._serving: dict[int, _Loaded] = {}
        self._on_trial: _Loaded | None = None
        for index in range(len(folders)):
            # The front's first probe meets a failure again, which is how the operator reads it.
            with suppress(PhrasemillError):
                self._handler(index)

    def answer(self, index: int, frame: bytes) -> bytes:
        if frame == frames.PROBE or frames.tried_folder(frame):
            try:
                return frames.pack_answers([self._prove(index, frames.tried_folder(frame))])
            except PhrasemillError as error:
                return frames.pack_answers([error])
        jobs = frames.unpack_jobs(frame)
        try:
            handler = self._handler(index)
        except PhrasemillError as error:
            logging.getLogger("phrasemill").error(error.message)
            lost = UnavailableError("the worker could not load the model", "WORKER_LOST")
            return frames.pack_answers([lost] * len(jobs))
        started, cpu_before = time.monotonic(), time.process_time()
        outcomes = answer_in_time(handler, jobs)
        seconds, cpu_seconds = time.monotonic() - started, time.process_time() - cpu_before
        return frames.pack_answers(outcomes, seconds, cpu_seconds)

    def _prove(self, index: int, tried: Path | None) -> pb.Model:
        if tried:
            self._on_trial = None
            self._on_trial = self._load(tried)
            handler = self._on_trial.handler
        else:
            handler = self._handler(index)
        (outcome,) = handle_apart(handler, [handler.sample_request()])
        # A refusal, as under an editor's bans, is an answer too. Only a fault fails the probe.
        if type(outcome) is PhrasemillError:
            raise outcome
        return handler.describe()

    def _handler(self, index: int) -> Handler:
        folder = self._links[index].readlink()
        old = self._serving.get(index)
        if old and old.folder == folder:
            return old.handler
        tried, self._on_trial = self._on_trial, None
        self._serving[index] = tried if tried and tried.folder == folder else self._load(folder)
        if old:
            del old
            gc.unfreeze()
            gc.collect()
        # A model is many objects that die together, and walking them would stall calls.
        gc.freeze()
        return self._serving[index].handler

    def _load(self, folder: Path) -> _Loaded:
        try:
            handler = load_handler(folder, self._options)
            handler.handle([handler.sample_request()])
        except PhrasemillError:
            raise
        except Exception as fault:
            raise PhrasemillError(f"cannot load {folder}: {fault!r}") from fault
        return _Loaded(folder, handler)


def answer_in_time(handler: Handler, jobs: list[frames.Job]) -> Outcomes:
    """An outcome for each job, or none at all if the jobs are handed back."""
    now = time.monotonic()
    wanted = [job for job in jobs if job.deadline > now]
    # By the latest deadline, so that one caller's haste costs its neighbours nothing.
    latest = max(job.deadline for job in jobs)
    allowed = TOGETHER_SECONDS if len(wanted) > 1 else ALONE_SECONDS
    try:
        with working_until(min(latest, now + allowed)):
            answers = handle_apart(handler, [job.parsed() for job in wanted]) if wanted else []
    except DeadlinePassedError:
        if len(wanted) > 1:
            return []
        cause = "at the deadline" if latest < now + allowed else f"after {allowed} s"
        answers = [DeadlineExceededError(f"the work was stopped {cause}")]
    in_order = iter(answers)
    return [next(in_order) if job.deadline > now else frames.expired() for job in jobs]


def handle_apart(handler: Handler, requests: Sequence[Request]) -> Outcomes:
    """Like `handler.handle`, but a fault of ours also fails only the request that met it."""
    try:
        return handler.handle(requests)
    except DeadlinePassedError:
        raise
    except Exception as fault:
        if len(requests) > 1:
            return [handle_apart(handler, [request])[0] for request in requests]
        logging.getLogger("phrasemill").error(trace_of(fault))
        return [PhrasemillError("the model failed on this request; the server's log has the trace")]


def trace_of(fault: BaseException) -> str:
    """Where a fault arose, without its message, which may quote a caller's text."""
    stack = traceback.extract_tb(fault.__traceback__)
    places = " > ".join(f"{frame.filename}:{frame.lineno} {frame.name}" for frame in stack)
    return f"{type(fault).__name__} at {places}"
