"""Runs an ASGI app on the server's own event loop, and leaves signals to the server."""

import asyncio
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import h11
import uvicorn
from starlette.applications import Starlette
from uvicorn.protocols.http.h11_impl import H11Protocol

from phrasemill.service.settings import Settings, address_of
from phrasemill_core.errors import FailedPreconditionError

CLOSE_SECONDS = 5
# Longer than the usual load balancer's, which must be the side that closes an idle connection.
KEEP_ALIVE_SECONDS = 75
# For a whole request to arrive. Longer than the wait for a body, whose caller is told the cause.
REQUEST_SECONDS = 40


class _TimedHttp(H11Protocol):
    """uvicorn times only the silence after a reply, and one byte stops even that clock."""

    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._keep_time(self._is_waiting())

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._keep_time(self._is_waiting())

    def connection_lost(self, error: Exception | None) -> None:
        super().connection_lost(error)
        self._keep_time(False)

    def _is_waiting(self) -> bool:
        return self.conn.their_state in (h11.IDLE, h11.SEND_BODY)

    def _keep_time(self, is_waiting: bool) -> None:
        if is_waiting:
            self._timer = self._timer or self.loop.call_later(REQUEST_SECONDS, self._time_out)
        elif self._timer:
            self._timer.cancel()
            self._timer = None

    def _time_out(self) -> None:
        self._timer = None
        if self._is_waiting():
            self.transport.abort()


def tls_options(settings: Settings) -> dict[str, Any]:
    if not settings.tls_cert:
        return {}
    options: dict[str, Any] = {"ssl_certfile": settings.tls_cert, "ssl_keyfile": settings.tls_key}
    if settings.tls_client_ca:
        options |= {"ssl_ca_certs": str(settings.tls_client_ca), "ssl_cert_reqs": ssl.CERT_REQUIRED}
    return options


@asynccontextmanager
async def web_port(
    app: Starlette, host: str, port: int, flag: str, **tls: Any
) -> AsyncIterator[int]:
    """Serves for the length of the block, and yields the port, which matters when `port` is 0."""
    try:
        listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            dualstack_ipv6=host == "::",
        )
    except OSError as error:
        raise FailedPreconditionError(
            f"cannot listen on {address_of(host, port)}: {error.strerror}. "
            f"Choose another with --host or {flag}"
        ) from error
    config = uvicorn.Config(
        app,
        http=_TimedHttp,
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=CLOSE_SECONDS,
        **tls,
    )
    # uvicorn.Server.serve would take the signals, and tick ten times a second.
    config.load()
    server = uvicorn.Server(config)
    server.lifespan = config.lifespan_class(config)
    await server.startup([listener])
    try:
        yield listener.getsockname()[1]
    finally:
        await server.shutdown([listener])
