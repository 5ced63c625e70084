import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path
from zipfile import ZipFile

import pytest
import torch

import phrasemill
from benchmarks.gpu import check_parity
from phrasemill.store import find_model
from phrasemill_export.bundle import export_bundle
from tests.servers import PATIENCE_SECONDS, running_server

ROOT = Path(__file__).parent.parent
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


def test_no_torchscript_graph_is_tied_to_a_device(store):
    graphs = list(store.glob("*/*.pt"))
    assert len(graphs) == 6
    for graph in graphs:
        with ZipFile(graph) as archive:
            code = [archive.read(name) for name in archive.namelist() if name.endswith(".py")]
        assert code
        assert not any(b"torch.device(" in part for part in code), graph.name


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


def test_the_gpu_benchmark_runs_to_its_end_on_a_cpu():
    flags = ["--device=cpu", "--runtime=onnx", "--workers=1", "--seconds=0.05"]
    command = [sys.executable, "-m", "benchmarks.gpu", *flags]
    printed = subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
    assert printed.count("texts agree") == 2
    assert "concurrency 128" in printed
