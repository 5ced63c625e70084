from contextlib import contextmanager

import pytest

import phrasemill
from phrasemill_core.bundled import bundled_store
from tests.programs import require_program
from tests.servers import running_server
from tests.service.calls import QUEUE_SIZE


@pytest.fixture(scope="session")
def e2e():
    return phrasemill.load("e2e")


@pytest.fixture(scope="session")
def news():
    return phrasemill.load("news")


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
    with shared_server(tmp_path_factory.mktemp("store"), "--engine", "torchserve") as server:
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
