"""The methods that a model in this process and a client of a server share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Unpack, cast

from phrasemill import arguments, rpc
from phrasemill.arguments import CompressOptions, GenerateOptions, ListTemplatesOptions, Records
from phrasemill.batches import Batch
from phrasemill_core.errors import PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb


class Api(ABC):
    """Each method returns its RPC's reply or raises a `PhrasemillError`. `timeout` is seconds."""

    def generate(
        self, records: Records, *, timeout: float | None = None, **options: Unpack[GenerateOptions]
    ) -> pb.GenerateResponse:
        """Describes records: a mapping or (type, value) pairs, where a list repeats its type.

        Options: `template_id`, `seed`, `num_alternatives`, `max_chars`, `text_only`, `model`.
        """
        request = arguments.generate_request(records, arguments.generate_defaults(options))
        return cast(pb.GenerateResponse, self._call(rpc.GENERATE, request, timeout))

    def compress(
        self, sentence: str, *, timeout: float | None = None, **options: Unpack[CompressOptions]
    ) -> pb.CompressResponse:
        """Shortens a message to `ratio`, `max_words`, `max_chars`, `max_bytes`, `max_sms_parts`.

        Other options: `min_confidence`, `keep`, `num_alternatives`, `mode` ("delete" or "rewrite"),
        `style` ("sentence" or "headline"), `model`.
        """
        request = arguments.compress_request(sentence, arguments.compress_defaults(options))
        return cast(pb.CompressResponse, self._call(rpc.COMPRESS, request, timeout))

    def generate_batch(
        self,
        rows: Iterable[Records | pb.GenerateRequest],
        *,
        timeout: float | None = None,
        **options: Unpack[GenerateOptions],
    ) -> list[pb.GenerateResponse | PhrasemillError]:
        """A reply or an error for each row, in order. A `GenerateRequest` is sent as it is."""
        defaults = arguments.generate_defaults(options)
        batch = Batch(rpc.BATCH_GENERATE, rows, arguments.generate_request, defaults)
        return self._finish(batch, timeout)

    def compress_batch(
        self,
        sentences: Iterable[str | pb.CompressRequest],
        *,
        timeout: float | None = None,
        **options: Unpack[CompressOptions],
    ) -> list[pb.CompressResponse | PhrasemillError]:
        """A reply or an error for each sentence, in order. A `CompressRequest` is sent as it is."""
        defaults = arguments.compress_defaults(options)
        batch = Batch(rpc.BATCH_COMPRESS, sentences, arguments.compress_request, defaults)
        return self._finish(batch, timeout)

    def list_templates(
        self, *, timeout: float | None = None, **options: Unpack[ListTemplatesOptions]
    ) -> pb.ListTemplatesResponse:
        """One page of stored templates, commonest first.

        Options: `record_types`, `template_id`, `containing`, `page_size`, `page_token`, `model`,
        and `statuses` ("used", "suggested", "dropped", "banned"), which lists single sentences.
        """
        request = arguments.list_templates_request(options)
        return cast(pb.ListTemplatesResponse, self._call(rpc.LIST_TEMPLATES, request, timeout))

    def segment(
        self, records: Records, text: str, *, model: str = "", timeout: float | None = None
    ) -> pb.SegmentResponse:
        """Finds the template that `text` follows in describing `records`."""
        request = arguments.segment_request(records, text, model)
        return cast(pb.SegmentResponse, self._call(rpc.SEGMENT, request, timeout))

    def list_models(self, *, timeout: float | None = None) -> pb.ListModelsResponse:
        """Every model that can be called, with its version and record types."""
        request = pb.ListModelsRequest()
        return cast(pb.ListModelsResponse, self._call(rpc.LIST_MODELS, request, timeout))

    def _finish(self, batch: Batch, timeout: float | None) -> list[Any]:
        for requests in batch.chunks():
            batch.answer(self._call_batch(batch.method, requests, timeout))
        return batch.results

    @abstractmethod
    def _call(self, method: rpc.Method, request: Any, timeout: float | None) -> object: ...

    @abstractmethod
    def _call_batch(
        self, method: rpc.Method, requests: list[Any], timeout: float | None
    ) -> list[Any]: ...
