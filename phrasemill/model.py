"""A model that answers in the caller's own process."""

import os
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

from phrasemill import rpc
from phrasemill.api import Api
from phrasemill.store import (
    Store,
    StoredModel,
    export_torchscript,
    find_model,
    lacks_torchscript,
)
from phrasemill_core.deadline import DeadlinePassedError, working_until
from phrasemill_core.errors import DeadlineExceededError, InvalidArgumentError, PhrasemillError
from phrasemill_core.limits import Request, check_limits
from phrasemill_core.model_folder import GRAPH_SUFFIXES
from phrasemill_handlers.handler import DEFAULT_CACHE_SIZE, HandlerOptions, load_handler


class Model(Api):
    """What `load` returns. Threads may share one; they take turns."""

    def __init__(self, stored: StoredModel, options: HandlerOptions) -> None:
        folder = stored.folder
        if lacks_torchscript(stored, options.runtime):
            self._scratch = tempfile.TemporaryDirectory(prefix="phrasemill-")
            folder = Path(self._scratch.name) / stored.name
            export_torchscript(stored.folder, folder)
        self._handler = load_handler(folder, options)
        self._name = stored.name
        self._store = Store([stored])
        self._turn = threading.Lock()

    def _call(self, method: rpc.Method, request: Any, timeout: float | None) -> object:
        if method is rpc.LIST_MODELS:
            return self._store.listing({self._name: self._handler.describe()})
        self._check(method, request)
        (outcome,) = self._handle([request], timeout)
        if isinstance(outcome, PhrasemillError):
            raise outcome
        return outcome

    def _call_batch(
        self, method: rpc.Method, requests: list[Any], timeout: float | None
    ) -> list[Any]:
        refusals: dict[int, PhrasemillError] = {}
        for index, request in enumerate(requests):
            try:
                self._check(method, request)
            except PhrasemillError as error:
                refusals[index] = error
        accepted = [request for index, request in enumerate(requests) if index not in refusals]
        answers = iter(self._handle(accepted, timeout) if accepted else ())
        return [refusals.get(index) or next(answers) for index in range(len(requests))]

    def _check(self, method: rpc.Method, request: Request) -> None:
        self._store.resolve(request.model, method.kind)
        check_limits(request)

    def _handle(self, requests: list[Request], timeout: float | None) -> list[Any]:
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        if not (
            self._turn.acquire()
            if timeout is None
            else timeout > 0 and self._turn.acquire(timeout=timeout)
        ):
            raise DeadlineExceededError("the deadline passed before the model was free")
        try:
            with working_until(deadline):
                return self._handler.handle(requests)
        except DeadlinePassedError:
            raise DeadlineExceededError("the work was stopped at the deadline") from None
        finally:
            self._turn.release()


def load(
    name_or_folder: str | os.PathLike[str],
    *,
    cache_size: int = DEFAULT_CACHE_SIZE,
    runtime: str = "onnx",
    device: str = "cpu",
) -> Model:
    """Loads a bundle's folder, or a bundled model: "e2e" generates and "news" compresses.

    `cache_size` bounds the wordings kept between calls; 0 keeps none. `runtime` is "onnx" or
    "torchscript", and `device` is "cpu" or "cuda".
    """
    if cache_size < 0:
        raise InvalidArgumentError("cache_size must be 0 or more", field="cache_size")
    if runtime not in GRAPH_SUFFIXES:
        raise InvalidArgumentError(
            f"runtime must be onnx or torchscript, not {runtime!r}", field="runtime"
        )
    stored = StoredModel.at(find_model(name_or_folder))
    return Model(stored, HandlerOptions(runtime, device, cache_size))
