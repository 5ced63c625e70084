"""Errors that a caller can act on. Each class carries its gRPC status code."""

from typing import ClassVar


class PhrasemillError(Exception):
    """A failure with a stable `reason` and `metadata` that a program can read."""

    code: ClassVar[int] = 13
    status: ClassVar[str] = "INTERNAL"

    def __init__(self, message: str, reason: str = "", **metadata: object) -> None:
        super().__init__(message)
        self.message = message
        self.reason = reason or self.status
        self.metadata = {key: str(value) for key, value in metadata.items()}


class InvalidArgumentError(PhrasemillError):
    """The input is empty, malformed or over a limit."""

    code = 3
    status = "INVALID_ARGUMENT"


class DeadlineExceededError(PhrasemillError):
    """The call's deadline passed first."""

    code = 4
    status = "DEADLINE_EXCEEDED"


class NotFoundError(PhrasemillError):
    """No such model or template."""

    code = 5
    status = "NOT_FOUND"


class ResourceExhaustedError(PhrasemillError):
    """The queue is full."""

    code = 8
    status = "RESOURCE_EXHAUSTED"


class FailedPreconditionError(PhrasemillError):
    """The input is well formed, but no true text satisfies it, or something needed is missing."""

    code = 9
    status = "FAILED_PRECONDITION"


class UnavailableError(PhrasemillError):
    """The server is loading, draining or unreachable, or it lost a worker."""

    code = 14
    status = "UNAVAILABLE"


class UnauthenticatedError(PhrasemillError):
    """The API key is missing or wrong."""

    code = 16
    status = "UNAUTHENTICATED"
