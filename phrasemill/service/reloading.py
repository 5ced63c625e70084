"""Takes up a model whose files change: each worker tries it beside the old one, then all switch."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from phrasemill.service import log
from phrasemill.service.job_queue import JobQueue
from phrasemill.service.metrics import Metrics
from phrasemill.service.readiness import Readiness
from phrasemill.service.staging import Staging
from phrasemill_core.errors import PhrasemillError, UnavailableError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_handlers.frames import PROBE, trial_frame

# Files are looked at, since notifications miss a network volume and a link that is turned.
LOOK_SECONDS = 0.5
# A worker lost in a trial may have died of the model, or of something else.
TRIALS = 3


class Reloader:
    def __init__(self, queue: JobQueue, readiness: Readiness, metrics: Metrics) -> None:
        self._queue = queue
        self._readiness = readiness
        self._metrics = metrics

    async def watch(self, stagings: Sequence[Staging]) -> NoReturn:
        await self._readiness.loaded.wait()
        earlier = [each.copied_signs for each in stagings]
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            now = await asyncio.to_thread(lambda: [each.signs() for each in stagings])
            for staging, signs, earlier_signs in zip(stagings, now, earlier, strict=True):
                # Files that differ from one look to the next are still being written.
                if signs == earlier_signs != staging.copied_signs:
                    await self._reload(staging, signs)
            earlier = now

    async def _reload(self, staging: Staging, signs: object) -> None:
        try:
            await staging.make_copy()
            if not await _is_still(staging, signs):
                return
            description = await self._try(staging)
            staging.publish()
        # Whatever is wrong with the files, the old model goes on serving.
        except Exception as error:
            if await _is_still(staging, signs):
                self._refuse(staging, error)
            return
        self._readiness.descriptions[staging.name] = description
        self._metrics.show_versions(self._readiness.versions)
        self._metrics.count_reload(staging.name, is_refused=False)
        log.event("reloaded", model=staging.name, version=description.version)
        # An idle worker would otherwise hold both models until its next call.
        with suppress(PhrasemillError):
            await self._queue.probe_each(staging.name, PROBE)

    async def _try(self, staging: Staging, trials: int = TRIALS) -> pb.Model:
        while not self._readiness.ready:
            await asyncio.sleep(LOOK_SECONDS)
        try:
            return await self._queue.probe_each(staging.name, trial_frame(staging.copy))
        except UnavailableError:
            if trials == 1:
                raise
        await asyncio.sleep(LOOK_SECONDS)
        return await self._try(staging, trials - 1)

    def _refuse(self, staging: Staging, error: Exception) -> None:
        cause = error.message if isinstance(error, PhrasemillError) else str(error)
        self._metrics.count_reload(staging.name, is_refused=True)
        log.event(
            "reload_refused",
            logging.ERROR,
            model=staging.name,
            serving=self._readiness.versions[staging.name],
            message=staging.in_operators_words(cause),
        )


async def _is_still(staging: Staging, signs: object) -> bool:
    """Whether the copy is of files that stood still. If not, the next looks make another."""
    if staging.copied_signs == signs == await asyncio.to_thread(staging.signs):
        return True
    staging.copied_signs = None
    return False
