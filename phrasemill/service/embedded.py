"""The embedded engine: worker processes on socket pairs, each replaced when it dies."""

import asyncio
import json
import logging
import socket
import subprocess
import time
from dataclasses import asdict
from pathlib import Path
from typing import NoReturn

from phrasemill.service import log
from phrasemill.service.job_queue import STUCK_SECONDS, JobQueue
from phrasemill.service.processes import RETRY_SECONDS, START_SECONDS, end, start_module
from phrasemill.service.readiness import Readiness
from phrasemill.service.settings import Settings
from phrasemill.service.tasks import first_of
from phrasemill.service.worker import HEADER
from phrasemill_core.errors import PhrasemillError, UnavailableError
from phrasemill_handlers.frames import PROBE, read_probe


class _Link(asyncio.Protocol):
    """The front's end of one worker's socket. One frame is under way at a time."""

    _transport: asyncio.WriteTransport
    _reply: asyncio.Future[bytes] | None = None

    def __init__(self, models: list[str]) -> None:
        self._indexes = {model: index for index, model in enumerate(models)}
        self._received = bytearray()
        self._sent_at = 0.0
        self._lost = asyncio.Event()

    def exchange(self, model: str, frame: bytes) -> asyncio.Future[bytes]:
        # uvloop raises on a closed socket. The reply then never comes, and `until_lost` tells why.
        if not self._transport.is_closing():
            self._transport.write(HEADER.pack(self._indexes[model], len(frame)) + frame)
        self._sent_at = time.monotonic()
        self._reply = asyncio.get_running_loop().create_future()
        return self._reply

    async def until_lost(self) -> None:
        await self._lost.wait()

    async def until_stuck(self) -> None:
        while not (self._reply and time.monotonic() - self._sent_at > STUCK_SECONDS):
            await asyncio.sleep(1)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = transport  # type: ignore[assignment]

    def data_received(self, data: bytes) -> None:
        received = self._received
        received += data
        if len(received) < HEADER.size:
            return
        if len(received) == HEADER.size + HEADER.unpack_from(received)[1]:
            reply, self._reply = self._reply, None
            if reply and not reply.done():
                reply.set_result(bytes(received[HEADER.size :]))
            received.clear()

    def connection_lost(self, _: Exception | None) -> None:
        self._lost.set()


class EmbeddedEngine:
    def __init__(
        self, settings: Settings, folders: dict[str, Path], queue: JobQueue, readiness: Readiness
    ) -> None:
        self._settings = settings
        self._folders = folders
        self._queue = queue
        self._readiness = readiness
        self._count = settings.worker_count
        self._warm = 0

    async def run(self) -> None:
        """Serves until cancelled. Raises if the models cannot be loaded at the start."""
        await first_of(*(self._keep_worker() for _ in range(self._count)))

    async def _keep_worker(self) -> NoReturn:
        has_started = False
        while True:
            try:
                status = await self._run_worker()
            except PhrasemillError as error:
                if not has_started:
                    raise
                log.event("worker_failed", logging.ERROR, message=error.message)
                await asyncio.sleep(RETRY_SECONDS)
            else:
                has_started = True
                self._readiness.report_restart("worker", exit_status=status)

    async def _run_worker(self) -> int:
        """One worker's life. Returns its exit status, or raises if it never became warm."""
        ours, theirs = socket.socketpair()
        with theirs:
            process = self._start(theirs)
        link = _Link(list(self._folders))
        try:
            loop = asyncio.get_running_loop()
            transport, _ = await loop.create_unix_connection(lambda: link, sock=ours)
            try:
                too_slow = asyncio.sleep(START_SECONDS)
                if not await first_of(self._warm_up(link), link.until_lost(), too_slow):
                    raise UnavailableError(f"a worker did not load (exit status {end(process)})")
                await self._serve(link)
            finally:
                transport.abort()
        finally:
            status = end(process)
        return status

    def _start(self, channel: socket.socket) -> subprocess.Popen[bytes]:
        orders = {
            "socket": channel.fileno(),
            "folders": [str(folder) for folder in self._folders.values()],
            "options": asdict(self._settings.handler_options),
        }
        process = start_module(
            "phrasemill.service.worker",
            json.dumps(orders),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            pass_fds=[channel.fileno()],
        )
        log.relay(process.stdout, "worker")
        return process

    async def _warm_up(self, link: _Link) -> bool:
        for model in self._folders:
            description = read_probe(await link.exchange(model, PROBE))
            self._readiness.descriptions.setdefault(model, description)
        return True

    async def _serve(self, link: _Link) -> None:
        self._count_warm(+1)
        try:
            await first_of(self._queue.feed(link.exchange), link.until_lost(), link.until_stuck())
        finally:
            self._count_warm(-1)

    def _count_warm(self, change: int) -> None:
        self._warm += change
        self._readiness.report_workers(self._warm)
