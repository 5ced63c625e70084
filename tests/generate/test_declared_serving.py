"""A bundle with no network is served, exported and shown like any other."""

import subprocess
import sys
import zipfile

import pytest

import phrasemill
from tests.generate.declared import JACKET, write_declared
from tests.programs import require_program
from tests.servers import running_server

# Runs commands where neither runtime can be imported.
WITHOUT_RUNTIMES = """
import shlex, sys
from contextlib import suppress
sys.modules.update(dict.fromkeys(["torch", "onnx", "onnxruntime"]))
from phrasemill.cli import main
for command in sys.argv[1:]:
    sys.argv = ["phrasemill", *shlex.split(command)]
    with suppress(SystemExit):
        main()
"""


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    return write_declared(tmp_path_factory.mktemp("store") / "shop", export={"handle": "title"})


@pytest.mark.parametrize(
    ("engine", "runtime"), [("embedded", "torchscript"), ("torchserve", "onnx")]
)
def test_a_server_answers_as_the_python_api_does(bundle, engine, runtime):
    if engine == "torchserve":
        require_program("java")
    local = phrasemill.load(bundle, runtime=runtime)
    flags = ("--model-store", bundle, "--engine", engine, "--runtime", runtime, "--workers", 1)
    with running_server(*flags) as server, server.client() as client:
        for call in (
            lambda api: api.generate(JACKET | {"cost": "3"}, seed=2, num_alternatives=2),
            lambda api: api.generate(JACKET, template_id="bullets"),
            lambda api: api.segment(JACKET, "Buy Tor Shell for $120."),
            lambda api: api.list_templates(),
            lambda api: api.list_models(),
        ):
            assert call(client) == call(local)
        records = [{"type": name, "value": value} for name, value in JACKET.items()]
        status, reply = server.post("generate", {"records": records})
    assert (status, reply["text"]) == (200, local.generate(JACKET).text)


def test_the_commands_need_neither_runtime(bundle, tmp_path):
    commands = [
        f"export {bundle} --out copy --format torchscript --format mar",
        "generate 'title[Tor], weight[2]' --model copy",
        "templates list --model copy",
        "templates show bullets --model copy",
        "templates from-example 'title[Tor]' 'Meet Tor.' --model copy",
    ]
    run = subprocess.run(
        [sys.executable, "-c", WITHOUT_RUNTIMES, *commands],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=True,
    )
    lines = run.stdout.splitlines()
    assert lines[0] == "Tor is a jacket. It weighs 2 kg.", run.stderr
    assert run.stdout.count("<li>Made of {material}</li> <li>Weighs {weight}</li>") == 2
    reply = phrasemill.load(bundle).generate({"title": "Fell"}, template_id=lines[-1])
    assert reply.text == "Meet Fell."
    archived = zipfile.ZipFile(tmp_path / "copy" / "copy.mar").namelist()
    assert {"bundle/templates.yaml", "phrasemill_core/columns/units.toml"} <= set(archived)
