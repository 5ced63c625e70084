"""Packs a bundle and the handlers' code into an archive that a stock TorchServe serves."""

import json
import re
import time
import zipfile
from collections.abc import Collection, Mapping
from dataclasses import asdict
from pathlib import Path

import yaml

import phrasemill_core
import phrasemill_handlers
from phrasemill_core.bundled import INSTALLED_STORE, borrows_judge, bundled_compressor
from phrasemill_core.errors import FailedPreconditionError
from phrasemill_core.model_folder import EDITOR_FILE, MANIFEST, Manifest, is_graph, read_manifest
from phrasemill_core.safe_files import replacing
from phrasemill_handlers import torchserve, torchserve_frames
from phrasemill_handlers.handler import HandlerOptions

CONFIG_FILE = "model-config.yaml"
STOCK_BATCH_SIZE = 32


def write_mar(bundle: Path, out: Path, options: HandlerOptions | None = None) -> None:
    """Writes the file `out`, whose stem names the model. By default ONNX is used if present."""
    manifest = read_manifest(bundle)
    options = options or HandlerOptions(runtime=min(manifest.runtimes, default="onnx"))
    if not manifest.runs_on(options.runtime):
        raise FailedPreconditionError(
            f"{bundle} has no {options.runtime} graphs: run "
            f"phrasemill export {bundle} --out BUNDLE --format {options.runtime}",
            "NOT_EXPORTED",
        )
    config = {
        "batchSize": STOCK_BATCH_SIZE,
        # TorchServe reads 0 as 100 ms. With 1 it still fills batches from a backlog.
        "maxBatchDelay": 1,
        "handler": asdict(options),
    }
    files = {
        f"{torchserve.BUNDLE_FOLDER}/{path.name}": path for path in served_files(bundle, manifest)
    }
    files |= _handler_code() | (_bundled_compressor() if borrows_judge(manifest) else {})
    _write_archive(out, torchserve.__name__, manifest.version, config, files)


def write_store_mar(
    bundles: Collection[Path], out: Path, options: HandlerOptions, workers: int
) -> None:
    """The archive behind `phrasemill serve`. It only names code and bundles on this machine."""
    config = {
        "minWorkers": workers,
        "maxWorkers": workers,
        # The front forms its own batches, and a full batch never waits for TorchServe's delay.
        "batchSize": 1,
        "maxBatchDelay": 1,
        "handler": {"folders": [str(bundle) for bundle in bundles], "options": asdict(options)},
    }
    _write_archive(out, torchserve_frames.__name__, "1", config, {})


def packed_model(archive: Path) -> dict[str, int]:
    """The CRC of each file of an archive's model that another export could not make again."""
    with zipfile.ZipFile(archive) as contents:
        return {
            entry.filename: entry.CRC
            for entry in contents.infolist()
            if entry.filename.startswith(f"{torchserve.BUNDLE_FOLDER}/")
            and not (is_graph(entry.filename) or entry.filename.endswith(MANIFEST))
        }


def served_files(bundle: Path, manifest: Manifest) -> list[Path]:
    """What a model is loaded from, without anything else that people keep in its folder."""
    paths = [bundle / name for name in (MANIFEST, EDITOR_FILE, *manifest.checksums)]
    return [path for path in paths if path.is_file()]


def _bundled_compressor() -> dict[str, Path]:
    """Its files, where the archive's code will look for them."""
    lender = bundled_compressor()
    paths = served_files(lender, read_manifest(lender))
    return {f"{INSTALLED_STORE}/{lender.name}/{path.name}": path for path in paths}


def _write_archive(
    out: Path, entry_point: str, version: str, config: Mapping[str, object], files: dict[str, Path]
) -> None:
    contents = {
        "createdOn": time.strftime("%d/%m/%Y %H:%M:%S"),
        "runtime": "python",
        "archiverVersion": "0.12.0",
        "model": {
            # TorchServe refuses any other character, and a first one that is no letter or digit.
            "modelName": re.sub(r"[^A-Za-z0-9_.-]", "_", out.stem).lstrip("_.-") or "model",
            "modelVersion": version,
            "handler": entry_point,
            "configFile": CONFIG_FILE,
        },
    }
    with (
        replacing(out) as staging,
        zipfile.ZipFile(staging, "w", strict_timestamps=False) as archive,
    ):
        archive.writestr("MAR-INF/MANIFEST.json", json.dumps(contents, indent=2))
        archive.writestr(CONFIG_FILE, yaml.safe_dump(config))
        for name, path in files.items():
            archive.write(path, name)


def _handler_code() -> dict[str, Path]:
    folders = [Path(package.__path__[0]) for package in (phrasemill_core, phrasemill_handlers)]
    return {
        path.relative_to(folder.parent).as_posix(): path
        for folder in folders
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
