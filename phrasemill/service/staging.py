"""The server's private copies of a model, so that workers never read a store that is changing."""

import asyncio
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from phrasemill.service import log
from phrasemill.service.processes import end, exit_status, start_module
from phrasemill.store import StoredModel, export_torchscript, lacks_torchscript
from phrasemill_core.errors import FailedPreconditionError, PhrasemillError
from phrasemill_core.model_folder import read_manifest
from phrasemill_export.mar import served_files


class Staging:
    """Workers load the copy that `link` leads to, so a new worker gets the last good one."""

    def __init__(self, model: StoredModel, runtime: str, scratch: Path) -> None:
        self.name = model.name
        # Not resolve(): a link in the store may come to lead elsewhere.
        self._source = model.folder.absolute()
        self._kind = model.manifest.kind
        self._runtime = runtime
        self._home = Path(tempfile.mkdtemp(prefix="model-", dir=scratch))
        self.link = self._home / "served"
        self._copies_made = 0
        # The latest copy, which is served or on trial, and the signs of the files that it is of.
        self.copy = self._home / "0"
        self.copied_signs: object = None
        self._published: list[Path] = []

    def signs(self) -> object:
        """What changes whenever a served file does, wherever its links lead."""
        try:
            paths = served_files(self._source, read_manifest(self._source, verify=False))
            found = {path.name: path.stat() for path in paths}
        # A manifest can be wrong in any way, and is read again at the next look.
        except Exception as error:
            return repr(error)
        return {
            name: (each.st_ino, each.st_size, each.st_mtime_ns, each.st_ctime_ns)
            for name, each in found.items()
        }

    async def make_copy(self) -> None:
        """Copies the store's files as they are now, with graphs for the runtime."""
        if self.copy not in self._published:
            shutil.rmtree(self.copy, ignore_errors=True)
        self._copies_made += 1
        self.copy = self._home / str(self._copies_made)
        self.copied_signs = await asyncio.to_thread(self.signs)
        manifest = await asyncio.to_thread(read_manifest, self._source)
        if manifest.kind != self._kind:
            raise FailedPreconditionError(
                f"{self._source} is now a {manifest.kind}: restart the server to serve it as one"
            )
        if lacks_torchscript(StoredModel(self.name, self._source, manifest), self._runtime):
            await _export_apart(self._source, self.copy)
            return
        self.copy.mkdir()
        for path in served_files(self._source, manifest):
            await asyncio.to_thread(shutil.copyfile, path, self.copy / path.name)

    def publish(self) -> None:
        """From now on, every batch runs on the latest copy."""
        turned = self._home / "turned"
        turned.symlink_to(self.copy)
        turned.replace(self.link)
        self._published.append(self.copy)
        # A batch under way may still open a file of the copy before this one.
        if len(self._published) > 2:
            with suppress(OSError):
                shutil.rmtree(self._published.pop(0))

    def in_operators_words(self, message: str) -> str:
        """The operator knows the store's folders, not our copies of them."""
        return message.replace(str(self.copy), str(self._source))


async def _export_apart(folder: Path, out: Path) -> None:
    """In a process of its own, which keeps torch out of the front and lets probes be answered."""
    process = start_module(
        __name__, str(folder), str(out), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    log.relay(process.stderr, "export")
    assert process.stdout
    try:
        if await exit_status(process):
            cause = process.stdout.read().decode().strip()
            raise FailedPreconditionError(f"cannot export {folder} to TorchScript: {cause}")
    finally:
        end(process)
        process.stdout.close()


if __name__ == "__main__":
    try:
        export_torchscript(Path(sys.argv[1]), Path(sys.argv[2]))
    except PhrasemillError as error:
        print(error.message)
        sys.exit(1)
