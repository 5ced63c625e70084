"""Checkpoints and bundles: folders of files that `manifest.json` lists with their checksums."""

import hashlib
import json
import shutil
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from phrasemill_core.errors import FailedPreconditionError, InvalidArgumentError, NotFoundError

FORMAT_VERSION = 2
MANIFEST = "manifest.json"
SETTINGS = "settings.json"
WEIGHTS = "weights.safetensors"
RESUME_STATE = "resume.safetensors"
# People edit this file in place, so it has no checksum.
EDITOR_FILE = "templates.yaml"
GRAPH_SUFFIXES = {"onnx": ".onnx", "torchscript": ".pt"}

Kind = Literal["generator", "compressor"]


@dataclass(frozen=True)
class Manifest:
    kind: Kind
    language: str = "en"
    training_command: str = ""
    data_credit: str = ""
    licence: str = ""
    scores: dict[str, float] = field(default_factory=dict)
    # The runtimes that have graphs here. A checkpoint has none.
    runtimes: list[str] = field(default_factory=list)
    format_version: int = FORMAT_VERSION
    version: str = ""
    checksums: dict[str, str] = field(default_factory=dict)

    @property
    def has_network(self) -> bool:
        """A generator with none says the sentences of its `templates.yaml`, on any runtime."""
        return self.kind != "generator" or WEIGHTS in self.checksums

    def runs_on(self, runtime: str) -> bool:
        return runtime in self.runtimes or not self.has_network


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_json(path: Path, content: object, indent: int | None = None) -> None:
    path.write_text(json.dumps(content, ensure_ascii=False, indent=indent) + "\n", "utf-8")


def read_manifest(folder: Path, verify: bool = True) -> Manifest:
    """Opens a model folder, refusing a newer format and, with `verify`, any changed file."""
    path = folder / MANIFEST
    if not path.is_file():
        raise NotFoundError(f"{folder} is not a model: it has no {MANIFEST}", "UNKNOWN_MODEL")
    try:
        fields = read_json(path)
        if fields["format_version"] > FORMAT_VERSION:
            raise FailedPreconditionError(
                f"{folder} has format_version {fields['format_version']}, and this Phrasemill "
                f"reads up to {FORMAT_VERSION}: upgrade Phrasemill",
                "NEWER_FORMAT",
            )
        manifest = Manifest(**fields)
    except (ValueError, KeyError, TypeError) as error:
        raise FailedPreconditionError(f"{path} is damaged: {error}", "BAD_MODEL") from error
    for name, expected in manifest.checksums.items() if verify else ():
        if not (folder / name).is_file() or _checksum(folder / name) != expected:
            raise FailedPreconditionError(
                f"{folder / name} is missing or does not match its checksum", "BAD_CHECKSUM"
            )
    return manifest


def check_replaceable(folder: Path) -> None:
    """Refuses a destination whose replacement would lose anything but a model."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return
    if not (folder / MANIFEST).is_file():
        raise InvalidArgumentError(
            f"{folder} exists and is not a model: choose a new or empty folder", field="out"
        )


@contextmanager
def writing_model(folder: Path, manifest: Manifest) -> Iterator[Path]:
    """Yields an empty folder to fill, which becomes `folder` only if the block succeeds.

    Files that a person added to an earlier model at `folder` are carried over.
    """
    check_replaceable(folder)
    folder = folder.resolve()
    staging = folder.with_name(f".{folder.name}.{uuid.uuid4().hex}")
    staging.mkdir(parents=True)
    try:
        yield staging
        _seal(staging, manifest)
        _swap(staging, folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def content_version(checksums: Mapping[str, str]) -> str:
    # Graphs derive from the weights, so one model has one version on every runtime.
    content = [
        checksums[name]
        for name in sorted(checksums)
        if Path(name).suffix not in GRAPH_SUFFIXES.values() and name != RESUME_STATE
    ]
    return hashlib.sha256("".join(content).encode()).hexdigest()[:12]


def served_version(folder: Path, version: str) -> str:
    """An editor's rules change the replies, so they are part of the version."""
    path = folder / EDITOR_FILE
    return f"{version}+{_checksum(path)[:6]}" if path.is_file() else version


def _seal(folder: Path, manifest: Manifest) -> None:
    files = sorted(path for path in folder.iterdir() if path.name not in (MANIFEST, EDITOR_FILE))
    checksums = {path.name: _checksum(path) for path in files}
    version = content_version(checksums)
    sealed = replace(manifest, format_version=FORMAT_VERSION, version=version, checksums=checksums)
    write_json(folder / MANIFEST, asdict(sealed), indent=2)
    for path in files:
        # safetensors writes for its owner alone, and a server often runs as another user.
        shutil.copymode(folder / MANIFEST, path)


def _swap(staging: Path, folder: Path) -> None:
    if not (folder / MANIFEST).is_file():
        staging.replace(folder)
        return
    owned = {MANIFEST, *read_manifest(folder, verify=False).checksums}
    retired = staging.with_name(staging.name + ".old")
    folder.rename(retired)
    staging.rename(folder)
    for path in retired.iterdir():
        if path.name not in owned and not (folder / path.name).exists():
            path.rename(folder / path.name)
    shutil.rmtree(retired)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
