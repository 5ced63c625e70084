"""Loads a model whose graphs are its torch modules themselves, for tests and benchmarks."""

from pathlib import Path
from unittest.mock import patch

import phrasemill
from phrasemill_core.model_folder import read_manifest
from phrasemill_export.bundle import graph_specs
from phrasemill_handlers import runtimes


def load_eager(bundle: Path) -> phrasemill.Model:
    """An uncached model. Only Segment, whose graph loads on first use, stays on ONNX Runtime."""
    modules = {spec.name: spec.module for spec in graph_specs(bundle, read_manifest(bundle).kind)}

    def load_module(path: Path, device: str, host_outputs: int | None) -> runtimes.Graph:
        return runtimes.torch_graph(modules[path.stem].eval(), device, host_outputs)

    with patch.object(runtimes, "_load_onnx", load_module):
        return phrasemill.load(bundle, cache_size=0)
