"""`phrasemill export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from phrasemill.cli.terminal import print_note
from phrasemill.store import find_model
from phrasemill_core.extras import require_extra
from phrasemill_core.model_folder import check_replaceable, read_manifest


class Format(StrEnum):
    ONNX = "onnx"
    TORCHSCRIPT = "torchscript"


def export(
    checkpoint: Annotated[
        str, typer.Argument(metavar="CHECKPOINT", help="A checkpoint, a bundle or a bundled model.")
    ],
    out: Annotated[Path, typer.Option(metavar="BUNDLE", help="The folder to write.")],
    formats: Annotated[
        list[Format] | None,
        typer.Option("--format", help="What to write; onnx unless given. Repeatable."),
    ] = None,
) -> None:
    """Turns a checkpoint into a bundle that can be served.

    Example:
      phrasemill export checkpoint --out models/shop
    """
    model = find_model(checkpoint)
    check_replaceable(out)
    runtimes = sorted({str(name) for name in formats or [Format.ONNX]})
    require_extra("train", "torch", "onnx")
    from phrasemill_export.bundle import export_bundle

    export_bundle(model, out, runtimes)
    manifest = read_manifest(out, verify=False)
    print_note(f"Wrote {out}: a {manifest.kind}, version {manifest.version}.")
