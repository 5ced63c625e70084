"""`phrasemill serve`: the flags, each of which is also a PHRASEMILL_* variable."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from phrasemill.service.settings import DeviceName, EngineName, LogLevel, RuntimeName, Settings
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.limits import MAX_BATCH_ITEMS

PORT = {"min": 0, "max": 65535, "metavar": "PORT"}


def _flag(name: str, meaning: str, **details: Any) -> Any:
    variable = "PHRASEMILL_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, show_envvar=False, help=meaning, **details)


def serve(
    model_store: Annotated[
        Path | None,
        _flag("model-store", "A folder of bundles.", show_default="the bundled models"),
    ] = None,
    default_generator: Annotated[
        str | None, _flag("default-generator", "The generator of calls that name none.")
    ] = None,
    default_compressor: Annotated[
        str | None, _flag("default-compressor", "The compressor of calls that name none.")
    ] = None,
    engine: Annotated[EngineName, _flag("engine", "What runs the workers.")] = Settings.engine,
    runtime: Annotated[RuntimeName, _flag("runtime", "What runs the networks.")] = Settings.runtime,
    device: Annotated[DeviceName, _flag("device", "Where they run.")] = Settings.device,
    workers: Annotated[
        int | None, _flag("workers", "Worker processes.", min=1, show_default="the cores")
    ] = None,
    cache_size: Annotated[
        int, _flag("cache-size", "Wordings that a worker keeps; 0 for none.", min=0)
    ] = Settings.cache_size,
    min_confidence: Annotated[
        float, _flag("min-confidence", "For Compress calls that set none.", min=0, max=1)
    ] = Settings.min_confidence,
    queue_size: Annotated[
        int, _flag("queue-size", "Items that may wait.", min=MAX_BATCH_ITEMS)
    ] = Settings.queue_size,
    max_batch: Annotated[
        int,
        _flag("max-batch", "Items that a worker takes at once.", min=1, max=MAX_BATCH_ITEMS),
    ] = Settings.max_batch,
    drain_timeout: Annotated[
        float, _flag("drain-timeout", "Seconds to finish calls after SIGTERM.", min=0)
    ] = Settings.drain_timeout,
    log_level: Annotated[
        LogLevel, _flag("log-level", "At info, every call is logged.")
    ] = Settings.log_level,
    host: Annotated[str, _flag("host", "The address of all three ports.")] = Settings.host,
    port: Annotated[int, _flag("port", "gRPC; 0 picks one.", **PORT)] = Settings.port,
    http_port: Annotated[
        int, _flag("http-port", "JSON and the page.", **PORT)
    ] = Settings.http_port,
    admin_port: Annotated[
        int, _flag("admin-port", "Metrics and probes.", **PORT)
    ] = Settings.admin_port,
    max_connection_age: Annotated[
        float,
        _flag(
            "max-connection-age",
            "Seconds until a gRPC client reconnects and so finds new replicas; 0 for never.",
            min=0,
            max=1_000_000,
        ),
    ] = Settings.max_connection_age,
    tls_cert: Annotated[
        Path | None, _flag("tls-cert", "A PEM certificate chain, for gRPC and HTTP.")
    ] = None,
    tls_key: Annotated[Path | None, _flag("tls-key", "Its private key.")] = None,
    tls_client_ca: Annotated[
        Path | None, _flag("tls-client-ca", "Admit only clients that this CA signed.")
    ] = None,
    api_keys: Annotated[
        str | None,
        _flag("api-keys", "Keys parted by commas. The variable keeps them out of ps."),
    ] = None,
    api_keys_file: Annotated[
        Path | None, _flag("api-keys-file", "A file of keys, one to a line.")
    ] = None,
) -> None:
    """Serve the models over gRPC and HTTP.

    Every flag is also a variable: --http-port is PHRASEMILL_HTTP_PORT.

    Example:
      phrasemill serve --model-store my_models --workers 4
    """
    flags = dict(locals())
    if api_keys is None:
        # Typer takes an empty variable for an unset one, which would leave the server open.
        flags["api_keys"] = os.environ.get("PHRASEMILL_API_KEYS")
    if (
        flags["api_keys"] is api_keys_file is None
        and os.environ.get("PHRASEMILL_API_KEYS_FILE") == ""
    ):
        raise InvalidArgumentError("PHRASEMILL_API_KEYS_FILE is empty: name a file, or unset it")
    # gRPC's core writes its own lines, which are not JSON.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from phrasemill.service.server import run_server

    run_server(Settings(**flags))
