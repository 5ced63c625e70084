"""The HTTP port: every RPC as JSON, the OpenAPI document and the page."""

import asyncio
import json
import re
from collections.abc import Callable, Coroutine, Mapping
from functools import partial
from typing import Any, TypeVar

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from phrasemill import rpc
from phrasemill.page.routes import HEADERS, fixed, page_routes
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
from phrasemill_handlers.outcomes import (
    GZIP_START,
    HTTP_STATUSES,
    fill_batch_from_json,
    fill_from_json,
    malformed,
    parse_json,
    to_json,
)

BODY_SECONDS = 30
# Protobuf's JSON code is pure Python, so a larger message is converted beside the event loop.
INLINE_BYTES = 16 * 1024
UNREAD_ENCODINGS = re.compile(r"\b(br|compress|deflate|zstd)\b", re.IGNORECASE)

Result = TypeVar("Result")


def http_app(
    gateway: Gateway, ledger: Ledger, keys: ApiKeys, page_facts: Mapping[str, object]
) -> Starlette:
    async def admit(request: Request) -> bytes:
        keys.check(request.headers.get("authorization"))
        return await _read_body(request)

    async def answer(method: rpc.Method, request: Request) -> Response:
        call = Call(
            ledger, method, "http", str(request.client), request.headers.get(REQUEST_ID_KEY)
        )
        headers = {**HEADERS, REQUEST_ID_KEY: call.request_id}
        try:
            with call:
                payload, unread = await _convert(_read_request, method, await admit(request))
                reply = await _while_connected(request, gateway.answer(call, payload, unread))
                body = await _convert(_reply_json, method, reply)
        except PhrasemillError as error:
            return _error_response(error, HTTP_STATUSES[error.code], headers)
        except asyncio.CancelledError:
            if not await request.is_disconnected():
                raise
            return Response(status_code=499)
        return Response(body, 200, headers, "application/json")

    routes = [Route(each.route, partial(answer, each), methods=["POST"]) for each in rpc.METHODS]
    routes.append(Route("/openapi.json", fixed(_dump(openapi_document()), "application/json")))
    app = Starlette(
        routes=[*routes, *page_routes(page_facts, admit)],
        exception_handlers={404: _no_route, 405: _no_route, PhrasemillError: refusal},
    )
    app.router.redirect_slashes = False
    return app


async def refusal(_: Request, error: Exception) -> Response:
    assert isinstance(error, PhrasemillError)
    return _error_response(error, HTTP_STATUSES[error.code], dict(HEADERS))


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
    if encoding := UNREAD_ENCODINGS.search(request.headers.get("content-encoding", "")):
        raise malformed(f"content-encoding is {encoding[0]}: send the body plain, or as gzip")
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
    function: Callable[[rpc.Method, bytes], Result], method: rpc.Method, content: bytes
) -> Result:
    if len(content) <= INLINE_BYTES and not content.startswith(GZIP_START):
        return function(method, content)
    return await asyncio.to_thread(function, method, content)


def _read_request(method: rpc.Method, body: bytes) -> tuple[bytes, dict[int, PhrasemillError]]:
    request, content, unread = method.request(), parse_json(body or b"{}"), {}
    if method.item:
        unread = fill_batch_from_json(request, content)
    else:
        fill_from_json(request, content)
    return request.SerializeToString(), unread


def _reply_json(method: rpc.Method, reply: bytes) -> bytes:
    return _dump(to_json(method.response.FromString(reply)))


def _dump(content: object) -> bytes:
    return json.dumps(content, ensure_ascii=False).encode()
