"""The asyncio client of a Phrasemill server."""

from collections.abc import Iterable, Sequence
from typing import Any, Self, Unpack, cast

import grpc

from phrasemill import arguments, rpc
from phrasemill.arguments import CompressOptions, GenerateOptions, ListTemplatesOptions, Records
from phrasemill.batches import Batch, outcomes_of
from phrasemill.channel import Connection, ConnectionOptions, encode, stubs
from phrasemill_core.errors import PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb


class AsyncClient:
    """`Client` with every method a coroutine. It belongs to the event loop of its first call."""

    def __init__(
        self, address: str | Sequence[str] = "localhost:50051", **options: Unpack[ConnectionOptions]
    ) -> None:
        self._connection = Connection(address, **options)
        self._channel: grpc.aio.Channel | None = None
        self._stubs: dict[rpc.Method, Any] = {}

    async def generate(
        self, records: Records, *, timeout: float | None = None, **options: Unpack[GenerateOptions]
    ) -> pb.GenerateResponse:
        request = arguments.generate_request(records, arguments.generate_defaults(options))
        return cast(pb.GenerateResponse, await self._call(rpc.GENERATE, request, timeout))

    async def compress(
        self, sentence: str, *, timeout: float | None = None, **options: Unpack[CompressOptions]
    ) -> pb.CompressResponse:
        request = arguments.compress_request(sentence, arguments.compress_defaults(options))
        return cast(pb.CompressResponse, await self._call(rpc.COMPRESS, request, timeout))

    async def generate_batch(
        self,
        rows: Iterable[Records | pb.GenerateRequest],
        *,
        timeout: float | None = None,
        **options: Unpack[GenerateOptions],
    ) -> list[pb.GenerateResponse | PhrasemillError]:
        defaults = arguments.generate_defaults(options)
        batch = Batch(rpc.BATCH_GENERATE, rows, arguments.generate_request, defaults)
        return await self._finish(batch, timeout)

    async def compress_batch(
        self,
        sentences: Iterable[str | pb.CompressRequest],
        *,
        timeout: float | None = None,
        **options: Unpack[CompressOptions],
    ) -> list[pb.CompressResponse | PhrasemillError]:
        defaults = arguments.compress_defaults(options)
        batch = Batch(rpc.BATCH_COMPRESS, sentences, arguments.compress_request, defaults)
        return await self._finish(batch, timeout)

    async def list_templates(
        self, *, timeout: float | None = None, **options: Unpack[ListTemplatesOptions]
    ) -> pb.ListTemplatesResponse:
        request = arguments.list_templates_request(options)
        response = await self._call(rpc.LIST_TEMPLATES, request, timeout)
        return cast(pb.ListTemplatesResponse, response)

    async def segment(
        self, records: Records, text: str, *, model: str = "", timeout: float | None = None
    ) -> pb.SegmentResponse:
        request = arguments.segment_request(records, text, model)
        return cast(pb.SegmentResponse, await self._call(rpc.SEGMENT, request, timeout))

    async def list_models(self, *, timeout: float | None = None) -> pb.ListModelsResponse:
        request = pb.ListModelsRequest()
        return cast(pb.ListModelsResponse, await self._call(rpc.LIST_MODELS, request, timeout))

    async def close(self) -> None:
        if self._channel is not None:
            await self._channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _finish(self, batch: Batch, timeout: float | None) -> list[Any]:
        for requests in batch.chunks():
            request = batch.method.request(requests=requests)
            batch.answer(outcomes_of(await self._call(batch.method, request, timeout)))
        return batch.results

    async def _call(self, method: rpc.Method, request: Any, timeout: float | None) -> object:
        to = self._connection
        # A channel binds to the loop that is current when it opens, which at import time is none.
        if self._channel is None:
            self._channel = (
                grpc.aio.secure_channel(to.target, to.credentials, to.options)
                if to.credentials
                else grpc.aio.insecure_channel(to.target, to.options)
            )
            self._stubs = stubs(self._channel)
        try:
            return await self._stubs[method](encode(request), **to.call_options(timeout))
        except grpc.aio.AioRpcError as failure:
            raise to.error(failure) from None
