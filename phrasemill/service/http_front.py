"""The HTTP port: every RPC as JSON, the OpenAPI document and the page."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from phrasemill import rpc
from phrasemill.service.calls import REQUEST_ID_KEY, Call, Ledger
from phrasemill.service.gateway import Gateway
from phrasemill.service.openapi import openapi_document
from phrasemill.service.security import ApiKeys
from phrasemill_core.errors import (
    DeadlineExceededError,
    InvalidArgumentError,
    NotFoundError,
    PhrasemillError,
)
from phrasemill_core.limits import MAX_MESSAGE_BYTES, check_limit
from phrasemill_handlers.outcomes import HTTP_STATUSES, fill_from_json, parse_json, to_json

PAGE = Path(__file__).parent.parent / "page"
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-cache",
}
BODY_SECONDS = 30
# Protobuf's JSON code is pure Python, so a larger message is converted beside the event loop.
INLINE_BYTES = 16 * 1024

Result = TypeVar("Result")


def http_app(gateway: Gateway, ledger: Ledger, keys: ApiKeys) -> Starlette:
    async def answer(method: rpc.Method, request: Request) -> Response:
        call = Call(ledger, method, "http", request.headers.get(REQUEST_ID_KEY))
        headers = {**HEADERS, REQUEST_ID_KEY: call.request_id}
        try:
            with call:
                keys.check(request.headers.get("authorization"))
                payload = await _convert(_request_bytes, method, await _read_body(request))
                reply = await _while_connected(request, gateway.answer(call, payload))
                body = await _convert(_reply_json, method, reply)
        except PhrasemillError as error:
            return _error_response(error, HTTP_STATUSES[error.code], headers)
        except asyncio.CancelledError:
            if not await request.is_disconnected():
                raise
            return Response(status_code=499)
        return Response(body, 200, headers, "application/json")

    routes = [Route(each.route, partial(answer, each), methods=["POST"]) for each in rpc.METHODS]
    routes.append(Route("/openapi.json", _fixed(_dump(openapi_document()), "application/json")))
    for path in PAGE.iterdir():
        if path.suffix in MEDIA_TYPES:
            route = "/" if path.name == "index.html" else f"/{path.name}"
            routes.append(Route(route, _fixed(path.read_bytes(), MEDIA_TYPES[path.suffix])))
    app = Starlette(routes=routes, exception_handlers={404: _no_route, 405: _no_route})
    app.router.redirect_slashes = False
    return app


def _fixed(content: bytes, media_type: str) -> Callable[[Request], Awaitable[Response]]:
    async def respond(_: Request) -> Response:
        return Response(content, 200, HEADERS, media_type)

    return respond


async def _no_route(_: Request, failure: Exception) -> Response:
    assert isinstance(failure, HTTPException)
    kind = NotFoundError if failure.status_code == 404 else InvalidArgumentError
    routes = ", ".join(method.route for method in rpc.METHODS)
    error = kind(f"send a POST to one of {routes}", "UNKNOWN_ROUTE")
    return _error_response(error, failure.status_code, {**HEADERS, **(failure.headers or {})})


def _error_response(error: PhrasemillError, status: int, headers: dict[str, str]) -> Response:
    if status == 401:
        headers["www-authenticate"] = "Bearer"
    return Response(_dump(to_json(error)), status, headers, "application/json")


async def _read_body(request: Request) -> bytes:
    declared = int(request.headers.get("content-length", 0))
    check_limit("request", declared, MAX_MESSAGE_BYTES, "bytes")
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                check_limit("request", len(body), MAX_MESSAGE_BYTES, "bytes")
    except TimeoutError:
        raise DeadlineExceededError(f"the body took over {BODY_SECONDS} s to arrive") from None
    except ClientDisconnect:
        raise asyncio.CancelledError from None
    return bytes(body)


async def _while_connected(request: Request, work: Coroutine[Any, Any, Result]) -> Result:
    """Cancels the work if the caller hangs up, which is all that can follow a whole body."""
    task = asyncio.ensure_future(work)
    hang_up = asyncio.ensure_future(request.receive())
    hang_up.add_done_callback(lambda _: task.cancel())
    try:
        return await task
    finally:
        hang_up.cancel()


async def _convert(
    function: Callable[[rpc.Method, bytes], bytes], method: rpc.Method, content: bytes
) -> bytes:
    if len(content) <= INLINE_BYTES:
        return function(method, content)
    return await asyncio.to_thread(function, method, content)


def _request_bytes(method: rpc.Method, body: bytes) -> bytes:
    request = method.request()
    fill_from_json(request, parse_json(body or b"{}"))
    return bytes(request.SerializeToString())


def _reply_json(method: rpc.Method, reply: bytes) -> bytes:
    return _dump(to_json(method.response.FromString(reply)))


def _dump(content: object) -> bytes:
    return json.dumps(content, ensure_ascii=False).encode()
