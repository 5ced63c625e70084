"""The blocking client of a Phrasemill server."""

from collections.abc import Sequence
from typing import Any, Self, Unpack

import grpc

from phrasemill import rpc
from phrasemill.api import Api
from phrasemill.batches import outcomes_of
from phrasemill.channel import Connection, ConnectionOptions, encode, stubs


class Client(Api):
    """Calls a server, with the methods, replies and errors of a model in this process.

    `address` is "HOST:PORT", a list of them, or "dns:///HOST:PORT"; calls go to every address in
    turn. Options: `timeout` (seconds, 30 by default), `api_key`, `tls=True` to trust the system's
    authorities, `tls_ca` to trust a file's, and `tls_cert` with `tls_key` for mutual TLS.
    Threads may share a client.
    """

    def __init__(
        self, address: str | Sequence[str] = "localhost:50051", **options: Unpack[ConnectionOptions]
    ) -> None:
        self._connection = to = Connection(address, **options)
        self._channel = (
            grpc.secure_channel(to.target, to.credentials, to.options)
            if to.credentials
            else grpc.insecure_channel(to.target, to.options)
        )
        self._stubs = stubs(self._channel)

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, method: rpc.Method, request: Any, timeout: float | None) -> object:
        try:
            return self._stubs[method](encode(request), **self._connection.call_options(timeout))
        except grpc.RpcError as failure:
            raise self._connection.error(failure) from None

    def _call_batch(
        self, method: rpc.Method, requests: list[Any], timeout: float | None
    ) -> list[Any]:
        return outcomes_of(self._call(method, method.request(requests=requests), timeout))
