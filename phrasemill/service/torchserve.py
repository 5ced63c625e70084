"""The TorchServe engine: our queue in front of a TorchServe that we start, watch and restart.

No more batches are sent than there are workers, so waiting, refusing and dropping all happen in
our queue, exactly as with the embedded engine.
"""

import asyncio
import logging
import re
from pathlib import Path
from typing import NoReturn

import grpc

from phrasemill.service import log
from phrasemill.service.job_queue import JobQueue
from phrasemill.service.readiness import Readiness
from phrasemill.service.settings import Settings
from phrasemill.service.tasks import first_of
from phrasemill.service.torchserve_api import TorchServeApi
from phrasemill.service.torchserve_process import TorchServeProcess, find_java
from phrasemill_core.errors import PhrasemillError, UnavailableError
from phrasemill_export.mar import write_mar
from phrasemill_handlers.frames import PROBE, read_probe
from phrasemill_handlers.torchserve import BUNDLE_FOLDER

START_SECONDS = 300
WATCH_SECONDS = 0.5
# A Java that takes longer to describe a model is taken for stuck.
DESCRIBE_SECONDS = 30
RETRY_SECONDS = 1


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
        # TorchServe takes fewer characters in a name than a folder does.
        self._aliases = {model: f"model{index}" for index, model in enumerate(folders)}

    async def run(self) -> NoReturn:
        """Serves until cancelled. Raises if the models cannot be loaded at the start."""
        archives, options = self._scratch / "archives", self._settings.handler_options
        for model, folder in self._folders.items():
            archive = archives / f"{self._aliases[model]}.mar"
            write_mar(folder, archive, options, workers=self._count, behind_front=True)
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
            self._readiness.report_workers(0, False)
            await api.close()
            await process.stop()

    async def _warm_up(self, api: TorchServeApi) -> bool:
        """TorchServe calls itself healthy before it can answer, so each model must answer."""
        await api.until_listening()
        for model, alias in self._aliases.items():
            try:
                self._readiness.descriptions[model] = read_probe(await api.predict(alias, PROBE))
            except grpc.aio.AioRpcError as failure:
                message = f"TorchServe could not load {model}: {failure.details()}"
                raise UnavailableError(message) from failure
            except PhrasemillError as error:
                unpacked = rf"{re.escape(str(self._scratch))}/\S*/{BUNDLE_FOLDER}"
                folder = str(self._folders[model]).replace("\\", r"\\")
                raise type(error)(re.sub(unpacked, folder, error.message), error.reason) from None
        return True

    async def _feed(self, api: TorchServeApi) -> None:
        """Returns when Java is gone. TorchServe replaces a lost worker by itself."""
        while True:
            try:
                await self._queue.feed(
                    lambda model, frame: api.predict(self._aliases[model], frame)
                )
            except grpc.aio.AioRpcError as failure:
                if failure.code() is grpc.StatusCode.UNAVAILABLE:
                    return

    async def _watch(self, api: TorchServeApi) -> None:
        """Follows the workers by their process ids. Returns when Java no longer answers."""
        known: set[int] = set()
        while True:
            try:
                workers = [
                    await api.ready_workers(alias, DESCRIBE_SECONDS)
                    for alias in self._aliases.values()
                ]
            except grpc.aio.AioRpcError:
                return
            present = set().union(*workers)
            for _ in known - present:
                self._readiness.report_restart("worker")
            known = present
            needed = 1 if self._readiness.loaded.is_set() else self._count
            self._readiness.report_workers(len(present), min(map(len, workers)) >= needed)
            await asyncio.sleep(WATCH_SECONDS)
