"""What every caller of a model sees: requests in, replies or errors out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from phrasemill_core.errors import FailedPreconditionError, PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import Request
from phrasemill_core.model_folder import read_manifest

Response = pb.GenerateResponse | pb.CompressResponse | pb.SegmentResponse | pb.ListTemplatesResponse

DEFAULT_CACHE_SIZE = 4096


@dataclass(frozen=True)
class HandlerOptions:
    runtime: str = "onnx"
    device: str = "cpu"
    cache_size: int = DEFAULT_CACHE_SIZE
    # Compress's default.
    min_confidence: float = 0.0


class Handler(Protocol):
    """One loaded model. Not thread-safe."""

    def handle(self, requests: Sequence[Any]) -> list[Response | PhrasemillError]:
        """Answers in order. A bad request fails alone, and no reply depends on its neighbours.

        Every request is one for this kind of model: `Store.resolve` has refused the others.
        """

    def describe(self) -> pb.Model:
        """Everything but `name` and `is_default`, which belong to the store."""

    def sample_request(self) -> Request:
        """A request that this model can answer, for warming up and readiness checks."""


def load_handler(folder: Path, options: HandlerOptions) -> Handler:
    manifest = read_manifest(folder)
    if not manifest.runs_on(options.runtime):
        raise FailedPreconditionError(
            f"{folder} has no {options.runtime} graphs: run "
            f"phrasemill export {folder} --out BUNDLE --format {options.runtime}",
            "NOT_EXPORTED",
        )
    if manifest.kind == "generator":
        from phrasemill_handlers.generate.handler import GenerateHandler

        return GenerateHandler(folder, manifest, options)
    from phrasemill_handlers.compress.handler import CompressHandler

    return CompressHandler(folder, manifest, options)
