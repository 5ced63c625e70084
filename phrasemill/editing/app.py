"""The routes of `edit`. They run one at a time on the event loop, so nothing needs a lock."""

import hmac
import json
import shutil
import tempfile
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from phrasemill import rpc
from phrasemill.editing.products import blaming, check_size, limited_rows
from phrasemill.editing.rpcs import Rpcs
from phrasemill.editing.workbench import Workbench
from phrasemill.page.routes import HEADERS, page_routes
from phrasemill.service.http_front import refusal
from phrasemill_core.errors import FailedPreconditionError, PhrasemillError, UnauthenticatedError
from phrasemill_core.limits import MAX_MESSAGE_BYTES, check_limit
from phrasemill_core.tables import open_table
from phrasemill_handlers.outcomes import malformed, parse_json

MAX_MESSAGES = 2_000
# The methods of a workbench that take a request's JSON as their arguments.
_ACTIONS = (
    *("state", "texts", "check", "sentences", "preview"),
    *("edit", "undo", "redo", "save", "reopen"),
)


def editing_app(workbench: Workbench, token: str, scratch: Path) -> Starlette:
    rpcs = Rpcs(workbench)

    def check_sender(request: Request) -> None:
        """Any site can make a browser post to loopback, and any local user can connect to it."""
        if request.headers.get("origin") != f"http://{request.headers['host']}":
            raise UnauthenticatedError("only the page that edit opened may call", "WRONG_ORIGIN")
        offered = request.headers.get("authorization", "")
        if not hmac.compare_digest(offered.encode(), f"Bearer {token}".encode()):
            raise UnauthenticatedError("open the address that edit printed", "WRONG_TOKEN")

    async def admit(request: Request) -> bytes:
        check_sender(request)
        check_limit("request", _declared_size(request), MAX_MESSAGE_BYTES, "bytes")
        return await request.body()

    def taking_json(answer: Callable[[Any], object]) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            return _json(answer(parse_json(await admit(request))))

        return respond

    async def receive_file(request: Request) -> Path:
        check_sender(request)
        name = PureWindowsPath(request.query_params.get("name", "")).name.strip(". ") or "table"
        check_size(name, _declared_size(request))
        path = Path(tempfile.mkdtemp(dir=scratch)) / name
        with path.open("wb") as file:
            async for chunk in request.stream():
                file.write(chunk)
        return path

    async def take_table(request: Request) -> Response:
        path, asked = await receive_file(request), request.query_params
        settings = (asked.get(key, "") for key in ("encoding", "locale", "currency"))
        return _json(workbench.take_table(path, *settings))

    async def take_messages(request: Request) -> Response:
        path = await receive_file(request)
        try:
            return _json(_columns(path))
        finally:
            shutil.rmtree(path.parent)

    async def download(request: Request) -> Response:
        asked: Any = parse_json(await admit(request))
        content, notes = workbench.written(**asked)
        unstored = {"x-unstored": json.dumps({"count": len(notes), "first": notes[:3]})}
        return Response(content, 200, HEADERS | unstored, "application/octet-stream")

    posts = {
        "/edit/table": take_table,
        "/edit/messages": take_messages,
        "/edit/download": download,
        **{f"/edit/{name}": taking_json(partial(_act, workbench, name)) for name in _ACTIONS},
        **{each.route: taking_json(partial(rpcs.answer, each)) for each in rpc.METHODS},
    }
    routes = [Route(path, answer, methods=["POST"]) for path, answer in posts.items()]
    # A site that points its own name at loopback would otherwise count as the page's origin.
    only_loopback = Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    return Starlette(
        routes=[*routes, *page_routes({"editing": True}, admit)],
        middleware=[only_loopback],
        exception_handlers={PhrasemillError: refusal, OSError: _disk_refusal},
    )


def _act(workbench: Workbench, name: str, arguments: dict[str, Any]) -> object:
    return getattr(workbench, name)(**arguments)


def _declared_size(request: Request) -> int:
    if "content-length" not in request.headers or "transfer-encoding" in request.headers:
        raise malformed("the request must state its length")
    return int(request.headers["content-length"])


def _columns(path: Path) -> list[tuple[str, list[str]]]:
    """Each column's cells, on one line each."""
    with blaming(path), open_table(path, note=lambda _: None) as table:
        rows = [dict(row.cells) for row in limited_rows(path, table, MAX_MESSAGES)]
    return [
        (name, [" ".join(str(row.get(name) or "").split()) for row in rows])
        for name in filter(None, table.columns)
    ]


def _json(content: object) -> Response:
    return Response(json.dumps(content), 200, HEADERS, "application/json")


async def _disk_refusal(request: Request, error: Exception) -> Response:
    assert isinstance(error, OSError)
    problem = error.strerror or str(error)
    return await refusal(request, FailedPreconditionError(problem, "DISK", problem=problem))
