"""Writes a module as ONNX or TorchScript, and checks the file against the module."""

import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from phrasemill_core.errors import FailedPreconditionError
from phrasemill_core.model_folder import GRAPH_SUFFIXES
from phrasemill_handlers.runtimes import load_graph

TOLERANCE = 1e-3


@dataclass(frozen=True)
class GraphSpec:
    """A module that returns a tuple of tensors, and how to trace it."""

    name: str
    module: nn.Module
    # Each input's name, in order, with its dynamic axes.
    inputs: dict[str, dict[int, str]]
    outputs: list[str]
    # The first is traced. The others differ in batch and length, to catch a frozen shape.
    samples: list[tuple[Tensor, ...]]


def write_graph(spec: GraphSpec, folder: Path, runtime: str) -> None:
    path = folder / (spec.name + GRAPH_SUFFIXES[runtime])
    spec.module.eval()
    # The tracer warns of shapes that it might freeze; check_graph finds those that it did.
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        if runtime == "torchscript":
            torch.jit.trace(spec.module, spec.samples[0], check_trace=False).save(str(path))
        else:
            torch.onnx.export(
                spec.module,
                spec.samples[0],
                str(path),
                input_names=list(spec.inputs),
                output_names=spec.outputs,
                dynamic_axes=spec.inputs,
                opset_version=17,
                # The dynamo exporter fails on packed LSTMs.
                dynamo=False,
            )
            _halve_weights(path)


def _halve_weights(path: Path) -> None:
    """Stores in 16 bits each matrix that loses nothing by it. The runtime widens it on loading."""
    import onnx

    model = onnx.load(path)
    for stored in model.graph.initializer:
        weights = onnx.numpy_helper.to_array(stored)
        if weights.dtype == np.float32 and weights.ndim > 1:
            half, name = weights.astype(np.float16), stored.name
            if np.array_equal(half, weights):
                stored.CopyFrom(onnx.numpy_helper.from_array(half, f"{name}.half"))
                widen = onnx.helper.make_node("Cast", [stored.name], [name], to=stored.FLOAT)
                model.graph.node.insert(0, widen)
    onnx.save(model, path)


def check_graph(spec: GraphSpec, folder: Path, runtime: str, device: str = "cpu") -> None:
    graph = load_graph(folder, spec.name, runtime, device)
    for sample in spec.samples:
        with torch.no_grad():
            expected = spec.module(*sample)
        actual = graph(*(tensor.numpy() for tensor in sample))
        for name, wanted, got in zip(spec.outputs, expected, actual, strict=True):
            if wanted.shape != got.shape or not np.allclose(
                got, wanted.numpy(), rtol=TOLERANCE, atol=TOLERANCE
            ):
                raise FailedPreconditionError(
                    f"the {runtime} graph {spec.name} differs from the weights in {name}",
                    "EXPORT_MISMATCH",
                )
