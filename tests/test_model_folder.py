import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from phrasemill.store import read_store
from phrasemill_core.errors import FailedPreconditionError, InvalidArgumentError
from phrasemill_core.model_folder import Manifest, read_manifest, writing_model

ROOT = Path(__file__).parents[1]
# Starts to write a model, says so, and finishes when its input ends.
WRITER = """
import pathlib, sys
from phrasemill_core.model_folder import Manifest, writing_model
with writing_model(pathlib.Path(sys.argv[1]), Manifest("generator")) as staging:
    (staging / "settings.json").write_text("1")
    print(flush=True)
    sys.stdin.read()
"""


def write(folder, content, rules=None):
    with writing_model(folder, Manifest("generator")) as staging:
        (staging / "settings.json").write_bytes(content.encode())
        if rules:
            (staging / "templates.yaml").write_text(rules)
        if not content:
            raise KeyboardInterrupt


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_failed_write_leaves_the_old_model(tmp_path):
    write(tmp_path / "model", "1")
    manifest = read_manifest(tmp_path / "model")
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path / "model", "")
    assert read_manifest(tmp_path / "model") == manifest
    assert names(tmp_path) == ["model"]


def test_each_replaced_model_is_kept_whole_where_no_store_loads_it(tmp_path, caplog):
    model, versions = tmp_path / "model", []
    for content in "1223":
        write(model, content)
        versions.append(read_manifest(model).version)
        if content == "1":
            (model / "templates.yaml").write_text("mine")
            (model / "notes.txt").write_text("mine too")
    first, second, _ = sorted(tmp_path.iterdir())
    assert [read_manifest(kept).version for kept in (first, second)] == versions[:2]
    assert {(one / "templates.yaml").read_text() for one in (first, second, model)} == {"mine"}
    assert (model / "notes.txt").read_text() == "mine too"
    assert [stored.name for stored in read_store(tmp_path)] == ["model"]
    assert [message.split()[-1] for message in caplog.messages] == [str(first), str(second)]


def test_edited_rules_outlive_a_rewrite_of_the_same_model(tmp_path):
    write(tmp_path / "model", "1", rules="edited")
    write(tmp_path / "model", "1", rules="drafted")
    assert (tmp_path / ".model.previous-1/templates.yaml").read_text() == "edited"


def test_a_killed_runs_leftover_is_cleared_and_a_live_runs_is_not(tmp_path):
    def writer():
        command = [sys.executable, "-c", WRITER, tmp_path / "model"]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert process.stdout.readline()
        return process

    with writer() as live:
        (in_use,) = names(tmp_path)
        with writer() as killed:
            killed.kill()
        # Release 1 held no lock.
        (tmp_path / f".model.{'0' * 32}").mkdir()
        assert len(names(tmp_path)) == 3
        write(tmp_path / "model", "1")
        assert names(tmp_path) == [in_use, "model"]
    assert live.returncode == 0
    assert names(tmp_path) == ["model"]


def test_a_model_whose_line_ends_git_converted_still_opens(tmp_path):
    write(tmp_path, "[\n1]\n")
    version = read_manifest(tmp_path).version
    for path in tmp_path.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert read_manifest(tmp_path).version == version


def test_a_clone_with_autocrlf_has_the_same_bytes(tmp_path):
    files = ["scripts/install_programs.sh", "model_store/e2e/manifest.json", "README.md"]
    origin = tmp_path / "origin"
    for name in (".gitattributes", *files):
        (origin / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, origin / name)
    for step in ("init -q", "add .", "-c core.autocrlf=true checkout-index -a --prefix=../clone/"):
        subprocess.run(["git", *step.split()], cwd=origin, check=True)
    for name in files:
        assert (tmp_path / "clone" / name).read_bytes() == (ROOT / name).read_bytes()


def test_a_folder_that_is_no_model_is_never_replaced(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InvalidArgumentError, match="not a model"):
        write(tmp_path, "1")


def test_a_changed_file_and_a_newer_format_are_refused_by_name(tmp_path):
    write(tmp_path, "1")
    (tmp_path / "settings.json").write_text("2")
    with pytest.raises(FailedPreconditionError, match=r"settings\.json"):
        read_manifest(tmp_path)
    (tmp_path / "manifest.json").write_text(json.dumps({"format_version": 99, "novelty": 1}))
    with pytest.raises(FailedPreconditionError, match="format_version 99"):
        read_manifest(tmp_path)
