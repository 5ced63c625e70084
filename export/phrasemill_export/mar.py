"""Packs a bundle and the handlers' code into an archive that a stock TorchServe serves."""

import json
import re
import uuid
import zipfile
from dataclasses import asdict
from pathlib import Path

import phrasemill_core
import phrasemill_handlers
from phrasemill_core.errors import FailedPreconditionError
from phrasemill_core.model_folder import EDITOR_FILE, MANIFEST, Manifest, read_manifest
from phrasemill_handlers import torchserve
from phrasemill_handlers.handler import HandlerOptions

CONFIG_FILE = "model-config.yaml"
STOCK_BATCH_SIZE = 32


def write_mar(
    bundle: Path,
    out: Path,
    options: HandlerOptions | None = None,
    *,
    workers: int = 1,
    behind_front: bool = False,
) -> None:
    """Writes the file `out`, whose stem names the model. The runtime is ONNX if the bundle has it.

    An archive `behind_front` takes frames from `phrasemill serve` in place of JSON.
    """
    manifest = read_manifest(bundle)
    options = options or HandlerOptions(runtime=min(manifest.runtimes, default="onnx"))
    if options.runtime not in manifest.runtimes:
        raise FailedPreconditionError(
            f"{bundle} has no {options.runtime} graphs: run "
            f"phrasemill export {bundle} --out BUNDLE --format {options.runtime}",
            "NOT_EXPORTED",
        )
    config = {
        "minWorkers": workers,
        "maxWorkers": workers,
        # The front forms its own batches, and a full batch never waits for the delay.
        "batchSize": 1 if behind_front else STOCK_BATCH_SIZE,
        # TorchServe reads 0 as 100 ms.
        "maxBatchDelay": 1,
        "handler": {"options": asdict(options), "behind_front": behind_front},
    }
    out.parent.mkdir(parents=True, exist_ok=True)
    staging = out.with_name(f".{out.name}.{uuid.uuid4().hex}")
    try:
        with zipfile.ZipFile(staging, "w", strict_timestamps=False) as archive:
            archive.writestr("MAR-INF/MANIFEST.json", json.dumps(_contents(out.stem, manifest)))
            # JSON is YAML too.
            archive.writestr(CONFIG_FILE, json.dumps(config, indent=2))
            for path in served_files(bundle, manifest):
                archive.write(path, f"{torchserve.BUNDLE_FOLDER}/{path.name}")
            for package in (phrasemill_core, phrasemill_handlers):
                _add_package(archive, Path(package.__path__[0]))
        staging.replace(out)
    finally:
        staging.unlink(missing_ok=True)


def served_files(bundle: Path, manifest: Manifest) -> list[Path]:
    """What a model is loaded from, without anything else that people keep in its folder."""
    paths = [bundle / name for name in (MANIFEST, EDITOR_FILE, *manifest.checksums)]
    return [path for path in paths if path.is_file()]


def _contents(name: str, manifest: Manifest) -> dict[str, object]:
    return {
        "runtime": "python",
        "archiverVersion": "0.12.0",
        "model": {
            # TorchServe refuses any other character, and a first one that is no letter or digit.
            "modelName": re.sub(r"[^A-Za-z0-9_.-]", "_", name).lstrip("_.-") or manifest.kind,
            "modelVersion": manifest.version,
            "handler": torchserve.__name__,
            "configFile": CONFIG_FILE,
        },
    }


def _add_package(archive: zipfile.ZipFile, folder: Path) -> None:
    for path in sorted(folder.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            archive.write(path, path.relative_to(folder.parent))
