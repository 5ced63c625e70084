"""What `phrasemill serve` can be told. Each field is a flag, and a PHRASEMILL_* variable."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from phrasemill_core.bundled import bundled_store
from phrasemill_core.cores import usable_cores
from phrasemill_handlers.handler import DEFAULT_CACHE_SIZE, HandlerOptions

EngineName = Literal["embedded", "torchserve"]
RuntimeName = Literal["onnx", "torchscript"]
DeviceName = Literal["cpu", "cuda"]
LogLevel = Literal["info", "warning", "error"]


@dataclass(frozen=True)
class Settings:
    model_store: Path | None = None
    default_generator: str | None = None
    default_compressor: str | None = None
    engine: EngineName = "embedded"
    runtime: RuntimeName = "onnx"
    device: DeviceName = "cpu"
    workers: int | None = None
    cache_size: int = DEFAULT_CACHE_SIZE
    min_confidence: float = 0
    queue_size: int = 512
    max_batch: int = 32
    host: str = "127.0.0.1"
    port: int = 50051
    http_port: int = 8080
    admin_port: int = 9090
    # Seconds; 0 keeps connections for ever.
    max_connection_age: float = 0
    drain_timeout: float = 20
    tls_cert: Path | None = None
    tls_key: Path | None = None
    tls_client_ca: Path | None = None
    # Separated by commas or white space, here and in the file.
    api_keys: str | None = field(default=None, repr=False)
    api_keys_file: Path | None = None
    log_level: LogLevel = "info"

    @property
    def store_folder(self) -> Path:
        return self.model_store or bundled_store()

    @property
    def worker_count(self) -> int:
        return self.workers or usable_cores()

    @property
    def handler_options(self) -> HandlerOptions:
        return HandlerOptions(self.runtime, self.device, self.cache_size, self.min_confidence)


def address_of(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
