"""Faithful text from records, and sentence compression.

>>> phrasemill.load("e2e").generate({"name": "Blue Spice", "eatType": "pub"}).text
>>> phrasemill.Client("localhost:50051").compress("A long sentence ...", ratio=0.5).text
"""

from importlib import import_module
from typing import TYPE_CHECKING

from phrasemill_core.errors import (
    DeadlineExceededError,
    FailedPreconditionError,
    InvalidArgumentError,
    NotFoundError,
    PhrasemillError,
    ResourceExhaustedError,
    UnauthenticatedError,
    UnavailableError,
)

if TYPE_CHECKING:
    from phrasemill.async_client import AsyncClient
    from phrasemill.client import Client
    from phrasemill.model import Model, load
    from phrasemill_core.generated.phrasemill_pb2 import (
        CompressRequest,
        CompressResponse,
        GenerateRequest,
        GenerateResponse,
    )

__all__ = [
    "AsyncClient",
    "Client",
    "CompressRequest",
    "CompressResponse",
    "DeadlineExceededError",
    "FailedPreconditionError",
    "GenerateRequest",
    "GenerateResponse",
    "InvalidArgumentError",
    "Model",
    "NotFoundError",
    "PhrasemillError",
    "ResourceExhaustedError",
    "UnauthenticatedError",
    "UnavailableError",
    "load",
]

# Imported on first use, so that a client never loads a runtime and a model never loads gRPC.
_MESSAGES = "phrasemill_core.generated.phrasemill_pb2"
_HOMES = {
    "AsyncClient": "phrasemill.async_client",
    "Client": "phrasemill.client",
    "CompressRequest": _MESSAGES,
    "CompressResponse": _MESSAGES,
    "GenerateRequest": _MESSAGES,
    "GenerateResponse": _MESSAGES,
    "Model": "phrasemill.model",
    "load": "phrasemill.model",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'phrasemill' has no attribute {name!r}")
        globals()[name] = getattr(import_module(_HOMES[name]), name)
        return globals()[name]


def __dir__() -> list[str]:
    return list(__all__)
