"""What `serve` and `edit` both give the page: its files, facts about the server, and SMS counts."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from phrasemill_handlers.compress.budgets import sms_parts
from phrasemill_handlers.outcomes import malformed, parse_json

PAGE = Path(__file__).parent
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

# Gives a request's body, or raises why its sender may not call.
Admit = Callable[[Request], Awaitable[bytes]]


def page_routes(facts: Mapping[str, object], admit: Admit) -> list[Route]:
    async def count_sms_parts(request: Request) -> Response:
        return await asyncio.to_thread(_sms_reply, await admit(request))

    routes = [
        Route("/page/server.json", fixed(json.dumps(facts).encode(), "application/json")),
        Route("/page/sms-parts", count_sms_parts, methods=["POST"]),
    ]
    for path in PAGE.rglob("*"):
        if path.suffix in MEDIA_TYPES:
            route = "/" + path.relative_to(PAGE).as_posix().removesuffix("index.html")
            routes.append(Route(route, fixed(path.read_bytes(), MEDIA_TYPES[path.suffix])))
    return routes


def fixed(content: bytes, media_type: str) -> Callable[[Request], Awaitable[Response]]:
    async def respond(_: Request) -> Response:
        return Response(content, 200, HEADERS, media_type)

    return respond


def _sms_reply(body: bytes) -> Response:
    texts = parse_json(body)
    if not (isinstance(texts, list) and all(isinstance(text, str) for text in texts)):
        raise malformed("the body must be a JSON list of texts")
    return JSONResponse(list(map(sms_parts, texts)), headers=HEADERS)
