"""Runs an ASGI app on the server's own event loop, and leaves signals to the server."""

import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import uvicorn
from starlette.applications import Starlette

from phrasemill.service.settings import Settings, address_of
from phrasemill_core.errors import FailedPreconditionError

CLOSE_SECONDS = 5
# Longer than the usual load balancer's, which must be the side that closes an idle connection.
KEEP_ALIVE_SECONDS = 75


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
        http="h11",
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
