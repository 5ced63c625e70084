import ctypes
import re
from importlib.metadata import distributions
from zipfile import ZipFile

import pytest
import torch

import phrasemill
from benchmarks.gpu import check_parity, measure_store
from phrasemill.loadtest.workload import sample_requests
from phrasemill.store import find_model
from phrasemill_export.bundle import export_bundle
from phrasemill_export.graphs import GraphSpec, write_graph
from tests.cuda_kernels import without_kernel
from tests.servers import PATIENCE_SECONDS, running_server

NO_GPU = not torch.cuda.is_available()
NO_ONNX_CUDA = not list(distributions(name="onnxruntime-gpu"))

RUNTIMES = ["onnx", "torchscript"]
needs_gpu = pytest.mark.skipif(NO_GPU, reason="needs a CUDA device and a CUDA build of torch")
needs_gpu_extra = pytest.mark.skipif(NO_ONNX_CUDA, reason="needs the gpu extra in place of cpu")
CUDA_RUNTIMES = [
    pytest.param("onnx", marks=[needs_gpu, needs_gpu_extra]),
    pytest.param("torchscript", marks=needs_gpu),
]


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("store")
    for name in ("e2e", "news"):
        export_bundle(find_model(name), folder / name, RUNTIMES)
    return folder


@pytest.mark.parametrize("runtime", CUDA_RUNTIMES)
@pytest.mark.parametrize("name", ["e2e", "news"])
def test_cuda_gives_the_texts_of_the_cpu(store, name, runtime):
    assert check_parity(store / name, runtime, "cuda")


@pytest.mark.parametrize("runtime", CUDA_RUNTIMES)
def test_a_server_answers_from_cuda(store, runtime):
    records = {"name": "Blue Spice", "eatType": "pub"}
    flags = ["--model-store", store, "--runtime", runtime, "--device", "cuda", "--workers", 1]
    with running_server(*flags) as server, server.client() as client:
        assert {model.device for model in client.list_models().models} == {"cuda"}
        assert client.generate(records).text == phrasemill.load("e2e").generate(records).text


def names_a_device(graph):
    with ZipFile(graph) as archive:
        code = [archive.read(name) for name in archive.namelist() if name.endswith(".py")]
    return any(b"torch.device(" in part for part in code)


@pytest.mark.parametrize("name", ["e2e", "news"])
def test_no_torchscript_graph_is_tied_to_a_device(store, name):
    graphs = [graph.with_suffix(".pt") for graph in (store / name).glob("*.onnx")]
    assert graphs
    assert list(filter(names_a_device, graphs)) == []


@pytest.mark.parametrize("name", ["e2e", "news"])
def test_every_onnx_operator_has_a_cuda_kernel(store, name):
    """Otherwise its tensors go to the CPU and back in every call."""
    graphs = [*(store / name).glob("*.onnx"), *find_model(name).glob("*.onnx")]
    assert graphs
    assert {graph: lacking for graph in graphs if (lacking := without_kernel(graph))} == {}


class Unfit(torch.nn.Module):
    def forward(self, ids):
        return (torch.nn.functional.pad(ids, (1, 0)), torch.arange(len(ids)), (ids * 0.5).atan())


def test_those_checks_find_a_faulty_graph(tmp_path):
    spec = GraphSpec("unfit", Unfit(), {"ids": {0: "ids"}}, list("abc"), [(torch.arange(3),)])
    for runtime in RUNTIMES:
        write_graph(spec, tmp_path, runtime)
    assert names_a_device(tmp_path / "unfit.pt")
    assert without_kernel(tmp_path / "unfit.onnx") == {"Pad of int64", "Atan of float"}


def test_a_missing_cudnn_is_named(monkeypatch):
    def no_library(name):
        raise OSError(f"{name}: cannot open shared object file")

    monkeypatch.setattr("onnxruntime.get_available_providers", lambda: ["CUDAExecutionProvider"])
    monkeypatch.setattr("onnxruntime.preload_dlls", lambda: None, raising=False)
    monkeypatch.setattr(ctypes, "CDLL", no_library)
    with pytest.raises(phrasemill.FailedPreconditionError, match="cuDNN 9 cannot be loaded"):
        phrasemill.load("news", device="cuda")


@pytest.mark.skipif(not NO_GPU, reason="this process has a CUDA device")
@pytest.mark.parametrize("runtime", RUNTIMES)
@pytest.mark.parametrize("name", ["e2e", "news"])
def test_loading_on_cuda_fails_loudly_without_it(store, name, runtime):
    with pytest.raises(phrasemill.FailedPreconditionError, match="device is cuda, but") as refusal:
        phrasemill.load(store / name, runtime=runtime, device="cuda")
    assert refusal.value.reason == "NO_CUDA"


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_a_server_on_cuda_stops_without_it(store, runtime):
    flags = ["--model-store", store, "--runtime", runtime, "--device", "cuda", "--workers", 1]
    with running_server(*flags, env={"CUDA_VISIBLE_DEVICES": ""}, wait=False) as server:
        assert server.process.wait(PATIENCE_SECONDS) == 1
        assert "device is cuda, but" in server.log_text()
        assert not server.events("ready")


def test_the_gpu_benchmark_runs_to_its_end_on_a_cpu(store, capsys, monkeypatch):
    monkeypatch.setattr("benchmarks.gpu.sample_requests", lambda *of: sample_requests(*of)[:16])
    monkeypatch.setattr("benchmarks.gpu.BATCH_SIZES", (1, 4))
    monkeypatch.setattr("benchmarks.gpu.CONCURRENCY", (1, 4))
    measure_store(store, ["onnx"], "cpu", workers=1, seconds=0.05)
    printed = capsys.readouterr().out
    shares = re.findall(r"\| news \| \d+ \| (\d+)%", printed)
    assert [0 < int(share) < 100 for share in shares] == [True, True]
    assert printed.count("texts agree") == 2
    assert "concurrency 4" in printed
