"""The stated limits of a request, checked before any work."""

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.generated import phrasemill_pb2 as pb

MAX_RECORDS = 256
MAX_VALUE_CHARS = 2_000
MAX_ALTERNATIVES = 16
MAX_SENTENCE_WORDS = 512
MAX_SENTENCE_CHARS = 32_768
# Words and punctuation marks together, which Compress counts for itself.
MAX_SENTENCE_TOKENS = 2_048
MAX_KEEP_PHRASES = 64
MAX_TEMPLATE_ID_CHARS = 32_768
MAX_STATUSES = 16
MAX_BATCH_ITEMS = 256
MAX_MESSAGE_BYTES = 4 * 1024 * 1024

Request = pb.GenerateRequest | pb.CompressRequest | pb.SegmentRequest | pb.ListTemplatesRequest


def check_limit(field: str, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InvalidArgumentError(
            f"{field} has {size:,} {unit}; the limit is {limit:,}",
            "OVER_LIMIT",
            field=field,
            limit=limit,
        )


def check_limits(request: Request) -> None:
    """Refuses a request that is over a limit. Needs no model."""
    if isinstance(request, pb.GenerateRequest | pb.SegmentRequest):
        check_limit("records", len(request.records), MAX_RECORDS, "records")
        # A small request cannot hold a long value, and most are small.
        for record in request.records if request.ByteSize() > MAX_VALUE_CHARS else ():
            check_limit("records.type", len(record.type), MAX_VALUE_CHARS, "characters")
            check_limit("records.value", len(record.value), MAX_VALUE_CHARS, "characters")
    if isinstance(request, pb.GenerateRequest):
        check_limit("num_alternatives", request.num_alternatives, MAX_ALTERNATIVES, "alternatives")
        check_limit("template_id", len(request.template_id), MAX_TEMPLATE_ID_CHARS, "characters")
    elif isinstance(request, pb.CompressRequest):
        _check_sentence("sentence", request.sentence)
        check_limit("num_alternatives", request.num_alternatives, MAX_ALTERNATIVES, "alternatives")
        check_limit("keep", len(request.keep), MAX_KEEP_PHRASES, "phrases")
        check_limit("keep", sum(map(len, request.keep)), MAX_SENTENCE_CHARS, "characters")
    elif isinstance(request, pb.SegmentRequest):
        _check_sentence("text", request.text)
    else:
        check_limit("record_types", len(request.record_types), MAX_RECORDS, "types")
        check_limit("statuses", len(request.statuses), MAX_STATUSES, "statuses")
        check_limit("containing", len(request.containing), MAX_VALUE_CHARS, "characters")
        check_limit("template_id", len(request.template_id), MAX_TEMPLATE_ID_CHARS, "characters")


def _check_sentence(field: str, text: str) -> None:
    check_limit(field, len(text), MAX_SENTENCE_CHARS, "characters")
    check_limit(field, len(text.split()), MAX_SENTENCE_WORDS, "words")
