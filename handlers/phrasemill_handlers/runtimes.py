"""Runs an exported graph on ONNX Runtime or TorchScript, on a CPU or a GPU."""

import ctypes
import os
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from phrasemill_core.errors import FailedPreconditionError, InvalidArgumentError
from phrasemill_core.extras import require_extra
from phrasemill_core.model_folder import GRAPH_SUFFIXES

# Takes NumPy arrays, or resident outputs of an earlier call, in the order of the graph's inputs.
Graph = Callable[..., list[Any]]


def load_graph(
    folder: Path, name: str, runtime: str, device: str, host_outputs: int | None = None
) -> Graph:
    """Loads one graph of a bundle, on one thread.

    The first `host_outputs` outputs (by default all) come back as NumPy arrays. The rest stay
    resident on the device: they are opaque, and good only as inputs of a later call.
    """
    if runtime not in GRAPH_SUFFIXES:
        raise InvalidArgumentError(f"runtime must be onnx or torchscript, not {runtime!r}")
    if device not in ("cpu", "cuda"):
        raise InvalidArgumentError(f"device must be cpu or cuda, not {device!r}")
    load = _load_onnx if runtime == "onnx" else _load_torchscript
    return load(folder / (name + GRAPH_SUFFIXES[runtime]), device, host_outputs)


def _no_cuda(cause: str) -> FailedPreconditionError:
    return FailedPreconditionError(f"device is cuda, but {cause}", "NO_CUDA")


def _require_cudnn() -> None:
    """ONNX Runtime starts without cuDNN, and fails only at the first call that needs it."""
    library = "cudnn64_9.dll" if os.name == "nt" else "libcudnn.so.9"
    try:
        ctypes.CDLL(library)
    except OSError as error:
        raise _no_cuda(
            f"cuDNN 9 cannot be loaded ({error}): install it from NVIDIA, or with "
            'pip install "onnxruntime-gpu[cuda,cudnn]"'
        ) from error


def _load_onnx(path: Path, device: str, host_outputs: int | None) -> Graph:
    require_extra("gpu" if device == "cuda" else "cpu", "onnxruntime")
    # Otherwise ONNX Runtime reports its use to its maker, and leaves an identifier on disk.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    provider = "CUDAExecutionProvider" if device == "cuda" else "CPUExecutionProvider"
    if provider not in onnxruntime.get_available_providers():
        raise _no_cuda("this ONNX Runtime has no CUDA: install the gpu extra in place of cpu")
    if device == "cuda":
        # Finds CUDA and cuDNN where pip installs them.
        onnxruntime.preload_dlls()
        _require_cudnn()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # TF32 would round differently from the CPU, and so change texts.
    settings = {"use_tf32": "0"} if device == "cuda" else {}
    session = onnxruntime.InferenceSession(path, options, providers=[(provider, settings)])
    # ONNX Runtime only warns when it falls back to the CPU.
    if provider not in session.get_providers():
        raise _no_cuda("ONNX Runtime could not start CUDA: check the driver and CUDA")
    input_names = [node.name for node in session.get_inputs()]
    output_names = [node.name for node in session.get_outputs()]
    on_host = len(output_names[:host_outputs])

    def run_on_cpu(*inputs: Any) -> list[Any]:
        outputs: list[Any] = session.run(output_names, dict(zip(input_names, inputs, strict=True)))
        return outputs

    def run_on_cuda(*inputs: Any) -> list[Any]:
        binding = session.io_binding()
        for name, value in zip(input_names, inputs, strict=True):
            if isinstance(value, np.ndarray):
                binding.bind_cpu_input(name, np.ascontiguousarray(value))
            else:
                binding.bind_ortvalue_input(name, value)
        for index, name in enumerate(output_names):
            binding.bind_output(name, "cpu" if index < on_host else "cuda")
        session.run_with_iobinding(binding)
        outputs = binding.get_outputs()
        return [value.numpy() for value in outputs[:on_host]] + list(outputs[on_host:])

    return run_on_cuda if device == "cuda" else run_on_cpu


def _load_torchscript(path: Path, device: str, host_outputs: int | None) -> Graph:
    require_extra("train", "torch")
    import torch

    if device == "cuda" and not torch.cuda.is_available():
        raise _no_cuda("torch finds no CUDA device")
    torch.set_num_threads(1)
    torch.backends.cudnn.allow_tf32 = False
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        module = torch.jit.load(path, map_location=device)
    return torch_graph(module, device, host_outputs)


def torch_graph(module: Callable[..., Any], device: str, host_outputs: int | None) -> Graph:
    """Gives a torch module, scripted or eager, that returns a tuple the interface of a graph."""
    import torch

    def run(*inputs: Any) -> list[Any]:
        with torch.inference_mode():
            outputs = module(*(torch.as_tensor(value, device=device) for value in inputs))
        on_host = [tensor.cpu().numpy() for tensor in outputs[:host_outputs]]
        return on_host + list(outputs[len(on_host) :])

    return run
