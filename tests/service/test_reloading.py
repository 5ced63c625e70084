"""A change to the store is taken up while calls go on. A bad one leaves the old model serving."""

import json
import shutil
import weakref
from contextlib import contextmanager

import pytest

from benchmarks.callers import steady_calls
from phrasemill_core.bundled import bundled_store
from phrasemill_core.model_folder import EDITOR_FILE, MANIFEST, SETTINGS
from phrasemill_handlers import frames, served
from tests.generate.declared import write_declared
from tests.servers import is_running, wait_until
from tests.service.calls import PUB, saying, turn_link


@contextmanager
def logged(server, event):
    """Waits, after the block, for the event that it causes. Yields a dictionary to hold it."""
    before, found = len(server.events(event)), {}
    yield found
    found.update(wait_until(lambda: server.events(event)[before:])[0])


def texts(client):
    """Of a batch that is long enough to reach every worker."""
    return {reply.text for reply in client.generate_batch([PUB] * 64)}


@pytest.fixture
def shop(server, tmp_path):
    """A bundle that has replaced the server's generator, for the length of a test."""
    folder = write_declared(tmp_path / "shop", saying("open"))
    with logged(server, "reloaded"):
        turn_link(server.store / "e2e", folder)
    yield folder
    with logged(server, "reloaded"):
        turn_link(server.store / "e2e", bundled_store() / "e2e")


def test_an_edit_and_a_new_bundle_are_taken_up_with_no_lost_call(server, client, shop):
    workers, versions = server.workers(), {client.generate(PUB).model_version}
    reloads = server.metric("reloads_total", model="e2e", result="ok")
    with steady_calls(client, threads=1) as outcomes:
        with logged(server, "reloaded") as event:
            (shop / EDITOR_FILE).write_text(saying("busy"))
        assert texts(client) == {"Blue Spice is busy."}
        versions.add(event["version"])
        with logged(server, "reloaded") as event:
            write_declared(shop, saying("new"), edition=2)
        written = {path: path.stat().st_ctime_ns for path in (shop, *shop.iterdir())}
        assert texts(client) == {"Blue Spice is new."}
    assert list(outcomes) == ["OK"]
    assert server.workers() == workers
    assert event["version"] not in versions and len(versions) == 2
    assert client.list_models().models[0].version == event["version"]
    assert server.metric("model_info", model="e2e") == 1
    assert server.metric("model_info", version=event["version"]) == 1
    assert server.metric("reloads_total", model="e2e", result="ok") == reloads + 2
    assert written == {path: path.stat().st_ctime_ns for path in (shop, *shop.iterdir())}


def test_a_bad_file_leaves_the_last_good_model_even_to_a_new_worker(server, client, shop):
    version = client.generate(PUB).model_version
    with logged(server, "reload_refused") as event:
        (shop / EDITOR_FILE).write_text("sentences: [")
    assert (event["level"], event["model"], event["serving"]) == ("error", "e2e", version)
    assert str(server.store / "e2e" / EDITOR_FILE) in event["message"]
    assert server.metric("model_outdated", model="e2e") == 1
    assert server.metric("reloads_total", model="e2e", result="refused") >= 1
    with logged(server, "restarting"):
        (killed := server.workers()[0]).kill()
    wait_until(lambda: not is_running(killed) and server.metric("workers") == 2)
    assert texts(client) == {"Blue Spice is open."}
    with logged(server, "reloaded"):
        (shop / EDITOR_FILE).write_text(saying("mended"))
    assert texts(client) == {"Blue Spice is mended."}
    assert server.metric("model_outdated", model="e2e") == 0


# The front alone looks at the store, so one engine stands for both.
@pytest.mark.parametrize("engine", ["embedded"])
def test_a_config_map_is_followed_through_its_links(server, client, shop):
    volume = shop.with_name("volume")
    for stamp, words in (("..1", "red"), ("..2", "tan")):
        (volume / stamp).mkdir(parents=True)
        (volume / stamp / EDITOR_FILE).write_text(saying(words))
    turn_link(volume / "..data", "..1")
    turn_link(volume / EDITOR_FILE, f"..data/{EDITOR_FILE}")
    with logged(server, "reloaded"):
        turn_link(shop / EDITOR_FILE, volume / EDITOR_FILE)
    with logged(server, "reloaded"):
        turn_link(volume / "..data", "..2")
        shutil.rmtree(volume / "..1")
    assert texts(client) == {"Blue Spice is tan."}


@pytest.mark.parametrize("engine", ["embedded"])
def test_each_kind_of_bad_bundle_is_refused_by_name(server, client, shop):
    manifest = json.loads((shop / MANIFEST).read_bytes())

    def restate(**fields):
        (shop / MANIFEST).write_text(json.dumps(manifest | fields))

    for damage, words in [
        (lambda: restate(kind="compressor"), "is now a compressor"),
        (lambda: restate(checksums=[SETTINGS]), "items"),
        (lambda: (restate(), (shop / SETTINGS).write_text("{")), "does not match its checksum"),
        (lambda: shutil.rmtree(shop), f"has no {MANIFEST}"),
    ]:
        with logged(server, "reload_refused") as event:
            damage()
        assert words in event["message"]
        assert texts(client) == {"Blue Spice is open."}


def test_a_worker_lets_go_of_a_replaced_model(tmp_path, monkeypatch):
    loaded, load = [], served.load_handler

    def load_and_note(*arguments):
        loaded.append(weakref.ref(handler := load(*arguments)))
        return handler

    monkeypatch.setattr(served, "load_handler", load_and_note)
    old, new = (write_declared(tmp_path / words, saying(words)) for words in ("old", "new"))
    turn_link(tmp_path / "link", old)
    models = served.ServedModels([str(tmp_path / "link")], {})
    tried = frames.read_probe(models.answer(0, frames.trial_frame(new)))
    assert frames.read_probe(models.answer(0, frames.PROBE)) != tried
    turn_link(tmp_path / "link", new)
    assert frames.read_probe(models.answer(0, frames.PROBE)) == tried
    assert [each() is None for each in loaded] == [True, False]
