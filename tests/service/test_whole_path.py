"""From made-up examples to replies: train, export, serve beside another model, and call."""

import pytest

import phrasemill
from phrasemill_core.bundled import bundled_store
from phrasemill_export.bundle import export_bundle
from tests.compress.tiny import made_up_pairs, train_tiny_compressor
from tests.generate.tiny import train_tiny_generator
from tests.servers import running_server
from tests.service.calls import PUB

BAG = {"name": "Nimbus K7", "colour": "olive", "price": "$1,299.50"}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    checkpoints, folder = tmp_path_factory.mktemp("checkpoints"), tmp_path_factory.mktemp("store")
    for name, train in (("bags", train_tiny_generator), ("notices", train_tiny_compressor)):
        train(checkpoints / name)
        export_bundle(checkpoints / name, folder / name)
    (folder / "e2e").symlink_to(bundled_store() / "e2e")
    (folder / "lost+found").mkdir()
    (folder / "notes.txt").write_text("Not a model.")
    return folder


@pytest.fixture(scope="module")
def client(store):
    variables = {"PHRASEMILL_MODEL_STORE": str(store), "PHRASEMILL_DEFAULT_GENERATOR": "bags"}
    with running_server("--workers", 1, env=variables) as server, server.client() as connected:
        yield connected


def test_a_generator_trained_here_says_every_record(client, store):
    reply = client.generate(BAG)
    assert all(value in reply.text for value in BAG.values())
    assert not reply.omitted
    assert reply.text == phrasemill.load(store / "bags").generate(BAG).text


def test_a_compressor_trained_here_keeps_its_budget_and_the_sentences_words(client, store):
    ((sentence, _),) = made_up_pairs(1, seed=1)
    reply = client.compress(sentence, max_words=6)
    remaining = iter(sentence.lower().rstrip(".").split())
    words = reply.text.lower().rstrip(".").split()
    assert 0 < len(words) <= 6
    assert all(word in remaining for word in words)
    assert reply == phrasemill.load(store / "notices").compress(sentence, max_words=6)


def test_each_model_of_a_store_is_listed_and_called_by_name(client, e2e):
    listed = [(model.name, model.is_default) for model in client.list_models().models]
    assert listed == [("bags", True), ("e2e", False), ("notices", True)]
    records = [{"type": name, "value": value} for name, value in PUB.items()]
    bag, pub = client.generate_batch(
        [BAG, phrasemill.GenerateRequest(records=records, model="e2e")]
    )
    assert (bag.text, pub.text) == (client.generate(BAG).text, e2e.generate(PUB).text)
