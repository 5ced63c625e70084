import json

import pytest

from phrasemill_core.errors import FailedPreconditionError, InvalidArgumentError
from phrasemill_core.model_folder import Manifest, read_manifest, writing_model


def write(folder, content):
    with writing_model(folder, Manifest("generator")) as staging:
        (staging / "settings.json").write_text(content)
        if not content:
            raise KeyboardInterrupt


def test_a_failed_write_leaves_the_old_model_and_a_good_one_keeps_a_persons_files(tmp_path):
    write(tmp_path / "model", "1")
    version = read_manifest(tmp_path / "model").version
    (tmp_path / "model" / "templates.yaml").write_text("mine")
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path / "model", "")
    assert read_manifest(tmp_path / "model").version == version
    write(tmp_path / "model", "2")
    assert read_manifest(tmp_path / "model").version != version
    assert (tmp_path / "model" / "templates.yaml").read_text() == "mine"
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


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
