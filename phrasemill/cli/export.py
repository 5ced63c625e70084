"""`phrasemill export`."""

import zipfile
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from phrasemill.cli.terminal import print_note
from phrasemill.store import StoredModel, find_model, lacks_torchscript
from phrasemill_core.destinations import check_writable, place_aside, report_aside, scratch_beside
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.extras import require_extra
from phrasemill_core.model_folder import check_replaceable, read_manifest
from phrasemill_export.mar import packed_model, write_mar


class Format(StrEnum):
    ONNX = "onnx"
    TORCHSCRIPT = "torchscript"
    MAR = "mar"


def export(
    checkpoint: Annotated[
        str, typer.Argument(metavar="CHECKPOINT", help="A checkpoint, a bundle or a bundled model.")
    ],
    out: Annotated[
        Path, typer.Option(metavar="BUNDLE", help="The folder to write, or a .mar file.")
    ],
    formats: Annotated[
        list[Format] | None,
        typer.Option(
            "--format", metavar="FORMAT", help="onnx (the default), torchscript or mar. Repeatable."
        ),
    ] = None,
) -> None:
    """Turns a checkpoint into a bundle that can be served.

    With --format mar, the bundle also holds an archive for a stock TorchServe. If --out ends in
    .mar, only the archive is written.

    Examples:
      phrasemill export checkpoint --out models/shop
      phrasemill export e2e --out e2e.mar --format mar --format torchscript
    """
    model = find_model(checkpoint)
    chosen = set(formats or ())
    runtimes = sorted(map(str, chosen - {Format.MAR} or {Format.ONNX}))
    if out.suffix == ".mar":
        _export_archive(model, out, runtimes)
    else:
        _export_bundle(model, out, runtimes)
        archive = out / f"{StoredModel.at(out).name}.mar"
        # An archive from an earlier export must not stay behind with the earlier model.
        if Format.MAR in chosen or archive.exists():
            write_mar(out, archive)
    manifest = read_manifest(model, verify=False)
    print_note(f"Wrote {out}: a {manifest.kind}, version {manifest.version}.")


def _export_bundle(model: Path, out: Path, runtimes: list[str]) -> None:
    check_replaceable(out)
    if read_manifest(model, verify=False).has_network:
        require_extra("train", "torch", "onnx")
    from phrasemill_export.bundle import export_bundle

    export_bundle(model, out, runtimes)


def _export_archive(model: Path, out: Path, runtimes: list[str]) -> None:
    if out.is_dir():
        raise InvalidArgumentError(f"{out} is a folder, and an archive is a file", field="out")
    check_writable(out)
    with scratch_beside(out) as scratch:
        bundle = model
        stored = StoredModel.at(model)
        if stored.manifest.runtimes != runtimes or lacks_torchscript(stored, runtimes[0]):
            bundle = scratch / "bundle"
            _export_bundle(model, bundle, runtimes)
        archive = scratch / out.name
        write_mar(bundle, archive)
        if out.exists() and not (
            zipfile.is_zipfile(out) and packed_model(out) == packed_model(archive)
        ):
            report_aside(out, out.rename(place_aside(out)))
        archive.replace(out)
