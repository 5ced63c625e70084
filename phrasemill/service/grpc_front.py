"""The gRPC port: our service, standard health and reflection."""

from collections.abc import Awaitable, Callable
from typing import Any, NoReturn

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from phrasemill import rpc
from phrasemill.service.calls import REQUEST_ID_KEY, Call, Ledger
from phrasemill.service.gateway import Gateway
from phrasemill.service.readiness import Readiness
from phrasemill.service.security import ApiKeys, read_file
from phrasemill.service.settings import Settings, address_of
from phrasemill.status import DETAILS_KEY, status_of
from phrasemill_core.errors import FailedPreconditionError, PhrasemillError
from phrasemill_core.limits import MAX_MESSAGE_BYTES

# Calls that gRPC holds before we see them. Past its default, it cancels part of a burst.
MAX_PENDING_CALLS = 100_000


class GrpcFront:
    def __init__(self, settings: Settings, gateway: Gateway, ledger: Ledger, keys: ApiKeys) -> None:
        self._gateway = gateway
        self._ledger = ledger
        self._keys = keys
        self.server = grpc.aio.server(options=_options(settings))
        handlers: dict[str, Any] = {
            method.name: grpc.unary_unary_rpc_method_handler(self._behaviour(method))
            for method in rpc.METHODS
        }
        self.server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(rpc.SERVICE, handlers)]
        )
        self._health = health.aio.HealthServicer()
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self.server)
        services = (rpc.SERVICE, health.SERVICE_NAME, reflection.SERVICE_NAME)
        reflection.enable_server_reflection(services, self.server)
        self.port = self._bind(settings)

    async def publish_health(self, readiness: Readiness) -> None:
        statuses = health_pb2.HealthCheckResponse
        names = {"": readiness.ready, rpc.SERVICE: readiness.ready}
        for name, on in {**names, rpc.ACCEPTING: not readiness.refusal}.items():
            await self._health.set(name, statuses.SERVING if on else statuses.NOT_SERVING)

    async def follow(self, readiness: Readiness) -> NoReturn:
        while True:
            await readiness.changed.wait()
            readiness.changed.clear()
            await self.publish_health(readiness)

    def _behaviour(self, method: rpc.Method) -> Callable[[bytes, Any], Awaitable[bytes]]:
        """Requests and replies stay bytes, which go to a worker and come from it as they are."""

        async def behaviour(payload: bytes, context: Any) -> bytes:
            headers = dict(context.invocation_metadata())
            offered_id = headers.get(REQUEST_ID_KEY)
            peer, seconds_left = context.peer(), context.time_remaining()
            call = Call(self._ledger, method, "grpc", peer, offered_id, seconds_left)
            request_id = (REQUEST_ID_KEY, call.request_id)
            try:
                with call:
                    self._keys.check(headers.get("authorization"))
                    reply = await self._gateway.answer(call, payload)
            except PhrasemillError as error:
                code, message, details = status_of(error)
            else:
                context.set_trailing_metadata((request_id,))
                return reply
            # Only an abort answers with trailers alone, which a client needs in order to retry.
            await context.abort(code, message, (request_id, (DETAILS_KEY, details)))
            raise AssertionError("abort always raises")

        return behaviour

    def _bind(self, settings: Settings) -> int:
        address = address_of(settings.host, settings.port)
        try:
            if not (settings.tls_cert and settings.tls_key):
                return self.server.add_insecure_port(address)
            key = read_file("--tls-key", settings.tls_key)
            certificate = read_file("--tls-cert", settings.tls_cert)
            clients = settings.tls_client_ca
            credentials = grpc.ssl_server_credentials(
                [(key, certificate)],
                root_certificates=read_file("--tls-client-ca", clients) if clients else None,
                require_client_auth=bool(clients),
            )
            return self.server.add_secure_port(address, credentials)
        except RuntimeError as error:
            raise FailedPreconditionError(
                f"cannot listen on {address}: is it in use? Choose another with --port"
            ) from error


def _options(settings: Settings) -> list[tuple[str, int]]:
    options = [
        # By default a second server on the same port would quietly take half the calls.
        ("grpc.so_reuseport", 0),
        # Above our limit, so that a message just over it gets our status and our words.
        ("grpc.max_receive_message_length", 2 * MAX_MESSAGE_BYTES),
        # Enough for one connection to fill the queue and be refused. Calls that come faster than
        # they can be refused then wait in the caller's memory, and not in ours.
        (
            "grpc.max_concurrent_streams",
            2 * (settings.queue_size + settings.worker_count * settings.max_batch),
        ),
        # Otherwise gRPC resets calls near that limit, and the caller sees UNAVAILABLE.
        ("grpc.http.overload_protection", 0),
        # By default gRPC closes a connection that pings more than once in five minutes.
        ("grpc.http2.min_ping_interval_without_data_ms", round(rpc.PING_SECONDS * 1000 / 2)),
        ("grpc.keepalive_permit_without_calls", 1),
        ("grpc.server.max_pending_requests", MAX_PENDING_CALLS),
        ("grpc.server.max_pending_requests_hard_limit", MAX_PENDING_CALLS),
    ]
    if settings.max_connection_age:
        options.append(("grpc.max_connection_age_ms", round(settings.max_connection_age * 1000)))
    return options
