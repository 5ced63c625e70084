"""A program written against release 1 keeps working."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.programs import require_program
from tests.release1.frozen_files import FROZEN, frozen_json
from tests.release1.surface import command_surface, python_surface
from tests.servers import fetch, running_server


@pytest.mark.parametrize(
    ("name", "surface"), [("python.txt", python_surface), ("commands.txt", command_surface)]
)
def test_no_name_argument_flag_or_variable_is_lost(name, surface):
    frozen, today = (FROZEN / name).read_text("utf-8").splitlines(), set(surface())
    assert [line for line in frozen if line not in today] == []


def test_the_proto_has_no_breaking_change():
    proto = Path(__file__).parents[2] / "proto"
    command = [require_program("buf"), "breaking", proto, "--against", FROZEN / "proto"]
    rules = ["--config", FROZEN / "proto/buf.yaml"]
    check = subprocess.run(command + rules, capture_output=True, text=True)
    assert check.returncode == 0, check.stdout + check.stderr


def test_every_route_answers_from_the_old_bundles(unpacked):
    routes = frozen_json("routes.json")
    with running_server("--model-store", unpacked / "store", "--workers", 1) as server:
        for route, call in routes["post"].items():
            status, body, _ = fetch(server.http + route, json.dumps(call["request"]).encode())
            assert status == 200, (route, body)
            assert set(call["reply_keys"]) <= set(json.loads(body)), route
        for port in ("http", "admin"):
            for route in routes[port]:
                assert fetch(getattr(server, port) + route)[0] == 200, route
