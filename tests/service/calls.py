"""Inputs, and ways to call and to stall a server, that the service's tests share."""

import os
from collections import Counter
from contextlib import contextmanager, suppress

import grpc
import psutil
from grpc_health.v1 import health_pb2, health_pb2_grpc

import phrasemill
from benchmarks.callers import PUB
from phrasemill import rpc
from phrasemill_core.generated import phrasemill_pb2 as pb
from tests.servers import PATIENCE_SECONDS, wait_until

QUEUE_SIZE = 256
SENTENCE = "The city council approved a new bridge over the river on Tuesday, officials said."
GENERATE = pb.GenerateRequest(records=[pb.Record(type=key, value=PUB[key]) for key in PUB])
GENERATE_JSON = {"records": [{"type": key, "value": value} for key, value in PUB.items()]}

ROWS = [
    PUB,
    {"name": "Żabka & Sons", "near": "Pier 39", "food": ["Thai", "Greek"]},
    {"name": "The Mill", "priceRange": "high", "customer rating": "high", "familyFriendly": "no"},
    {"name": "eBar", "eatType": "coffee shop", "food": "Ethiopian", "area": "city centre"},
]
SENTENCES = [
    SENTENCE,
    "Prices may rise by up to 5% next year in most of the country, analysts say.",
    "A regional airline will open two new routes to Spain in the spring after a year of growth.",
]


def failure_of(call, *arguments, **options):
    """Everything that a caller can see of the error that a call must raise."""
    try:
        reply = call(*arguments, **options)
    except phrasemill.PhrasemillError as error:
        return type(error), error.message, error.reason, error.metadata
    raise AssertionError(f"the call did not fail: {reply}")


def saying(words):
    """A templates.yaml with one sentence."""
    return f'columns: {{name: {{kind: name}}}}\nsentences: ["{{name}} is {words}."]\n'


def patched_env(folder, front="", worker=""):
    """Variables with which a server's front, and each embedded worker, run this code first."""
    is_worker = '"phrasemill.service.worker" in sys.orig_argv'
    script = f"import sys\nexec({worker!r} if {is_worker} else {front!r})"
    (folder / "sitecustomize.py").write_text(script)
    return {"PYTHONPATH": os.pathsep.join(filter(None, (str(folder), os.getenv("PYTHONPATH"))))}


def turn_link(link, target):
    """In one step, as Kubernetes does."""
    link.with_name("..turned").symlink_to(target)
    link.with_name("..turned").replace(link)


class Plain:
    """A bare gRPC channel, which does not retry, check or watch anything."""

    def __init__(self, server):
        self.channel = grpc.insecure_channel(server.address, [("grpc.enable_retries", 0)])

    def start(self, method=rpc.GENERATE, request=GENERATE, timeout=PATIENCE_SECONDS, **options):
        payload = request if isinstance(request, bytes) else request.SerializeToString()
        stub = self.channel.unary_unary(method.path, None, method.response.FromString)
        return stub.future(payload, timeout=timeout, **options)

    def health(self, name=""):
        request = health_pb2.HealthCheckRequest(service=name)
        reply = health_pb2_grpc.HealthStub(self.channel).Check(request, timeout=PATIENCE_SECONDS)
        return reply.ServingStatus.Name(reply.status)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.channel.close()


def statuses(calls):
    return Counter(call.code().name for call in calls)


@contextmanager
def stalled(server, plain):
    """Stops every worker with one call in its hands, and yields those calls.

    Whatever is sent inside the block waits in the queue, however fast the machine is.
    """
    workers, held = server.workers(), []
    for worker in workers:
        worker.suspend()
    try:
        for _ in workers:
            before = server.metric("queue_duration_seconds_count")
            held.append(plain.start())
            wait_until(lambda seen=before: server.metric("queue_duration_seconds_count") > seen)
        yield held
    finally:
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.resume()


def wait_for_depth(server, items):
    wait_until(lambda: server.metric("queue_depth") == items)
