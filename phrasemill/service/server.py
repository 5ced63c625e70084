"""Puts the server together, and takes it from its first port to its last reply."""

import asyncio
import gc
import logging
import signal
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import uvloop

from phrasemill import rpc
from phrasemill.service import log
from phrasemill.service.admin import admin_app
from phrasemill.service.calls import Ledger
from phrasemill.service.embedded import EmbeddedEngine
from phrasemill.service.gateway import Gateway
from phrasemill.service.grpc_front import GrpcFront
from phrasemill.service.http_front import http_app
from phrasemill.service.job_queue import JobQueue
from phrasemill.service.metrics import Metrics
from phrasemill.service.readiness import Readiness
from phrasemill.service.reloading import Reloader
from phrasemill.service.security import ApiKeys, check_tls
from phrasemill.service.settings import Settings, address_of
from phrasemill.service.staging import Staging
from phrasemill.service.tasks import first_of
from phrasemill.service.torchserve import TorchServeEngine
from phrasemill.service.web_port import CLOSE_SECONDS, tls_options, web_port
from phrasemill.store import Store, read_store
from phrasemill_core.errors import InvalidArgumentError, PhrasemillError

# Time for clients that watch our health to turn to another replica before the port closes.
LINGER_SECONDS = 0.25
# While a thread converts a large JSON body, the event loop waits this long after each system call.
THREAD_TURN_SECONDS = 0.0005


def run_server(settings: Settings) -> None:
    """Serves until SIGTERM or SIGINT, then finishes the calls that it has accepted."""
    # To a socket, an empty host means every address.
    if not settings.host:
        raise InvalidArgumentError("--host is empty: give an address, such as 127.0.0.1")
    check_tls(settings)
    defaults = settings.default_generator, settings.default_compressor
    store = Store(
        read_store(settings.store_folder), {"generator": defaults[0], "compressor": defaults[1]}
    )
    sys.setswitchinterval(THREAD_TURN_SECONDS)
    with log.writing(settings.log_level):
        with tempfile.TemporaryDirectory(prefix="phrasemill-") as scratch:
            uvloop.run(_Server(settings, store, Path(scratch)).run())
        log.event("stopped")


class _Server:
    def __init__(self, settings: Settings, store: Store, scratch: Path) -> None:
        self._settings = settings
        self._store = store
        self._scratch = scratch
        self._keys = ApiKeys(settings)
        self._metrics = Metrics(store, settings)
        self._ledger = Ledger(self._metrics)
        self._queue = JobQueue(settings, self._metrics)
        self._readiness = Readiness(self._queue, self._metrics, settings.worker_count)
        self._stopping = asyncio.Event()

    async def run(self) -> None:
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, self._stopping.set)
        async with AsyncExitStack() as ports:
            front = await self._listen(ports)
            try:
                await first_of(self._run_engine(), self._live(), front.follow(self._readiness))
            finally:
                self._readiness.drain()
                self._queue.fail_all("the server stopped before it could answer", "DRAINING")

    async def _listen(self, ports: AsyncExitStack) -> GrpcFront:
        """Opens every port before the models load, so that probes get an answer."""
        settings, host = self._settings, self._settings.host
        gateway = Gateway(self._store, self._queue, self._readiness, self._metrics)
        admin = admin_app(self._readiness, self._metrics)
        admin_port = await ports.enter_async_context(
            web_port(admin, host, settings.admin_port, "--admin-port")
        )
        front = GrpcFront(settings, gateway, self._ledger, self._keys)
        page_facts = {
            "grpc_port": front.port,
            "tls": bool(settings.tls_cert),
            "needs_certificate": bool(settings.tls_client_ca),
            "needs_key": self._keys.required,
        }
        http = http_app(gateway, self._ledger, self._keys, page_facts)
        http_port = await ports.enter_async_context(
            web_port(http, host, settings.http_port, "--http-port", **tls_options(settings))
        )
        await front.publish_health(self._readiness)
        await front.server.start()
        ports.push_async_callback(front.server.stop, CLOSE_SECONDS)
        log.event(
            "listening",
            grpc=address_of(host, front.port),
            http=f"{'https' if settings.tls_cert else 'http'}://{address_of(host, http_port)}",
            admin=f"http://{address_of(host, admin_port)}",
        )
        if not (rpc.is_loopback(host) or self._keys.required or settings.tls_client_ca):
            log.event("open_to_all", logging.WARNING, message="no API key or client CA is set")
        return front

    async def _run_engine(self) -> None:
        settings, queue, readiness = self._settings, self._queue, self._readiness
        stagings = [
            Staging(model, settings.runtime, self._scratch) for model in self._store.models.values()
        ]
        for staging in stagings:
            await staging.make_copy()
            staging.publish()
        links = {staging.name: staging.link for staging in stagings}
        engine = (
            EmbeddedEngine(settings, links, queue, readiness)
            if settings.engine == "embedded"
            else TorchServeEngine(settings, links, queue, readiness, self._scratch)
        )
        try:
            await first_of(engine.run(), Reloader(queue, readiness, self._metrics).watch(stagings))
        except PhrasemillError as error:
            message = error.message
            for staging in stagings:
                message = staging.in_operators_words(message)
            raise type(error)(message, error.reason, **error.metadata) from None

    async def _live(self) -> None:
        """Announces readiness, waits for a signal, and drains."""
        await first_of(self._readiness.loaded.wait(), self._stopping.wait())
        if self._readiness.ready:
            gc.freeze()
            versions = self._readiness.versions
            self._metrics.show_versions(versions)
            settings = self._settings
            log.event(
                "ready", engine=settings.engine, workers=settings.worker_count, models=versions
            )
        await self._stopping.wait()
        self._readiness.drain()
        log.event("draining", calls=self._ledger.open_calls)
        give_up = time.monotonic() + self._settings.drain_timeout
        await asyncio.sleep(LINGER_SECONDS)
        while self._ledger.open_calls and time.monotonic() < give_up:
            await asyncio.sleep(0.01)
