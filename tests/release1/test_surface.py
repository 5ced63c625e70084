"""A program written against any release keeps working."""

import json
import subprocess
from pathlib import Path

import phrasemill
from phrasemill.cli.app import COMMANDS
from tests.programs import require_program
from tests.release1.frozen_files import FROZEN, frozen_json
from tests.release1.surface import command_surface, python_surface
from tests.servers import fetch, running_server


def lost_lines():
    """`added.txt` holds what later releases brought."""
    files = (FROZEN / "python.txt", FROZEN / "commands.txt", FROZEN.with_name("added.txt"))
    today = {*python_surface(), *command_surface()}
    return [line for path in files for line in path.read_text().splitlines() if line not in today]


def test_no_name_argument_flag_or_variable_is_lost():
    assert lost_lines() == []


def test_a_removed_name_method_or_command_is_noticed(monkeypatch):
    monkeypatch.setattr(phrasemill, "__all__", set(phrasemill.__all__) - {"load"})
    monkeypatch.delattr(phrasemill.AsyncClient, "close")
    monkeypatch.delitem(COMMANDS, "init")
    assert {"load", "AsyncClient.close is awaited", "phrasemill init"} <= set(lost_lines())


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
