"""Each image's install steps and entry point, run with what the chart renders for it."""

import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import phrasemill
from phrasemill.service.settings import Settings
from phrasemill_core.bundled import bundled_store
from tests.certificates import Authority
from tests.deploy.charts import pod_of, render
from tests.deploy.images import build_image
from tests.deploy.pods import Pod
from tests.programs import require_program
from tests.servers import PATIENCE_SECONDS, fetch

IMAGES = ("cpu", "gpu", "torchserve")
SENTENCE = "The council will open two new libraries in the north of the city next spring."
SHORT_LOAD = ["--rate=20", "--duration=0.5", "--timeout=60"]


@pytest.fixture(scope="module")
def images():
    """Images that nothing may write to, since a pod's root is read-only."""
    require_program("helm")
    with TemporaryDirectory() as folder, ThreadPoolExecutor() as threads:
        built = list(threads.map(lambda name: build_image(name, Path(folder, name)), IMAGES))
        before = [file_times(image.root) for image in built]
        yield dict(zip(IMAGES, built, strict=True))
        assert [file_times(image.root) for image in built] == before


def file_times(root):
    return {path: path.lstat().st_mtime_ns for path in root.rglob("*")}


@pytest.fixture
def pod(images):
    # Not tmp_path, which is too long for the Unix sockets of TorchServe's workers.
    with TemporaryDirectory() as folder:
        yield lambda objects, kind, image="cpu", **sources: Pod(
            pod_of(objects, kind)["spec"], images[image], Path(folder, kind), **sources
        )


def check_answers(server, address, **credentials):
    assert server.passes("readinessProbe")
    assert server.passes("livenessProbe")
    with phrasemill.Client(address, timeout=PATIENCE_SECONDS, **credentials) as client:
        assert "Blue Spice" in client.generate({"name": "Blue Spice", "eatType": "pub"}).text
        assert 0 < len(client.compress(SENTENCE, max_words=9).text.split()) <= 9
        models = client.list_models().models
    mounts = {Path(mount["mountPath"]).parts[1] for mount in server.container["volumeMounts"]}
    assert {path.name for path in server.folder.iterdir()} == mounts
    return {model.name: model for model in models}


def run_job(job, address):
    """Only the name of the headless service needs a cluster."""
    job.command = [re.sub(r"^--server=.*", f"--server={address}", word) for word in job.command]
    return job.run()


@pytest.mark.parametrize("name", IMAGES)
def test_an_image_has_a_pinned_base_and_is_not_root(images, name):
    assert re.search(r":\d+\.\d+\.\d+-", images[name].bases[0])
    assert images[name].user == "65532:65532"


def test_the_default_pod_serves_on_the_ports_that_it_declares(pod, images):
    server = pod(render(), "Deployment")
    declared = {port["name"]: port["containerPort"] for port in server.container["ports"]}
    defaults = Settings()
    assert declared == {
        "grpc": defaults.port,
        "http": defaults.http_port,
        "admin": defaults.admin_port,
    }
    assert server.env["PHRASEMILL_HOST"] == images["cpu"].env["PHRASEMILL_HOST"] == "0.0.0.0"
    assert server.container["args"] == images["cpu"].command
    with server.serving() as address:
        assert set(check_answers(server, address)) == {"e2e", "news"}
        assert b"<title>" in fetch(f"http://127.0.0.1:{server.ports['http']}/")[1]
        impossible = render(loadtest={"args": [*SHORT_LOAD, "--max-p99-ms=0.001"]})
        missed = run_job(pod(impossible, "Job"), address)
    assert missed.returncode == 1
    assert "is over 0.001 ms" in missed.stderr


def test_a_pod_with_secrets_and_its_own_models_passes_its_load_test(pod, tmp_path):
    store, results = tmp_path / "store", tmp_path / "results"
    shutil.copytree(bundled_store(), store)
    shutil.copytree(store / "e2e", store / "menus")
    results.mkdir()
    authority = Authority(tmp_path / "authority")
    client_cert, client_key = authority.issue("client")
    secrets = {
        "keys": {"keys": "shop-key\nload-key\n", "loadtest-key": "load-key"},
        "server-tls": tls_secret(authority, *authority.issue("server")),
        "client-tls": tls_secret(authority, client_cert, client_key),
    }
    sources = {"secrets": secrets, "claims": {"models": store, "results": results}}
    objects = render("everything", loadtest={"args": SHORT_LOAD})
    server = pod(objects, "Deployment", **sources)
    trust = {"tls_ca": authority.certificate}
    mutual = {**trust, "tls_cert": client_cert, "tls_key": client_key}
    with server.serving() as address:
        assert check_answers(server, address, api_key="shop-key", **mutual)["menus"].is_default
        with pytest.raises(phrasemill.UnauthenticatedError):
            phrasemill.Client(address, **mutual).list_models()
        with pytest.raises(phrasemill.UnavailableError):
            phrasemill.Client(address, api_key="shop-key", **trust).list_models()
        job = run_job(pod(objects, "Job", **sources), address)
    assert job.returncode == 0, job.stderr
    (step,) = json.loads((results / "report.json").read_text())["steps"]
    assert step["total"]["statuses"] == {"OK": 10}
    assert (results / "latency.png").read_bytes().startswith(b"\x89PNG")


def tls_secret(authority, certificate, key):
    files = {"ca.crt": authority.certificate, "tls.crt": certificate, "tls.key": key}
    return {name: path.read_text() for name, path in files.items()}


def test_the_torchserve_pod_serves_torchscript(pod):
    java = Path(require_program("java"))
    server = pod(render("torchserve"), "Deployment", "torchserve")
    path = os.pathsep.join([server.env["PATH"], str(java.parent)])
    with server.serving(PATH=path, PHRASEMILL_WORKERS="1") as address:
        models = check_answers(server, address)
        metrics = fetch(f"http://127.0.0.1:{server.ports['admin']}/metrics")[1]
    assert {model.runtime for model in models.values()} == {"torchscript"}
    assert b'engine="torchserve"' in metrics


def test_the_gpu_pod_stops_without_a_gpu_and_otherwise_works(pod):
    server = pod(render("gpu"), "Deployment", "gpu")
    refused = server.run(CUDA_VISIBLE_DEVICES="")
    assert refused.returncode == 1
    assert re.search("device is cuda, but (cuDNN 9|ONNX Runtime could not start)", refused.stderr)
    with server.serving(PHRASEMILL_DEVICE="cpu") as address:
        assert set(check_answers(server, address)) == {"e2e", "news"}
