"""Exported archives on a stock TorchServe, started by its own launcher and called by its APIs."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import grpc
import pytest
from google.protobuf.wrappers_pb2 import BytesValue

from phrasemill.service.torchserve_api import PREDICT, prediction_request
from phrasemill.service.torchserve_process import free_ports
from tests.programs import require_program, running_program
from tests.servers import PATIENCE_SECONDS, fetch, wait_until
from tests.service.calls import GENERATE_JSON, PUB, SENTENCE

# Takes this checkout off a worker's path, so that only an archive's own code can answer.
HIDE_CHECKOUT = """import os, sys
sys.path[:] = [each for each in sys.path if not each.startswith({root!r}) or
               each.startswith((sys.prefix, os.getcwd()))]
"""


class Stock(NamedTuple):
    rest: str
    grpc: str

    def predict(self, model, body, content_type="application/json"):
        url = f"{self.rest}/predictions/{model}"
        status, reply, _ = fetch(url, body, {"content-type": content_type})
        return status, json.loads(reply)


@pytest.fixture(scope="module")
def stock(tmp_path_factory, pytestconfig):
    require_program("java")
    home = tmp_path_factory.mktemp("stock")
    for name, runtime in (("e2e", "onnx"), ("news", "torchscript")):
        out = home / "archives" / f"{name}.mar"
        export = ["export", name, "--out", out, "--format", "mar", "--format", runtime]
        subprocess.run([sys.executable, "-m", "phrasemill", *export], check=True)
    (home / "sitecustomize.py").write_text(HIDE_CHECKOUT.format(root=str(pytestconfig.rootpath)))
    rest, management, metrics, grpc_port, grpc_management = free_ports(5)
    (home / "config.properties").write_text(
        f"inference_address=http://127.0.0.1:{rest}\n"
        f"management_address=http://127.0.0.1:{management}\n"
        f"metrics_address=http://127.0.0.1:{metrics}\n"
        f"grpc_inference_port={grpc_port}\n"
        f"grpc_management_port={grpc_management}\n"
        "default_workers_per_model=1\n"
        "disable_system_metrics=true\n"
    )
    command = [Path(sys.executable).with_name("torchserve"), "--start", "--foreground"]
    command += ["--model-store", "archives", "--models", "all", "--disable-token-auth", "--ncs"]
    env = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "PYTHONPATH"), str(home))
    log, running = home / "log", Stock(f"http://127.0.0.1:{rest}", f"127.0.0.1:{grpc_port}")

    def has_loaded():
        said = log.read_text()
        assert launcher.poll() is None and "Load model failed" not in said, said
        with suppress(OSError):
            return said.count("-> WORKER_MODEL_LOADED") == 2 and fetch(f"{running.rest}/ping")

    with running_program(command, log, cwd=home, env=env, start_new_session=True) as launcher:
        try:
            wait_until(has_loaded)
            yield running
        finally:
            # The launcher passes no signal on to Java.
            os.killpg(launcher.pid, signal.SIGKILL)


@pytest.mark.parametrize(
    "content_type", ["application/json", "text/plain", "application/octet-stream"]
)
def test_rest_gives_the_texts_of_the_models(stock, e2e, news, content_type):
    status, reply = stock.predict("e2e", json.dumps(GENERATE_JSON).encode(), content_type)
    assert (status, reply["text"]) == (200, e2e.generate(PUB).text)
    request = json.dumps({"sentence": SENTENCE, "ratio": 0.7}).encode()
    status, reply = stock.predict("news", request, content_type)
    assert (status, reply["text"]) == (200, news.compress(SENTENCE, ratio=0.7).text)


def test_grpc_carries_a_reply_or_an_error(stock, e2e):
    with grpc.insecure_channel(stock.grpc) as channel:
        predict = channel.unary_unary(PREDICT, None, BytesValue.FromString)

        def reply_to(content):
            request = prediction_request("e2e", "data", json.dumps(content).encode())
            return json.loads(predict(request, timeout=PATIENCE_SECONDS, wait_for_ready=True).value)

        assert reply_to(GENERATE_JSON)["text"] == e2e.generate(PUB).text
        assert reply_to({**GENERATE_JSON, "template_id": "absent"})["error"]["code"] == 5


def test_a_bad_request_fails_alone_among_its_neighbours(stock):
    good = json.dumps(GENERATE_JSON).encode()
    bodies = [good, b"{}", good, b'{"recordz": 1}', good, b"\xff"] * 8
    with ThreadPoolExecutor(16) as pool:
        replies = pool.map(
            lambda body: stock.predict("e2e", body, "application/octet-stream"), bodies
        )
    assert [status for status, _ in replies] == [200, 400] * 24
