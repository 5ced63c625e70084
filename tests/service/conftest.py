import pytest

import phrasemill
from tests.programs import require_program
from tests.servers import running_server
from tests.service.calls import QUEUE_SIZE


@pytest.fixture(scope="session")
def e2e():
    return phrasemill.load("e2e")


@pytest.fixture(scope="session")
def news():
    return phrasemill.load("news")


@pytest.fixture(scope="package")
def embedded():
    with running_server("--workers", 2, "--queue-size", QUEUE_SIZE) as running:
        yield running


@pytest.fixture(scope="package")
def torchserve():
    require_program("java")
    flags = ("--engine", "torchserve", "--workers", 2, "--queue-size", QUEUE_SIZE)
    with running_server(*flags) as running:
        yield running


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
