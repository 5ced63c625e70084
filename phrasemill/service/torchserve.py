"""The TorchServe engine: our queue in front of a TorchServe that we start, watch and restart.

No more batches are sent than there are workers, so waiting, refusing and dropping all happen in
our queue, exactly as with the embedded engine.
"""

import asyncio
import logging
from pathlib import Path
from typing import NoReturn

import grpc

from phrasemill.service import log
from phrasemill.service.job_queue import JobQueue
from phrasemill.service.processes import RETRY_SECONDS, START_SECONDS
from phrasemill.service.readiness import Readiness
from phrasemill.service.settings import Settings
from phrasemill.service.tasks import first_of
from phrasemill.service.torchserve_api import ARCHIVE, TorchServeApi
from phrasemill.service.torchserve_process import TorchServeProcess, find_java
from phrasemill_core.errors import PhrasemillError, UnavailableError
from phrasemill_export.mar import write_store_mar
from phrasemill_handlers.frames import PROBE, read_probe

WATCH_SECONDS = 0.5
# A Java that takes longer to describe its workers is taken for stuck.
DESCRIBE_SECONDS = 30


class TorchServeEngine:
    def __init__(
        self,
        settings: Settings,
        folders: dict[str, Path],
        queue: JobQueue,
        readiness: Readiness,
        scratch: Path,
    ) -> None:
        self._java = find_java()
        self._settings = settings
        self._folders = folders
        self._queue = queue
        self._readiness = readiness
        self._scratch = scratch
        self._count = settings.worker_count
        self._indexes = {model: index for index, model in enumerate(folders)}

    async def run(self) -> NoReturn:
        """Serves until cancelled. Raises if the models cannot be loaded at the start."""
        archives, options = self._scratch / "archives", self._settings.handler_options
        write_store_mar(self._folders.values(), archives / f"{ARCHIVE}.mar", options, self._count)
        while True:
            try:
                await self._run_once(archives)
            except PhrasemillError as error:
                if not self._readiness.loaded.is_set():
                    raise
                log.event("worker_failed", logging.ERROR, message=error.message)
                await asyncio.sleep(RETRY_SECONDS)
            else:
                self._readiness.report_restart("torchserve")

    async def _run_once(self, archives: Path) -> None:
        process = TorchServeProcess(self._java, archives, self._scratch / "ts")
        api = TorchServeApi(process.inference_address, process.management_address)
        try:
            too_slow = asyncio.sleep(START_SECONDS)
            if not await first_of(self._warm_up(api), process.until_exit(), too_slow):
                raise UnavailableError("TorchServe did not start: the log above has its words")
            lanes = [self._feed(api) for _ in range(self._count)]
            await first_of(self._watch(api), process.until_exit(), *lanes)
        finally:
            self._readiness.report_workers(0)
            await api.close()
            await process.stop()

    async def _warm_up(self, api: TorchServeApi) -> bool:
        """TorchServe calls itself healthy before it can answer, so each model must answer."""
        await api.until_listening()
        for model, index in self._indexes.items():
            try:
                description = read_probe(await api.predict(index, PROBE))
            except grpc.aio.AioRpcError as failure:
                message = f"TorchServe could not load {model}: {failure.details()}"
                raise UnavailableError(message) from failure
            self._readiness.descriptions.setdefault(model, description)
        return True

    async def _feed(self, api: TorchServeApi) -> None:
        """Returns when Java is gone. TorchServe replaces a lost worker by itself."""
        while True:
            try:
                await self._queue.feed(
                    lambda model, frame: api.predict(self._indexes[model], frame)
                )
            except grpc.aio.AioRpcError as failure:
                if failure.code() is grpc.StatusCode.UNAVAILABLE:
                    return

    async def _watch(self, api: TorchServeApi) -> None:
        """Follows the workers by their process ids. Returns when Java no longer answers."""
        known: set[int] = set()
        while True:
            try:
                present = await api.ready_workers(DESCRIBE_SECONDS)
            except grpc.aio.AioRpcError:
                return
            for _ in known - present:
                self._readiness.report_restart("worker")
            known = present
            self._readiness.report_workers(len(present))
            await asyncio.sleep(WATCH_SECONDS)
