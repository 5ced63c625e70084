from contextlib import contextmanager

import pytest

import phrasemill
from phrasemill_core.bundled import bundled_store
from tests.generate.declared import write_declared
from tests.programs import require_program
from tests.servers import running_server
from tests.service.calls import QUEUE_SIZE, patched_env, saying


@pytest.fixture(scope="session")
def e2e():
    return phrasemill.load("e2e")


@pytest.fixture(scope="session")
def news():
    return phrasemill.load("news")


@pytest.fixture(scope="session")
def light_store(tmp_path_factory):
    return write_declared(tmp_path_factory.mktemp("store") / "shop", saying("open"))


@pytest.fixture(scope="session")
def light_server(light_store, tmp_path_factory):
    """Starts a server of one worker and a model with no network, for tests of all but the texts."""

    def start(*flags, env=None, wait=True, **patches):
        env = (env or {}) | (
            patched_env(tmp_path_factory.mktemp("site"), **patches) if patches else {}
        )
        return running_server(
            "--model-store", light_store, "--workers", 1, *flags, env=env, wait=wait
        )

    return start


@contextmanager
def shared_server(store, *flags, env=None):
    """The bundled models, through links in `server.store` that a test may turn for a while."""
    for name in ("e2e", "news"):
        (store / name).symlink_to(bundled_store() / name)
    flags = ("--model-store", store, "--workers", 2, "--queue-size", QUEUE_SIZE, *flags)
    with running_server(*flags, env=env) as server:
        server.store = store
        yield server


@pytest.fixture(scope="package")
def embedded(tmp_path_factory):
    with shared_server(tmp_path_factory.mktemp("store")) as server:
        yield server


@pytest.fixture(scope="package")
def torchserve(tmp_path_factory):
    require_program("java")
    store = tmp_path_factory.mktemp("store")
    # If TorchServe heeded either of these, no test of this engine would pass.
    (store / "theirs.properties").write_text("load_models=\n")
    theirs = {
        "TS_CONFIG_FILE": str(store / "theirs.properties"),
        "LOCAL_RANK": "1",
    }
    with shared_server(store, "--engine", "torchserve", env=theirs) as server:
        yield server


@pytest.fixture(params=["embedded", "torchserve"])
def engine(request):
    if request.param == "torchserve":
        require_program("java")
    return request.param


@pytest.fixture
def server(request, engine):
    """A server that tests share, on each engine in turn. A test leaves it as it found it."""
    return request.getfixturevalue(engine)


@pytest.fixture
def client(server):
    with server.client() as connected:
        yield connected
