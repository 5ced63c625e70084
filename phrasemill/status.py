"""A `PhrasemillError` as a gRPC status with a google.rpc.ErrorInfo, and back."""

from typing import Any

import grpc
from google.rpc import error_details_pb2, status_pb2

from phrasemill_core.errors import PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_handlers.outcomes import error_from_message

DETAILS_KEY = "grpc-status-details-bin"
DOMAIN = "phrasemill"
STATUS_CODES = {status.value[0]: status for status in grpc.StatusCode}

# Clients drop trailers above 8 KiB, and the message travels in them twice, once percent-encoded.
MESSAGE_BYTES = 1200
METADATA_BYTES = 1200


def status_of(error: PhrasemillError) -> tuple[grpc.StatusCode, str, bytes]:
    """The code, the message, and the value of the details trailer."""
    message = _shortened(error.message, MESSAGE_BYTES)
    share = METADATA_BYTES // max(1, len(error.metadata))
    metadata = {key: _shortened(value, share) for key, value in error.metadata.items()}
    status = status_pb2.Status(code=error.code, message=message)
    status.details.add().Pack(
        error_details_pb2.ErrorInfo(reason=error.reason, domain=DOMAIN, metadata=metadata)
    )
    return STATUS_CODES[error.code], message, status.SerializeToString()


def error_from_call(call: Any) -> PhrasemillError:
    info = error_details_pb2.ErrorInfo(reason=call.code().name)
    for key, value in call.trailing_metadata() or ():
        if key == DETAILS_KEY:
            for detail in status_pb2.Status.FromString(value).details:
                detail.Unpack(info)
    return error_from_message(
        pb.Error(
            code=call.code().value[0],
            message=call.details(),
            reason=info.reason,
            metadata=info.metadata,
        )
    )


def _shortened(text: str, limit: int) -> str:
    encoded = text.encode()
    return text if len(encoded) <= limit else encoded[: limit - 3].decode(errors="ignore") + "..."
