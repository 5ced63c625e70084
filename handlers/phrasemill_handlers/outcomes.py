"""What became of one request, and its form in a message or in JSON."""

import gzip
import io
import json
import zlib
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import Message

from phrasemill_core.errors import InvalidArgumentError, PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import (
    MAX_BATCH_ITEMS,
    MAX_KEEP_PHRASES,
    MAX_MESSAGE_BYTES,
    MAX_RECORDS,
    MAX_STATUSES,
    check_limit,
)

_CLASSES: list[type[PhrasemillError]] = [*PhrasemillError.__subclasses__(), PhrasemillError]
ERROR_CLASSES: dict[int, type[PhrasemillError]] = {kind.code: kind for kind in _CLASSES}
HTTP_STATUSES = {3: 400, 4: 504, 5: 404, 8: 429, 9: 400, 13: 500, 14: 503, 16: 401}
GZIP_START = b"\x1f\x8b"

_LIST_LIMITS = {
    "keep": (MAX_KEEP_PHRASES, "phrases"),
    "records": (MAX_RECORDS, "records"),
    "record_types": (MAX_RECORDS, "types"),
    "recordTypes": (MAX_RECORDS, "types"),
    "requests": (MAX_BATCH_ITEMS, "items"),
    "statuses": (MAX_STATUSES, "statuses"),
}


def error_to_message(error: PhrasemillError) -> pb.Error:
    return pb.Error(
        code=error.code, message=error.message, reason=error.reason, metadata=error.metadata
    )


def error_from_message(message: pb.Error) -> PhrasemillError:
    error = ERROR_CLASSES.get(message.code, PhrasemillError)(message.message, message.reason)
    error.metadata = dict(message.metadata)
    return error


def to_json(outcome: Message | PhrasemillError) -> dict[str, Any]:
    """Protobuf's JSON form, with the field names of the .proto and with empty fields present."""
    if isinstance(outcome, PhrasemillError):
        return {"error": to_json(error_to_message(outcome))}
    return json_format.MessageToDict(
        outcome, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )


def parse_json(body: Any) -> object:
    if body[:2] == GZIP_START:
        body = _inflated(body)
    try:
        return json.loads(body)
    except (ValueError, RecursionError) as error:
        raise malformed(f"the body is not JSON: {error}") from error


def _inflated(body: bytes) -> bytes:
    try:
        text = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_MESSAGE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise malformed(f"the body is damaged gzip: {error}") from error
    check_limit("request", len(text), MAX_MESSAGE_BYTES, "bytes or more once inflated")
    return text


def fill_batch_from_json(batch: Any, content: object) -> dict[int, PhrasemillError]:
    """An item that cannot be read stays empty. Returns the errors of those, by their places."""
    if not (isinstance(content, dict) and isinstance(content.get("requests"), list)):
        fill_from_json(batch, content)
        return {}
    _check_lengths(content)
    fill_from_json(batch, content | {"requests": []})
    unread: dict[int, PhrasemillError] = {}
    for place, item in enumerate(content["requests"]):
        try:
            fill_from_json(request := batch.requests.add(), item, "the item")
        except PhrasemillError as error:
            request.Clear()
            unread[place] = error
    return unread


def fill_from_json(request: Message, content: object, what: str = "the body") -> None:
    if not isinstance(content, dict):
        raise malformed(f"{what} must be a JSON object")
    _check_lengths(content)
    try:
        json_format.ParseDict(content, request)
    # Besides its ParseError, protobuf raises whatever the odd value happened to cause.
    except Exception as error:
        found = error.__cause__ if isinstance(error, SystemError) else error
        # The cause may quote a lone surrogate, which no message can carry.
        cause = str(found)[:500].encode(errors="backslashreplace").decode()
        raise malformed(f"{what} is not a {request.DESCRIPTOR.name}: {cause}") from error


def _check_lengths(content: dict[str, Any]) -> None:
    """Converting a long list takes seconds, and counting it none."""
    for field, values in content.items():
        if field in _LIST_LIMITS and isinstance(values, list):
            check_limit(field, len(values), *_LIST_LIMITS[field])
    if isinstance(items := content.get("requests"), list):
        # An item over its own limit fails alone later, unless no batch could be so long.
        members = (value for item in items if isinstance(item, dict) for value in item.values())
        entries = sum(len(value) for value in members if isinstance(value, list))
        check_limit("requests", entries, MAX_BATCH_ITEMS * MAX_RECORDS, "entries in its lists")


def malformed(message: str) -> InvalidArgumentError:
    return InvalidArgumentError(message, "MALFORMED", field="request")
