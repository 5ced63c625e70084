"""The admin port: metrics and probes, with no TLS or key, since a kubelet has neither."""

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from phrasemill.service.metrics import Metrics
from phrasemill.service.readiness import Readiness


def admin_app(readiness: Readiness, metrics: Metrics) -> Starlette:
    async def scrape(_: Request) -> Response:
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    async def alive(_: Request) -> Response:
        return PlainTextResponse("ok\n")

    async def ready(_: Request) -> Response:
        if readiness.ready:
            return PlainTextResponse("ready\n")
        return PlainTextResponse(f"{readiness.refusal or 'NO_WORKER'}\n".lower(), 503)

    routes = {"/metrics": scrape, "/healthz": alive, "/readyz": ready}
    return Starlette(routes=[Route(path, endpoint) for path, endpoint in routes.items()])
