"""One input gives one text: on every runtime and engine, alone and in a batch."""

from functools import partial

import pytest

import phrasemill
from benchmarks.eager import load_eager
from phrasemill_core.bundled import bundled_store
from phrasemill_export.bundle import export_bundle
from tests.servers import running_server
from tests.service.calls import ROWS, SENTENCES


def texts_alone(generator, compressor):
    replies = [generator.generate(row) for row in ROWS]
    for mode in ("delete", "rewrite"):
        replies += [compressor.compress(each, ratio=0.7, mode=mode) for each in SENTENCES]
    return [reply.text for reply in replies]


def texts_batched(generator, compressor):
    replies = generator.generate_batch(ROWS)
    for mode in ("delete", "rewrite"):
        replies += compressor.compress_batch(SENTENCES, ratio=0.7, mode=mode)
    return [reply.text for reply in replies]


@pytest.fixture(scope="module")
def expected(e2e, news):
    return texts_alone(e2e, news)


@pytest.fixture(scope="module")
def scripted(tmp_path_factory):
    """A store for TorchScript: the compressor exported once, and the generator on each demand."""
    store = tmp_path_factory.mktemp("scripted")
    export_bundle(bundled_store() / "news", store / "news", ["torchscript"])
    (store / "e2e").symlink_to(bundled_store() / "e2e")
    return store


@pytest.mark.parametrize("runtime", ["eager", "onnx", "torchscript"])
def test_every_runtime_gives_the_same_texts(runtime, scripted, expected):
    store = scripted if runtime == "torchscript" else bundled_store()
    load = partial(phrasemill.load, cache_size=0, runtime=runtime)
    models = [
        (load_eager if runtime == "eager" else load)(store / name) for name in ("e2e", "news")
    ]
    assert texts_alone(*models) == texts_batched(*models) == expected


def test_both_engines_give_them_on_onnx(client, expected):
    assert texts_alone(client, client) == texts_batched(client, client) == expected


def test_both_engines_give_them_on_torchscript(engine, scripted, expected):
    flags = ("--engine", engine, "--runtime", "torchscript", "--workers", 1, "--cache-size", 0)
    with running_server("--model-store", scripted, *flags) as server, server.client() as client:
        assert {model.runtime for model in client.list_models().models} == {"torchscript"}
        assert texts_alone(client, client) == texts_batched(client, client) == expected
