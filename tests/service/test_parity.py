"""One input gives one text: on every runtime and engine, alone and in a batch."""

import pytest

import phrasemill
from benchmarks.eager import load_eager
from phrasemill_core.bundled import bundled_store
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


@pytest.mark.parametrize(
    "load",
    [
        load_eager,
        lambda bundle: phrasemill.load(bundle, cache_size=0),
        lambda bundle: phrasemill.load(bundle, cache_size=0, runtime="torchscript"),
    ],
    ids=["eager", "onnx", "torchscript"],
)
def test_every_runtime_gives_the_same_texts(load, expected):
    models = [load(bundled_store() / name) for name in ("e2e", "news")]
    assert texts_alone(*models) == texts_batched(*models) == expected


def test_both_engines_give_them_on_onnx(client, expected):
    assert texts_alone(client, client) == texts_batched(client, client) == expected


def test_both_engines_give_them_on_torchscript(engine, expected):
    flags = ("--engine", engine, "--runtime", "torchscript", "--workers", 1, "--cache-size", 0)
    with running_server(*flags) as server, server.client() as client:
        assert {model.runtime for model in client.list_models().models} == {"torchscript"}
        assert texts_alone(client, client) == texts_batched(client, client) == expected
