"""The package as a user installs it: outside the checkout, with the cpu extra alone."""

import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from phrasemill.cli.app import COMMANDS
from scripts.uv_pip import uv_pip
from tests.programs import require_program

ROOT = Path(__file__).parent.parent
SENTENCE = "The council will open two new libraries in the north of the city next spring."
NO_NETWORK = """
import sys
import venv

def refuse(event, _):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("the network was used")

sys.addaudithook(refuse)
"""


def quietly(*command):
    env = {**os.environ, "PIP_COMPILE": "false", "PIP_QUIET": "2"}
    subprocess.run([sys.executable, "-m", *command], env=env, check=True)


def install_wheel(python, folder):
    """With uv, which finds most of the dependencies in its cache."""
    quietly("build", "--wheel", "--outdir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    assert not uv_pip("install", "--quiet", "--python", python, f"{wheel}[cpu]")


def install_from_git(python, _):
    require_program("git")
    if not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git repository")
    # Older versions of pip refuse a URL without a host.
    url = ROOT.as_uri().replace("//", "//localhost", 1)
    quietly("pip", "--python", python, "install", f"phrasemill[cpu] @ git+{url}")


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=True)
    return folder


@pytest.fixture(scope="module", params=[install_wheel, install_from_git], ids=["wheel", "git"])
def installed(request, environment, tmp_path_factory):
    """Runs a program of the install in an empty home, with no Java and no network."""
    python = environment / "bin/python"
    request.param(python, tmp_path_factory.mktemp("dist"))
    home, hooks = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("hooks")
    (hooks / "sitecustomize.py").write_text(NO_NETWORK)
    env = {"HOME": str(home), "PATH": str(environment / "bin"), "PYTHONPATH": str(hooks)}
    yield lambda *command: subprocess.run(
        command, cwd=home, env=env, capture_output=True, text=True
    )
    quietly("pip", "--python", python, "uninstall", "--yes", "phrasemill")


def test_generate_works_at_once(installed):
    result = installed("phrasemill", "generate", "name[Blue Spice], eatType[pub]")
    assert (result.returncode, result.stderr) == (0, "")
    assert "Blue Spice" in result.stdout
    assert "pub" in result.stdout


def test_compress_works_at_once(installed):
    result = installed("phrasemill", "compress", SENTENCE, "--max-words", "9")
    assert (result.returncode, result.stderr) == (0, "")
    assert 0 < len(result.stdout.split()) <= 9


def test_help_lists_every_command_without_torch(installed):
    assert "No module named 'torch'" in installed("python", "-c", "import torch").stderr
    result = installed("phrasemill", "--help")
    assert result.returncode == 0, result.stderr
    assert {path.split()[0] for path in COMMANDS} <= set(result.stdout.split())


@pytest.mark.parametrize(
    ("arguments", "extra"),
    [
        (["export", "e2e", "--out", "bundle"], "train"),
        (["loadtest", "--server", "127.0.0.1:0", "--plot", "latency.png"], "plot"),
    ],
)
def test_a_missing_extra_gives_one_line_with_its_install_command(installed, arguments, extra):
    result = installed("phrasemill", *arguments)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert f'pip install ".[{extra}]"' in line
