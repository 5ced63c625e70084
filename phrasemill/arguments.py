"""Turns the arguments of the Python API into request messages."""

from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any, Literal, TypedDict, TypeVar

from google.protobuf.message import Message

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.generated import phrasemill_pb2 as pb

Records = Mapping[str, object] | Iterable[tuple[str, object]]
AnyMessage = TypeVar("AnyMessage", bound=Message)

MODES = {"delete": pb.CompressRequest.MODE_DELETE, "rewrite": pb.CompressRequest.MODE_REWRITE}
STYLES = {
    "sentence": pb.CompressRequest.STYLE_SENTENCE,
    "headline": pb.CompressRequest.STYLE_HEADLINE,
}
STATUSES = {
    "used": pb.Template.STATUS_USED,
    "suggested": pb.Template.STATUS_SUGGESTED,
    "dropped": pb.Template.STATUS_DROPPED,
    "banned": pb.Template.STATUS_BANNED,
}
Status = Literal["used", "suggested", "dropped", "banned"]


class GenerateOptions(TypedDict, total=False):
    model: str
    template_id: str
    seed: int | None
    num_alternatives: int
    max_chars: int | None
    text_only: bool


class CompressOptions(TypedDict, total=False):
    model: str
    ratio: float | None
    max_words: int | None
    max_chars: int | None
    keep: str | Iterable[str]
    mode: Literal["delete", "rewrite"]
    max_bytes: int | None
    max_sms_parts: int | None
    min_confidence: float | None
    num_alternatives: int
    style: Literal["sentence", "headline"]


class ListTemplatesOptions(TypedDict, total=False):
    model: str
    record_types: str | Iterable[str]
    template_id: str
    page_size: int
    page_token: str
    statuses: Status | Iterable[Status]
    containing: str


def generate_defaults(options: GenerateOptions) -> pb.GenerateRequest:
    """A request with everything but its records."""
    _check_names(options, GenerateOptions)
    return _message(pb.GenerateRequest, options)


def compress_defaults(options: CompressOptions) -> pb.CompressRequest:
    """A request with everything but its sentence."""
    _check_names(options, CompressOptions)
    fields = {**options, "keep": _several(options.get("keep"))}
    for name, choices in (("mode", MODES), ("style", STYLES)):
        if name in fields:
            fields[name] = _choice(name, fields[name], choices)
    return _message(pb.CompressRequest, fields)


def generate_request(records: Records, defaults: pb.GenerateRequest) -> pb.GenerateRequest:
    request = pb.GenerateRequest()
    request.CopyFrom(defaults)
    _add_records(request, records)
    return request


def compress_request(sentence: str, defaults: pb.CompressRequest) -> pb.CompressRequest:
    request = _message(pb.CompressRequest, {"sentence": sentence})
    request.MergeFrom(defaults)
    return request


def list_templates_request(options: ListTemplatesOptions) -> pb.ListTemplatesRequest:
    _check_names(options, ListTemplatesOptions)
    fields = {**options, "record_types": _several(options.get("record_types"))}
    if (statuses := _several(options.get("statuses"))) is not None:
        named = statuses if isinstance(statuses, Iterable) else [statuses]
        fields["statuses"] = [_choice("statuses", each, STATUSES) for each in named]
    return _message(pb.ListTemplatesRequest, fields)


def segment_request(records: Records, text: str, model: str) -> pb.SegmentRequest:
    request = _message(pb.SegmentRequest, {"text": text, "model": model})
    _add_records(request, records)
    return request


def _add_records(request: pb.GenerateRequest | pb.SegmentRequest, records: Any) -> None:
    add = request.records.add
    try:
        for name, value in records.items() if hasattr(records, "items") else _pairs(records):
            if type(value) is str:
                add(type=name, value=value)
                continue
            for item in value if isinstance(value, list | tuple) else (value,):
                # None and NaN are how a table holds an empty cell.
                if item is not None and (not isinstance(item, float) or item == item):
                    add(type=name, value=_spelling(item))
    except (TypeError, ValueError) as error:
        expected = "a mapping, or (type, value) pairs, of text, numbers, booleans or lists of them"
        raise _invalid("records", f"must be {expected}: {error}") from error


def _pairs(records: Iterable[Any]) -> Iterable[Any]:
    for pair in records:
        # A string of two characters would otherwise pass for a pair.
        if isinstance(pair, str):
            raise TypeError("found a string where a pair should be")
        yield pair


def _spelling(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return value
    if isinstance(value, Number):
        return str(value)
    raise TypeError(f"found a value of type {type(value).__name__}")


def _choice(field: str, chosen: object, choices: Mapping[str, int]) -> int:
    if not isinstance(chosen, str) or chosen not in choices:
        raise _invalid(field, f"must be {' or '.join(map(repr, choices))}, not {chosen!r}")
    return choices[chosen]


def _several(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _check_names(options: Mapping[str, object], known: type) -> None:
    for name in options:
        if name not in known.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}")


def _message(kind: type[AnyMessage], fields: Mapping[str, object]) -> AnyMessage:
    try:
        return kind(**fields)
    except (TypeError, ValueError):
        # Protobuf does not say which field it refused.
        for name, value in fields.items():
            try:
                kind(**{name: value})
            except (TypeError, ValueError) as error:
                raise _invalid(name, f"is not valid: {error}") from error
        raise


def _invalid(field: str, problem: str) -> InvalidArgumentError:
    return InvalidArgumentError(f"{field} {problem}", "MALFORMED", field=field)
