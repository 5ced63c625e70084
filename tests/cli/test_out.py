"""What `--out` may point at, and what becomes of what was there."""

import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import torch

from phrasemill_core.bundled import bundled_store
from phrasemill_core.model_folder import read_manifest

# The inputs do not exist, so only a refusal that comes before any work can name --out.
TRAININGS = [
    "train generator absent.csv",
    "train compressor absent.txt",
    "train compressor --spans absent.txt",
]


def names():
    return sorted(path.name for path in Path().iterdir())


def drafted(run, out, column="colour"):
    Path("things.csv").write_text(f"name,{column}\nFjord,red\nKiln,blue\nMoss,green\n")
    assert run("init", "things.csv", "--out", out).status == 0


@pytest.mark.parametrize("command", TRAININGS)
def test_training_into_a_bundle_is_refused(run, command):
    shutil.copytree(bundled_store() / "e2e", "trained")
    drafted(run, "drafted")
    for bundle in ("trained", "drafted"):
        finished = run(*command.split(), "--out", bundle)
        assert finished.status == 1
        assert f"{bundle} is a bundle" in finished.err


@pytest.mark.parametrize("out", ["file/deep/model", "file/model.mar"])
@pytest.mark.parametrize("command", [*TRAININGS, "init absent.csv", "export e2e"])
def test_a_place_that_cannot_be_written_is_named_before_any_work(run, command, out):
    Path("file").touch()
    finished = run(*command.split(), "--out", out)
    assert finished.status == 1
    assert finished.err.startswith(f"error: cannot write {out}: ")


def test_a_run_resumes_on_another_device_and_other_options_keep_it(run, monkeypatch, caplog):
    monkeypatch.setattr("phrasemill_training.distributed.join", lambda _: torch.device("cpu"))
    colours = ["red", "blue", "green", "black"]
    rows = (f"Bag{n},{each},Bag{n} is a {each} bag.\n" for n, each in enumerate(colours * 6))
    Path("bags.csv").write_text("name,colour,text\n" + "".join(rows))
    train = ("train", "generator", "bags.csv", "--out", "run", "--epochs", 1, "--states", 2)
    assert run(*train, "--device", "cuda").status == 0
    assert "Resuming" in run(*train).err
    assert names() == ["bags.csv", "run"]
    finished = read_manifest(Path("run"))
    assert run(*train, "--seed", 1).status == 0
    assert read_manifest(Path(".run.previous-1")) == finished
    assert len(caplog.messages) == 1


def test_the_working_folder_is_refused(run):
    assert "working folder" in run("export", "e2e", "--out", ".").err


@pytest.mark.parametrize("out", ["served", "served.mar"])
def test_export_keeps_another_model_and_replaces_the_same_one(run, caplog, out):
    drafted(run, "first")
    drafted(run, "second", "material")
    run("export", "first", "--out", out)
    assert run("export", "first", "--out", out).status == 0
    assert not caplog.messages
    assert run("export", "second", "--out", out).status == 0
    assert names() == [f".{out}.previous-1", "first", "second", out, "things.csv"]
    assert f".{out}.previous-1" in caplog.text


def test_init_says_where_the_earlier_model_is(run):
    drafted(run, "shop")
    version = read_manifest(Path("shop")).version
    command = [sys.executable, "-m", "phrasemill", "init", "things.csv", "--out", "shop"]
    said = subprocess.run([*command, "--locale", "de_DE"], capture_output=True, text=True).stderr
    assert read_manifest(Path(said.partition("is kept at ")[2].splitlines()[0])).version == version


@pytest.mark.parametrize("out", ["bundle", "bundle.mar"])
def test_sigterm_during_export_leaves_nothing(tmp_path, out):
    command = ["-m", "phrasemill", "export", "e2e", "--format", "torchscript", "--out", out]
    with subprocess.Popen([sys.executable, *command], cwd=tmp_path) as process:
        while process.poll() is None and not any(tmp_path.iterdir()):
            time.sleep(0.01)
        process.terminate()
    assert process.returncode == 128 + signal.SIGTERM
    assert not any(tmp_path.iterdir())
