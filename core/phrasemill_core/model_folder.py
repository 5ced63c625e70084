"""Checkpoints and bundles: folders of files that `manifest.json` lists with their checksums."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from safetensors import SafetensorError, safe_open

from phrasemill_core.destinations import check_writable, place_aside, report_aside, scratch_beside
from phrasemill_core.errors import FailedPreconditionError, InvalidArgumentError, NotFoundError

FORMAT_VERSION = 3
MANIFEST = "manifest.json"
SETTINGS = "settings.json"
WEIGHTS = "weights.safetensors"
RESUME_STATE, RESUME_NOTES = RESUME_FILES = "resume.safetensors", "resume.json"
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

    @property
    def is_bundle(self) -> bool:
        return bool(self.runtimes) or not self.has_network

    def runs_on(self, runtime: str) -> bool:
        return runtime in self.runtimes or not self.has_network


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_json(path: Path, content: object, indent: int | None = None) -> None:
    path.write_bytes(json.dumps(content, ensure_ascii=False, indent=indent).encode() + b"\n")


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
        if not _matches(folder / name, expected):
            raise FailedPreconditionError(
                f"{folder / name} is missing or does not match its checksum", "BAD_CHECKSUM"
            )
    return manifest


def resume_notes(folder: Path) -> dict[str, str]:
    """The fingerprint and position of the training run that wrote `folder`, if it can go on."""
    try:
        with safe_open(folder / RESUME_STATE, "np") as file:
            return dict(file.metadata())
    except (FileNotFoundError, SafetensorError):
        return {}


def check_replaceable(folder: Path) -> None:
    """Refuses a destination that cannot be written, or that holds anything but a model."""
    check_writable(folder)
    if (folder / MANIFEST).is_file():
        read_manifest(folder, verify=False)
    elif folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InvalidArgumentError(
            f"{folder} exists and is not a model: choose a new or empty folder", field="out"
        )
    if folder == Path() or os.path.ismount(folder.resolve()):
        raise InvalidArgumentError(
            f"{folder} is the working folder or a mounted volume, and cannot be replaced: "
            "choose a folder inside it",
            field="out",
        )


@contextmanager
def writing_model(folder: Path, manifest: Manifest) -> Iterator[Path]:
    """Yields an empty folder to fill, which becomes `folder` only if the block succeeds.

    An earlier model there is set aside, unless the new one is the same model or a later state of
    the same training run. Files that a person added to it are carried over.
    """
    check_replaceable(folder)
    folder = folder.resolve()
    with scratch_beside(folder) as scratch:
        staging = scratch / "model"
        staging.mkdir()
        yield staging
        _seal(staging, manifest)
        if (folder / MANIFEST).is_file():
            _swap(staging, folder)
        else:
            staging.replace(folder)


def is_graph(name: str) -> bool:
    return Path(name).suffix in GRAPH_SUFFIXES.values()


def content_version(checksums: Mapping[str, str]) -> str:
    # Graphs derive from the weights, so one model has one version on every runtime.
    content = [
        checksums[name]
        for name in sorted(checksums)
        if not is_graph(name) and name not in RESUME_FILES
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
    owned = {MANIFEST, *read_manifest(folder, verify=False).checksums}
    is_superseded = _supersedes(staging, folder)
    if (folder / EDITOR_FILE).is_file() and not (staging / EDITOR_FILE).exists():
        # Before the swap, so that a server never sees the new model without its rules.
        shutil.copy2(folder / EDITOR_FILE, staging, follow_symlinks=False)
    aside = place_aside(folder)
    try:
        folder.rename(aside)
        staging.rename(folder)
    finally:
        if not folder.exists():
            aside.rename(folder)
    for path in aside.iterdir():
        if path.name not in owned and not (folder / path.name).exists():
            path.rename(folder / path.name)
    if is_superseded:
        shutil.rmtree(aside)
    else:
        report_aside(folder, aside)


def _supersedes(new: Path, old: Path) -> bool:
    """Whether nothing is lost with `old`."""
    owned = read_manifest(old, verify=False).checksums
    # What follows a slash names a part of one run.
    runs = {resume_notes(each).get("fingerprint", "").partition("/")[0] for each in (new, old)}
    is_same_run = len(runs) == 1 and all(runs)
    added = [path.name for path in new.iterdir() if path.name not in (MANIFEST, *owned)]
    at_stake = [] if is_same_run else [name for name in owned if not is_graph(name)]
    return all(
        _matches(new / name, _checksum(old / name))
        for name in (*at_stake, *added)
        if (old / name).is_file()
    )


def _matches(path: Path, checksum: str) -> bool:
    if not path.is_file():
        return False
    if _checksum(path) == checksum:
        return True
    # Git on Windows checks text out with other line ends, which mean the same in JSON.
    as_written = path.read_bytes().replace(b"\r\n", b"\n") if path.suffix == ".json" else None
    return as_written is not None and hashlib.sha256(as_written).hexdigest() == checksum


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
