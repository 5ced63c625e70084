from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Record(_message.Message):
    __slots__ = ("type", "value")
    TYPE_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    type: str
    value: str
    def __init__(self, type: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...

class Span(_message.Message):
    __slots__ = ("start", "end")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ...) -> None: ...

class TextSegment(_message.Message):
    __slots__ = ("text", "span", "state", "record_indexes")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SPAN_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    RECORD_INDEXES_FIELD_NUMBER: _ClassVar[int]
    text: str
    span: Span
    state: int
    record_indexes: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, text: _Optional[str] = ..., span: _Optional[_Union[Span, _Mapping]] = ..., state: _Optional[int] = ..., record_indexes: _Optional[_Iterable[int]] = ...) -> None: ...

class Omission(_message.Message):
    __slots__ = ("record", "reason", "message")
    class Reason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        REASON_UNSPECIFIED: _ClassVar[Omission.Reason]
        REASON_UNKNOWN_TYPE: _ClassVar[Omission.Reason]
        REASON_UNKNOWN_VALUE: _ClassVar[Omission.Reason]
        REASON_NOT_IN_TEMPLATE: _ClassVar[Omission.Reason]
        REASON_NOT_SELECTED: _ClassVar[Omission.Reason]
        REASON_NO_VALUE: _ClassVar[Omission.Reason]
        REASON_SKIPPED: _ClassVar[Omission.Reason]
    REASON_UNSPECIFIED: Omission.Reason
    REASON_UNKNOWN_TYPE: Omission.Reason
    REASON_UNKNOWN_VALUE: Omission.Reason
    REASON_NOT_IN_TEMPLATE: Omission.Reason
    REASON_NOT_SELECTED: Omission.Reason
    REASON_NO_VALUE: Omission.Reason
    REASON_SKIPPED: Omission.Reason
    RECORD_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    record: Record
    reason: Omission.Reason
    message: str
    def __init__(self, record: _Optional[_Union[Record, _Mapping]] = ..., reason: _Optional[_Union[Omission.Reason, str]] = ..., message: _Optional[str] = ...) -> None: ...

class GenerateRequest(_message.Message):
    __slots__ = ("records", "template_id", "model", "num_alternatives", "seed", "max_chars", "text_only")
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    TEMPLATE_ID_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    NUM_ALTERNATIVES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    MAX_CHARS_FIELD_NUMBER: _ClassVar[int]
    TEXT_ONLY_FIELD_NUMBER: _ClassVar[int]
    records: _containers.RepeatedCompositeFieldContainer[Record]
    template_id: str
    model: str
    num_alternatives: int
    seed: int
    max_chars: int
    text_only: bool
    def __init__(self, records: _Optional[_Iterable[_Union[Record, _Mapping]]] = ..., template_id: _Optional[str] = ..., model: _Optional[str] = ..., num_alternatives: _Optional[int] = ..., seed: _Optional[int] = ..., max_chars: _Optional[int] = ..., text_only: _Optional[bool] = ...) -> None: ...

class GenerateResponse(_message.Message):
    __slots__ = ("text", "template_id", "segments", "omitted", "score", "alternatives", "model_version", "is_html")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    TEMPLATE_ID_FIELD_NUMBER: _ClassVar[int]
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    OMITTED_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    ALTERNATIVES_FIELD_NUMBER: _ClassVar[int]
    MODEL_VERSION_FIELD_NUMBER: _ClassVar[int]
    IS_HTML_FIELD_NUMBER: _ClassVar[int]
    text: str
    template_id: str
    segments: _containers.RepeatedCompositeFieldContainer[TextSegment]
    omitted: _containers.RepeatedCompositeFieldContainer[Omission]
    score: float
    alternatives: _containers.RepeatedCompositeFieldContainer[Alternative]
    model_version: str
    is_html: bool
    def __init__(self, text: _Optional[str] = ..., template_id: _Optional[str] = ..., segments: _Optional[_Iterable[_Union[TextSegment, _Mapping]]] = ..., omitted: _Optional[_Iterable[_Union[Omission, _Mapping]]] = ..., score: _Optional[float] = ..., alternatives: _Optional[_Iterable[_Union[Alternative, _Mapping]]] = ..., model_version: _Optional[str] = ..., is_html: _Optional[bool] = ...) -> None: ...

class Alternative(_message.Message):
    __slots__ = ("text", "template_id", "segments", "score")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    TEMPLATE_ID_FIELD_NUMBER: _ClassVar[int]
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    text: str
    template_id: str
    segments: _containers.RepeatedCompositeFieldContainer[TextSegment]
    score: float
    def __init__(self, text: _Optional[str] = ..., template_id: _Optional[str] = ..., segments: _Optional[_Iterable[_Union[TextSegment, _Mapping]]] = ..., score: _Optional[float] = ...) -> None: ...

class CompressRequest(_message.Message):
    __slots__ = ("sentence", "ratio", "model", "max_words", "max_chars", "keep", "mode", "min_confidence", "num_alternatives", "max_sms_parts", "max_bytes", "style")
    class Mode(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        MODE_UNSPECIFIED: _ClassVar[CompressRequest.Mode]
        MODE_DELETE: _ClassVar[CompressRequest.Mode]
        MODE_REWRITE: _ClassVar[CompressRequest.Mode]
    MODE_UNSPECIFIED: CompressRequest.Mode
    MODE_DELETE: CompressRequest.Mode
    MODE_REWRITE: CompressRequest.Mode
    class Style(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        STYLE_UNSPECIFIED: _ClassVar[CompressRequest.Style]
        STYLE_SENTENCE: _ClassVar[CompressRequest.Style]
        STYLE_HEADLINE: _ClassVar[CompressRequest.Style]
    STYLE_UNSPECIFIED: CompressRequest.Style
    STYLE_SENTENCE: CompressRequest.Style
    STYLE_HEADLINE: CompressRequest.Style
    SENTENCE_FIELD_NUMBER: _ClassVar[int]
    RATIO_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    MAX_WORDS_FIELD_NUMBER: _ClassVar[int]
    MAX_CHARS_FIELD_NUMBER: _ClassVar[int]
    KEEP_FIELD_NUMBER: _ClassVar[int]
    MODE_FIELD_NUMBER: _ClassVar[int]
    MIN_CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    NUM_ALTERNATIVES_FIELD_NUMBER: _ClassVar[int]
    MAX_SMS_PARTS_FIELD_NUMBER: _ClassVar[int]
    MAX_BYTES_FIELD_NUMBER: _ClassVar[int]
    STYLE_FIELD_NUMBER: _ClassVar[int]
    sentence: str
    ratio: float
    model: str
    max_words: int
    max_chars: int
    keep: _containers.RepeatedScalarFieldContainer[str]
    mode: CompressRequest.Mode
    min_confidence: float
    num_alternatives: int
    max_sms_parts: int
    max_bytes: int
    style: CompressRequest.Style
    def __init__(self, sentence: _Optional[str] = ..., ratio: _Optional[float] = ..., model: _Optional[str] = ..., max_words: _Optional[int] = ..., max_chars: _Optional[int] = ..., keep: _Optional[_Iterable[str]] = ..., mode: _Optional[_Union[CompressRequest.Mode, str]] = ..., min_confidence: _Optional[float] = ..., num_alternatives: _Optional[int] = ..., max_sms_parts: _Optional[int] = ..., max_bytes: _Optional[int] = ..., style: _Optional[_Union[CompressRequest.Style, str]] = ...) -> None: ...

class CompressResponse(_message.Message):
    __slots__ = ("text", "ratio", "kept", "model_version", "confidence", "alternatives")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    RATIO_FIELD_NUMBER: _ClassVar[int]
    KEPT_FIELD_NUMBER: _ClassVar[int]
    MODEL_VERSION_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    ALTERNATIVES_FIELD_NUMBER: _ClassVar[int]
    text: str
    ratio: float
    kept: _containers.RepeatedCompositeFieldContainer[Span]
    model_version: str
    confidence: float
    alternatives: _containers.RepeatedCompositeFieldContainer[CompressAlternative]
    def __init__(self, text: _Optional[str] = ..., ratio: _Optional[float] = ..., kept: _Optional[_Iterable[_Union[Span, _Mapping]]] = ..., model_version: _Optional[str] = ..., confidence: _Optional[float] = ..., alternatives: _Optional[_Iterable[_Union[CompressAlternative, _Mapping]]] = ...) -> None: ...

class CompressAlternative(_message.Message):
    __slots__ = ("text", "ratio", "kept", "confidence")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    RATIO_FIELD_NUMBER: _ClassVar[int]
    KEPT_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    text: str
    ratio: float
    kept: _containers.RepeatedCompositeFieldContainer[Span]
    confidence: float
    def __init__(self, text: _Optional[str] = ..., ratio: _Optional[float] = ..., kept: _Optional[_Iterable[_Union[Span, _Mapping]]] = ..., confidence: _Optional[float] = ...) -> None: ...

class Error(_message.Message):
    __slots__ = ("code", "message", "reason", "metadata")
    class MetadataEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    CODE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    code: int
    message: str
    reason: str
    metadata: _containers.ScalarMap[str, str]
    def __init__(self, code: _Optional[int] = ..., message: _Optional[str] = ..., reason: _Optional[str] = ..., metadata: _Optional[_Mapping[str, str]] = ...) -> None: ...

class BatchGenerateRequest(_message.Message):
    __slots__ = ("requests",)
    REQUESTS_FIELD_NUMBER: _ClassVar[int]
    requests: _containers.RepeatedCompositeFieldContainer[GenerateRequest]
    def __init__(self, requests: _Optional[_Iterable[_Union[GenerateRequest, _Mapping]]] = ...) -> None: ...

class BatchGenerateResponse(_message.Message):
    __slots__ = ("results",)
    class Result(_message.Message):
        __slots__ = ("response", "error")
        RESPONSE_FIELD_NUMBER: _ClassVar[int]
        ERROR_FIELD_NUMBER: _ClassVar[int]
        response: GenerateResponse
        error: Error
        def __init__(self, response: _Optional[_Union[GenerateResponse, _Mapping]] = ..., error: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[BatchGenerateResponse.Result]
    def __init__(self, results: _Optional[_Iterable[_Union[BatchGenerateResponse.Result, _Mapping]]] = ...) -> None: ...

class BatchCompressRequest(_message.Message):
    __slots__ = ("requests",)
    REQUESTS_FIELD_NUMBER: _ClassVar[int]
    requests: _containers.RepeatedCompositeFieldContainer[CompressRequest]
    def __init__(self, requests: _Optional[_Iterable[_Union[CompressRequest, _Mapping]]] = ...) -> None: ...

class BatchCompressResponse(_message.Message):
    __slots__ = ("results",)
    class Result(_message.Message):
        __slots__ = ("response", "error")
        RESPONSE_FIELD_NUMBER: _ClassVar[int]
        ERROR_FIELD_NUMBER: _ClassVar[int]
        response: CompressResponse
        error: Error
        def __init__(self, response: _Optional[_Union[CompressResponse, _Mapping]] = ..., error: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[BatchCompressResponse.Result]
    def __init__(self, results: _Optional[_Iterable[_Union[BatchCompressResponse.Result, _Mapping]]] = ...) -> None: ...

class Template(_message.Message):
    __slots__ = ("id", "name", "pattern", "record_types", "count", "parts", "status", "reason", "examples", "entry")
    class Status(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        STATUS_UNSPECIFIED: _ClassVar[Template.Status]
        STATUS_USED: _ClassVar[Template.Status]
        STATUS_SUGGESTED: _ClassVar[Template.Status]
        STATUS_DROPPED: _ClassVar[Template.Status]
        STATUS_BANNED: _ClassVar[Template.Status]
    STATUS_UNSPECIFIED: Template.Status
    STATUS_USED: Template.Status
    STATUS_SUGGESTED: Template.Status
    STATUS_DROPPED: Template.Status
    STATUS_BANNED: Template.Status
    class Part(_message.Message):
        __slots__ = ("record_types", "phrases")
        RECORD_TYPES_FIELD_NUMBER: _ClassVar[int]
        PHRASES_FIELD_NUMBER: _ClassVar[int]
        record_types: _containers.RepeatedScalarFieldContainer[str]
        phrases: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, record_types: _Optional[_Iterable[str]] = ..., phrases: _Optional[_Iterable[str]] = ...) -> None: ...
    class Example(_message.Message):
        __slots__ = ("row", "text")
        ROW_FIELD_NUMBER: _ClassVar[int]
        TEXT_FIELD_NUMBER: _ClassVar[int]
        row: int
        text: str
        def __init__(self, row: _Optional[int] = ..., text: _Optional[str] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PATTERN_FIELD_NUMBER: _ClassVar[int]
    RECORD_TYPES_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    pattern: str
    record_types: _containers.RepeatedScalarFieldContainer[str]
    count: int
    parts: _containers.RepeatedCompositeFieldContainer[Template.Part]
    status: Template.Status
    reason: str
    examples: _containers.RepeatedCompositeFieldContainer[Template.Example]
    entry: str
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., pattern: _Optional[str] = ..., record_types: _Optional[_Iterable[str]] = ..., count: _Optional[int] = ..., parts: _Optional[_Iterable[_Union[Template.Part, _Mapping]]] = ..., status: _Optional[_Union[Template.Status, str]] = ..., reason: _Optional[str] = ..., examples: _Optional[_Iterable[_Union[Template.Example, _Mapping]]] = ..., entry: _Optional[str] = ...) -> None: ...

class ListTemplatesRequest(_message.Message):
    __slots__ = ("model", "record_types", "page_size", "page_token", "template_id", "statuses", "containing")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    RECORD_TYPES_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    TEMPLATE_ID_FIELD_NUMBER: _ClassVar[int]
    STATUSES_FIELD_NUMBER: _ClassVar[int]
    CONTAINING_FIELD_NUMBER: _ClassVar[int]
    model: str
    record_types: _containers.RepeatedScalarFieldContainer[str]
    page_size: int
    page_token: str
    template_id: str
    statuses: _containers.RepeatedScalarFieldContainer[Template.Status]
    containing: str
    def __init__(self, model: _Optional[str] = ..., record_types: _Optional[_Iterable[str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., template_id: _Optional[str] = ..., statuses: _Optional[_Iterable[_Union[Template.Status, str]]] = ..., containing: _Optional[str] = ...) -> None: ...

class ListTemplatesResponse(_message.Message):
    __slots__ = ("templates", "next_page_token", "total")
    TEMPLATES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    templates: _containers.RepeatedCompositeFieldContainer[Template]
    next_page_token: str
    total: int
    def __init__(self, templates: _Optional[_Iterable[_Union[Template, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., total: _Optional[int] = ...) -> None: ...

class SegmentRequest(_message.Message):
    __slots__ = ("records", "text", "model")
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    records: _containers.RepeatedCompositeFieldContainer[Record]
    text: str
    model: str
    def __init__(self, records: _Optional[_Iterable[_Union[Record, _Mapping]]] = ..., text: _Optional[str] = ..., model: _Optional[str] = ...) -> None: ...

class SegmentResponse(_message.Message):
    __slots__ = ("segments", "template_id", "replaced")
    class Replacement(_message.Message):
        __slots__ = ("sentence", "replacement", "reason")
        SENTENCE_FIELD_NUMBER: _ClassVar[int]
        REPLACEMENT_FIELD_NUMBER: _ClassVar[int]
        REASON_FIELD_NUMBER: _ClassVar[int]
        sentence: str
        replacement: str
        reason: str
        def __init__(self, sentence: _Optional[str] = ..., replacement: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    TEMPLATE_ID_FIELD_NUMBER: _ClassVar[int]
    REPLACED_FIELD_NUMBER: _ClassVar[int]
    segments: _containers.RepeatedCompositeFieldContainer[TextSegment]
    template_id: str
    replaced: _containers.RepeatedCompositeFieldContainer[SegmentResponse.Replacement]
    def __init__(self, segments: _Optional[_Iterable[_Union[TextSegment, _Mapping]]] = ..., template_id: _Optional[str] = ..., replaced: _Optional[_Iterable[_Union[SegmentResponse.Replacement, _Mapping]]] = ...) -> None: ...

class Model(_message.Message):
    __slots__ = ("name", "kind", "version", "is_default", "language", "record_types", "runtime", "device", "export_settings")
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        KIND_UNSPECIFIED: _ClassVar[Model.Kind]
        KIND_GENERATOR: _ClassVar[Model.Kind]
        KIND_COMPRESSOR: _ClassVar[Model.Kind]
    KIND_UNSPECIFIED: Model.Kind
    KIND_GENERATOR: Model.Kind
    KIND_COMPRESSOR: Model.Kind
    class RecordType(_message.Message):
        __slots__ = ("name", "is_list", "closed_values", "example_values", "kind")
        NAME_FIELD_NUMBER: _ClassVar[int]
        IS_LIST_FIELD_NUMBER: _ClassVar[int]
        CLOSED_VALUES_FIELD_NUMBER: _ClassVar[int]
        EXAMPLE_VALUES_FIELD_NUMBER: _ClassVar[int]
        KIND_FIELD_NUMBER: _ClassVar[int]
        name: str
        is_list: bool
        closed_values: _containers.RepeatedScalarFieldContainer[str]
        example_values: _containers.RepeatedScalarFieldContainer[str]
        kind: str
        def __init__(self, name: _Optional[str] = ..., is_list: _Optional[bool] = ..., closed_values: _Optional[_Iterable[str]] = ..., example_values: _Optional[_Iterable[str]] = ..., kind: _Optional[str] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    IS_DEFAULT_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    RECORD_TYPES_FIELD_NUMBER: _ClassVar[int]
    RUNTIME_FIELD_NUMBER: _ClassVar[int]
    DEVICE_FIELD_NUMBER: _ClassVar[int]
    EXPORT_SETTINGS_FIELD_NUMBER: _ClassVar[int]
    name: str
    kind: Model.Kind
    version: str
    is_default: bool
    language: str
    record_types: _containers.RepeatedCompositeFieldContainer[Model.RecordType]
    runtime: str
    device: str
    export_settings: str
    def __init__(self, name: _Optional[str] = ..., kind: _Optional[_Union[Model.Kind, str]] = ..., version: _Optional[str] = ..., is_default: _Optional[bool] = ..., language: _Optional[str] = ..., record_types: _Optional[_Iterable[_Union[Model.RecordType, _Mapping]]] = ..., runtime: _Optional[str] = ..., device: _Optional[str] = ..., export_settings: _Optional[str] = ...) -> None: ...

class ListModelsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListModelsResponse(_message.Message):
    __slots__ = ("models",)
    MODELS_FIELD_NUMBER: _ClassVar[int]
    models: _containers.RepeatedCompositeFieldContainer[Model]
    def __init__(self, models: _Optional[_Iterable[_Union[Model, _Mapping]]] = ...) -> None: ...
