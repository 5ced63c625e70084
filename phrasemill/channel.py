"""How both clients reach a server: addresses, credentials, retries and errors."""

import json
import os
import re
import socket
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypedDict

import grpc
from google.protobuf.message import Message

from phrasemill import rpc
from phrasemill.status import error_from_call
from phrasemill_core.errors import InvalidArgumentError, PhrasemillError, UnavailableError
from phrasemill_core.limits import MAX_MESSAGE_BYTES, check_limit

File = str | os.PathLike[str]

DEFAULT_TIMEOUT = 30.0

# docs/api.md publishes this for other languages. Every call is free of side effects, so any may
# be sent again. CANCELLED is what gRPC answers to a call that arrives as its server stops.
SERVICE_CONFIG = {
    "loadBalancingConfig": [{"round_robin": {}}],
    "healthCheckConfig": {"serviceName": rpc.ACCEPTING},
    "methodConfig": [
        {
            "name": [{"service": rpc.SERVICE}],
            "retryPolicy": {
                "maxAttempts": 5,
                "initialBackoff": "0.1s",
                "maxBackoff": "1s",
                "backoffMultiplier": 2,
                "retryableStatusCodes": ["UNAVAILABLE", "RESOURCE_EXHAUSTED", "CANCELLED"],
            },
        }
    ],
}


class ConnectionOptions(TypedDict, total=False):
    timeout: float
    api_key: str | None
    tls: bool
    tls_ca: File | None
    tls_cert: File | None
    tls_key: File | None


class Connection:
    """Everything that a channel and its calls need, checked once."""

    def __init__(
        self,
        address: str | Sequence[str],
        *,
        timeout: float = DEFAULT_TIMEOUT,
        api_key: str | None = None,
        tls: bool = False,
        tls_ca: File | None = None,
        tls_cert: File | None = None,
        tls_key: File | None = None,
    ) -> None:
        self.timeout = timeout
        ping_ms = round(rpc.PING_SECONDS * 1000)
        self.options: list[tuple[str, Any]] = [
            ("grpc.service_config", json.dumps(SERVICE_CONFIG)),
            # A request that outgrows this buffer is never retried.
            ("grpc.per_rpc_retry_buffer_size", 2 * MAX_MESSAGE_BYTES),
            # The defaults leave a restarted or added replica unused for up to two minutes.
            ("grpc.initial_reconnect_backoff_ms", 100),
            ("grpc.max_reconnect_backoff_ms", 500),
            ("grpc.dns_min_time_between_resolutions_ms", 1000),
            # A connection that dies silently is found in time for a retry within the timeout.
            ("grpc.keepalive_time_ms", ping_ms),
            ("grpc.keepalive_timeout_ms", ping_ms),
            ("grpc.http2.ping_timeout_ms", ping_ms),
            ("grpc.http2.max_pings_without_data", 0),
            # A server gives each connection its turn, so two clients must not share one.
            ("grpc.use_local_subchannel_pool", 1),
        ]
        addresses = _addresses(address)
        # gRPC can name only one host to a proxy.
        if len(addresses) > 1 or rpc.is_loopback(_first_host(addresses[0])):
            self.options.append(("grpc.enable_http_proxy", 0))
        self.target = addresses[0] if len(addresses) == 1 else _static_target(addresses)
        if len(addresses) > 1:
            self.options.append(("grpc.default_authority", addresses[0]))
        if api_key and not re.fullmatch(r"[!-~]+", api_key):
            raise InvalidArgumentError("api_key must be ASCII without spaces", field="api_key")
        self.metadata = (("authorization", f"Bearer {api_key}"),) if api_key else None
        if (tls_cert is None) != (tls_key is None):
            raise InvalidArgumentError("give tls_cert and tls_key together", field="tls_cert")
        self.credentials = None
        if tls or tls_ca or tls_cert:
            self.credentials = grpc.ssl_channel_credentials(
                _read("tls_ca", tls_ca), _read("tls_key", tls_key), _read("tls_cert", tls_cert)
            )

    def call_options(self, timeout: float | None) -> dict[str, Any]:
        return {"timeout": self.timeout if timeout is None else timeout, "metadata": self.metadata}

    def error(self, failure: Any) -> PhrasemillError:
        error = error_from_call(failure)
        if isinstance(error, UnavailableError) and error.reason == error.status:
            return UnavailableError(f"no server is ready at {self.target}: {error.message}")
        return error


def stubs(channel: Any) -> dict[rpc.Method, Any]:
    """A callable for each method, which takes the bytes that `encode` gives."""
    return {
        method: channel.unary_unary(method.path, response_deserializer=method.response.FromString)
        for method in rpc.METHODS
    }


def encode(request: Message) -> bytes:
    payload = request.SerializeToString()
    check_limit("request", len(payload), MAX_MESSAGE_BYTES, "bytes")
    return payload


def _addresses(address: str | Sequence[str]) -> list[str]:
    if isinstance(address, str):
        # gRPC's own ipv4: and ipv6: targets hold commas too.
        address = [address] if address.startswith(("ipv4:", "ipv6:")) else address.split(",")
    addresses = [each.strip() for each in address]
    if not addresses or not all(addresses) or addresses[0].startswith(("http://", "https://")):
        raise InvalidArgumentError(
            "address must be HOST:PORT, several of them, or dns:///HOST:PORT", field="address"
        )
    return addresses


def _first_host(target: str) -> str:
    address = re.sub(r"^(dns:(//[^/]*/)?|ipv[46]:)", "", target).partition(",")[0]
    return re.sub(r":\d+$", "", address).strip("[]")


def _static_target(addresses: list[str]) -> str:
    """gRPC takes a list only of numeric addresses of one family, so names are looked up here."""
    found = []
    for address in addresses:
        host, _, port = address.rpartition(":")
        if not host or not port.isdecimal():
            raise InvalidArgumentError(f"address {address!r} is not HOST:PORT", field="address")
        try:
            entries = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        except socket.gaierror as error:
            raise UnavailableError(f"cannot look up {address}: {error}") from error
        found += [(str(entry[4][0]), port) for entry in entries]
    return "ipv6:" + ",".join(
        f"[{host}]:{port}" if ":" in host else f"[::ffff:{host}]:{port}" for host, port in found
    )


def _read(field: str, path: File | None) -> bytes | None:
    try:
        return None if path is None else Path(path).read_bytes()
    except OSError as error:
        raise InvalidArgumentError(f"cannot read {field}: {error}", field=field) from error
