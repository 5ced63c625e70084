import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from phrasemill.cli.app import COMMANDS, GROUPS

PUB = "name[Blue Spice], eatType[pub]"
SENTENCE = "The ferry will not sail tonight because of high winds."


@pytest.mark.parametrize("command", ["", *GROUPS, *COMMANDS])
def test_help_has_an_example(run, command):
    shown = run(*command.split(), "--help")
    assert shown.status == 0
    assert re.search(rf"Examples?:\s+phrasemill {command}", shown.out)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("generate", "either RECORDS or --input"),
        ("generate 'name=Blue Spice'", "type[value]"),
        ("generate 'colour[red]'", "eatType"),
        ("generate 'name[\udcff]'", "records"),
        (f"generate '{PUB}' --seed -1", "seed"),
        (f"generate '{PUB}' --alternatives 17", "16"),
        (f"generate '{PUB}' --template nonesuch", "template"),
        (f"generate '{PUB}' --model nonesuch", "e2e"),
        (f"generate '{PUB}' --model news", "compressor"),
        (f"generate '{PUB}' --output out.csv", "--output needs --input"),
        (f"generate '{PUB}' --tls", "need --server"),
        (f"generate '{PUB}' --server http://localhost", "HOST:PORT"),
        ("generate --input absent.csv", "absent.csv: No such file"),
        ("generate --input .", "Is a directory"),
        ("generate --input other.csv", "The columns are: colour, size"),
        ("generate --input pubs.csv --encoding klingon", "klingon is no text encoding"),
        ("generate --input pubs.csv --encoding ascii", "this is not ascii text"),
        ("generate --input pubs.csv --output pubs.csv", "would replace --input"),
        ("generate --input pubs.csv --output out.doc", ".xlsx"),
        ("generate --input pubs.csv --output absent/out.csv", "cannot write here"),
        ("generate --input pubs.csv --template nonesuch", "template"),
        (f"compress '{SENTENCE}'", "--ratio, --max-words, --max-chars"),
        (f"compress '{SENTENCE}' --ratio nan", "ratio"),
        (f"compress '{SENTENCE}' --ratio 0.5 --keep train", "keep"),
        ("compress '' --ratio 0.5", "sentence"),
        ("compress --input pubs.csv --ratio 0.5", "--text-column"),
        ("compress --input pubs.csv --text-column name --ratio 2", "ratio"),
        ("templates show ''", "empty"),
        ("templates show nonesuch", "template"),
        (f"templates from-example '{PUB}' ''", "text"),
        ("train generator absent.csv --out model", "absent.csv"),
        ("train generator pubs.csv --out model", "--text-column"),
        ("train compressor absent.txt --out model", "absent.txt"),
        ("export absent --out model", "absent"),
        ("export e2e --out .", "is not a model"),
        ("evaluate absent.csv --model e2e", "absent.csv"),
        ("evaluate absent.tsv --model news", "absent.tsv"),
        ("evaluate pubs.csv --model e2e", "--text-column"),
        ("evaluate pubs.csv --model news", "line 1"),
        ("evaluate pubs.csv --model e2e --ratio 0.5", "--ratio does not apply"),
        ("evaluate pubs.csv --model news --train pubs.csv", "--train does not apply"),
    ],
    ids=ascii,
)
def test_a_mistake_gets_one_line_that_names_it(run, command, cause):
    Path("pubs.csv").write_text("name,eatType\nCafé Rouge,pub\nAromi,pub\n", "utf-8")
    Path("other.csv").write_text("colour,size\nred,9\n")
    failed = run(*shlex.split(command))
    assert (failed.status, failed.out) == (1, "")
    (line,) = failed.err.splitlines()
    assert line.startswith("error: ")
    assert cause in line
    assert sorted(path.name for path in Path().iterdir()) == ["other.csv", "pubs.csv"]


def test_an_error_is_json_when_asked(run):
    failed = run("generate", PUB, "--template", "nonesuch", "--json")
    assert (failed.status, failed.json["error"]["code"]) == (1, 5)


def run_in_new_python(before, *arguments, after=""):
    program = (
        f"import sys; {before}\nfrom phrasemill.cli import main\ntry: main()\nfinally: {after or 0}"
    )
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("module", "extra", "arguments"),
    [
        ("onnxruntime", "cpu", ["generate", PUB]),
        ("torch", "train", ["export", "e2e", "--out", "out"]),
    ],
)
def test_a_missing_extra_gets_the_install_command(tmp_path, monkeypatch, module, extra, arguments):
    monkeypatch.chdir(tmp_path)
    failed = run_in_new_python(f"sys.modules['{module}'] = None", *arguments)
    (line,) = failed.stderr.splitlines()
    assert failed.returncode == 1
    assert f"[{extra}]" in line


@pytest.mark.parametrize(
    ("arguments", "unneeded"),
    [(["generate", PUB], {"grpc", "torch", "openpyxl"}), (["--help"], {"torch", "onnxruntime"})],
)
def test_a_command_imports_only_what_it_needs(arguments, unneeded):
    finished = run_in_new_python("pass", *arguments, after="print(*sys.modules)")
    assert finished.returncode == 0
    assert not unneeded & set(finished.stdout.splitlines()[-1].split())
