"""Runs the manual's sh and python blocks. A text block right after one is the end of its output."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack, chdir
from pathlib import Path

from openpyxl import load_workbook

import phrasemill
from tests.programs import LOCAL_TOOLS, require_program
from tests.servers import running_server

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.M | re.S)
SERVE = re.compile(r"^(?:make|phrasemill) serve\b(.*)", re.M)
# Installing and the other make targets have tests of their own.
RUN_ELSEWHERE = re.compile(r"^(git clone|cd|make|pip|python3? -m (pip|venv)|source|\.) .*", re.M)
USUAL_ADDRESS = re.compile(r"(?:http://)?(?:localhost|127\.0\.0\.1):(50051|8080)")
INTERPRETERS = {"sh": ["bash", "-euo", "pipefail", "-c"], "python": [sys.executable, "-c"]}


def follow(document, folder):
    """Runs a page in `folder`, with its server on free ports. Gives the number of blocks run."""
    (folder / "examples").symlink_to(ROOT / "examples")
    programs = [Path(sys.executable).parent, LOCAL_TOOLS, os.environ["PATH"]]
    variables = {**os.environ, "PATH": os.pathsep.join(map(str, programs)), "no_proxy": "*"}
    blocks = BLOCK.findall((ROOT / document).read_text("utf-8"))
    server = None
    with ExitStack() as running, chdir(folder):
        for language, block, expected in blocks:
            for program in re.findall(r"^(curl|grpcurl) ", block, re.M):
                require_program(program)
            for flags in SERVE.findall(block):
                serving = running_server(*shlex.split(flags, comments=True), "--workers", 1)
                server = running.enter_context(serving)
            script = on_ports_of(server, RUN_ELSEWHERE.sub("", SERVE.sub("", block)))
            command = [*INTERPRETERS[language], script]
            ran = subprocess.run(command, env=variables, capture_output=True, text=True)
            assert ran.returncode == 0, block + ran.stderr
            assert ran.stdout.endswith(expected), block
    return len(blocks)


def on_ports_of(server, script):
    def replacement(address):
        assert server, f"the page calls {address[0]} before it starts a server"
        return server.address if address[1] == "50051" else server.http

    return USUAL_ADDRESS.sub(replacement, script)


def test_the_readme(tmp_path):
    assert follow("README.md", tmp_path)


def test_the_tutorial(tmp_path):
    assert follow("docs/tutorial.md", tmp_path)
    assert "Tarn 32 is a rucksack" in (tmp_path / "upload.csv").read_text("utf-8")
    _, *rows = load_workbook(tmp_path / "described.xlsx").active.values
    assert len(rows) == 4
    for _, name, kind, town, *_, price, text, omitted, error in rows:
        assert all(value in text for value in (name, kind, town, price or ""))
        assert (omitted, error) == ("Code", None)
    retrained = tmp_path / "homes"
    assert not says_the_banned_phrase(retrained)
    (retrained / "templates.yaml").unlink()
    assert says_the_banned_phrase(retrained)


def says_the_banned_phrase(bundle):
    home = {"name": "Skylark", "kind": "barn", "town": "Ely", "amenities": "broadband"}
    reply = phrasemill.load(bundle).generate(home, num_alternatives=16)
    assert not reply.omitted
    return any("you will" in each.text.lower() for each in (reply, *reply.alternatives))


def test_the_comparison_shows_the_templates_that_the_benchmark_checks():
    page = (ROOT / "docs/shops.md").read_text("utf-8")
    for name in ("spree.yaml", "spree.jinja"):
        assert (ROOT / "examples/templates" / name).read_text("utf-8") in page
