"""Turns a checkpoint, or another bundle, into a bundle that can be served."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from phrasemill_core import formats
from phrasemill_core.bundled import borrows_judge, bundled_compressor
from phrasemill_core.compression.judge_settings import JUDGE_FILES, has_judge
from phrasemill_core.model_folder import (
    EDITOR_FILE,
    RESUME_FILES,
    Kind,
    is_graph,
    read_manifest,
    writing_model,
)

if TYPE_CHECKING:
    from phrasemill_export.graphs import GraphSpec


def graph_specs(model: Path, kind: Kind) -> "list[GraphSpec]":
    if kind == "generator":
        from phrasemill_export.generator import generator_graphs

        return generator_graphs(model)
    from phrasemill_export.compressor import compressor_graphs

    return compressor_graphs(model)


def export_bundle(model: Path, out: Path, runtimes: Sequence[str] = ("onnx",)) -> None:
    """Writes nothing unless every graph agrees with the weights."""
    manifest = read_manifest(model)
    with writing_model(out, replace(manifest, runtimes=sorted(set(runtimes)))) as staging:
        for name in manifest.checksums:
            if name not in RESUME_FILES and not is_graph(name):
                shutil.copyfile(model / name, staging / name)
        if manifest.kind == "generator" and manifest.has_network:
            formats.migrate(staging, manifest, model)
        # An editor's file at the destination is newer than any that the checkpoint carries.
        if (model / EDITOR_FILE).is_file() and not (out / EDITOR_FILE).is_file():
            shutil.copyfile(model / EDITOR_FILE, staging / EDITOR_FILE)
        if borrows_judge(manifest) and "torchscript" in runtimes:
            # The bundled judge has only an ONNX graph to lend, so this bundle takes a copy.
            for name in JUDGE_FILES:
                shutil.copyfile(bundled_compressor() / name, staging / name)
        if manifest.has_network:
            _write_graphs(model, manifest.kind, staging, runtimes)


def _write_graphs(model: Path, kind: Kind, staging: Path, runtimes: Sequence[str]) -> None:
    # Imported late, since a bundle with no network is exported without torch.
    from phrasemill_export.graphs import check_graph, write_graph

    for spec in graph_specs(model, kind):
        if spec.name == "judge" and not has_judge(staging):
            continue
        for runtime in runtimes:
            write_graph(spec, staging, runtime)
            check_graph(spec, staging, runtime)
