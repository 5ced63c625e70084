import shutil
import tarfile

import pytest

from tests.release1.frozen_files import FROZEN


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    """Release 1's `store/` and `checkpoints/`, with the data that they were trained on."""
    folder = tmp_path_factory.mktemp("release1")
    with tarfile.open(FROZEN / "models.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture
def workspace(unpacked, tmp_path, monkeypatch):
    """Works in a copy that a test may change."""
    shutil.copytree(unpacked, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path
