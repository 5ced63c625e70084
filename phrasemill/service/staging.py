"""Copies the models aside, so that a replaced worker loads what the server started with."""

import shutil
import subprocess
import sys
from pathlib import Path

from phrasemill.service.processes import end, exit_status, start_module
from phrasemill.store import Store, export_torchscript, lacks_torchscript
from phrasemill_core.errors import FailedPreconditionError, PhrasemillError
from phrasemill_core.model_folder import read_manifest
from phrasemill_export.mar import served_files


async def stage(store: Store, runtime: str, scratch: Path) -> dict[str, Path]:
    """The private folder of each model, with graphs for the runtime."""
    folders = {name: scratch / "models" / name for name in store.models}
    for name, model in store.models.items():
        # Checked where it lies, so that a refusal names a folder that the operator knows.
        manifest = read_manifest(model.folder)
        if lacks_torchscript(model, runtime):
            await _export_apart(model.folder, folders[name])
            continue
        folders[name].mkdir(parents=True)
        for path in served_files(model.folder, manifest):
            shutil.copyfile(path, folders[name] / path.name)
    return folders


async def _export_apart(folder: Path, out: Path) -> None:
    """In a process of its own, which keeps torch out of the front and lets probes be answered."""
    process = start_module(__name__, str(folder), str(out), stdout=subprocess.PIPE)
    try:
        if await exit_status(process):
            cause = process.communicate()[0].decode().strip()
            raise FailedPreconditionError(f"cannot export {folder} to TorchScript: {cause}")
    finally:
        end(process)


if __name__ == "__main__":
    try:
        export_torchscript(Path(sys.argv[1]), Path(sys.argv[2]))
    except PhrasemillError as error:
        print(error.message)
        sys.exit(1)
