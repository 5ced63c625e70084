"""What an operator is told when a server cannot start, and how its settings are read."""

import dataclasses
import json
import os
import shutil
import socket

import pytest
import typer

from phrasemill.cli.app import build_app
from phrasemill.service.settings import Settings, usable_cores
from phrasemill_core.bundled import bundled_store
from phrasemill_core.model_folder import EDITOR_FILE, MANIFEST
from tests.programs import require_program
from tests.servers import PATIENCE_SECONDS, running_server


def refusal_of(*flags, env=None):
    """The last words of a server that must not start."""
    with running_server("--workers", 1, *flags, env=env, wait=False) as server:
        assert server.process.wait(PATIENCE_SECONDS) == 1
        assert not server.events("ready")
        assert not list(server.tmp.iterdir())
        assert "Traceback" not in server.log_text()
        return server.log_text().splitlines()[-1]


@pytest.fixture
def shop(tmp_path):
    return shutil.copytree(bundled_store() / "e2e", tmp_path / "shop")


def test_several_generators_need_a_default(shop):
    shop.with_name("outlet").symlink_to(shop)
    assert "(outlet, shop): name the default with --default-generator" in refusal_of(
        "--model-store", shop.parent
    )
    assert "no generator is named 'shoq'" in refusal_of(
        "--model-store", shop.parent, "--default-generator", "shoq"
    )


def test_a_store_without_a_bundle_is_named(tmp_path):
    assert f"{tmp_path} holds no bundle" in refusal_of("--model-store", tmp_path)


def test_a_changed_file_is_named(shop):
    graph = next(shop.glob("*.onnx"))
    graph.write_bytes(graph.read_bytes()[:-1])
    assert f"{graph} is missing or does not match" in refusal_of("--model-store", shop.parent)


def test_a_newer_format_is_named(shop):
    manifest = json.loads((shop / MANIFEST).read_bytes())
    (shop / MANIFEST).write_text(json.dumps({**manifest, "format_version": 99}))
    assert f"{shop} has format_version 99" in refusal_of("--model-store", shop.parent)


def test_what_a_worker_cannot_load_is_named_by_its_place_in_the_store(shop, engine):
    (shop / EDITOR_FILE).write_text("templates: [")
    assert str(shop / EDITOR_FILE) in refusal_of("--model-store", shop.parent, "--engine", engine)


@pytest.mark.parametrize("flag", ["--port", "--http-port", "--admin-port"])
def test_a_port_in_use_names_its_flag(flag):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        assert refusal_of(flag, taken.getsockname()[1]).endswith(flag)


def test_a_missing_java_says_how_to_get_it(tmp_path):
    assert "needs Java 17" in refusal_of("--engine", "torchserve", env={"JAVA_HOME": str(tmp_path)})


def test_a_temporary_folder_too_deep_for_torchserve_is_refused(tmp_path):
    require_program("java")
    deep = tmp_path / ("deep" * 20)
    deep.mkdir()
    assert "set TMPDIR" in refusal_of("--engine", "torchserve", env={"TMPDIR": str(deep)})


def test_an_empty_secret_never_means_an_open_server():
    assert "--api-keys must hold one or more" in refusal_of(env={"PHRASEMILL_API_KEYS": ""})
    assert "--api-keys-file must hold one or more" in refusal_of("--api-keys-file", os.devnull)
    assert "_FILE is empty" in refusal_of(env={"PHRASEMILL_API_KEYS_FILE": ""})


def test_an_empty_host_never_means_every_address():
    assert "--host is empty" in refusal_of("--host", "")


def test_tls_that_cannot_work_never_means_a_server_in_the_clear():
    assert "needs both --tls-cert and --tls-key" in refusal_of("--tls-client-ca", __file__)
    assert "are not a PEM certificate" in refusal_of("--tls-cert", __file__, "--tls-key", __file__)


def test_every_setting_is_a_flag_and_a_variable_in_the_manual(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/service.md").read_text()
    options = typer.main.get_command(build_app("serve")).commands["serve"].params
    assert {each.name for each in options} == {each.name for each in dataclasses.fields(Settings)}
    for option in options:
        assert option.envvar == f"PHRASEMILL_{option.name.upper()}"
        assert f"`{option.opts[0]}`" in manual


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, 8),
        ({"pod/box/cpu.max": "max 100000"}, 8),
        ({"cpu.max": "150000 100000"}, 2),
        ({"pod/cpu.max": "300000 100000", "pod/box/cpu.max": "max 100000"}, 3),
        ({"pod/box/cpu.max": "6400000 100000"}, 8),
        ({"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 8),
    ],
)
def test_the_default_workers_keep_a_containers_cpu_limit(tmp_path, monkeypatch, files, expected):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    for name, content in {**files, "membership": "0::/pod/box"}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    assert usable_cores(tmp_path, tmp_path / "membership") == expected
