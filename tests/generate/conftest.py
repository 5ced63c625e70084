import shutil

import pytest

import phrasemill
from phrasemill_export.bundle import export_bundle
from tests.generate.declared import write_declared
from tests.generate.tiny import train_tiny_generator


@pytest.fixture(scope="session")
def e2e():
    return phrasemill.load("e2e")


@pytest.fixture(scope="session")
def bags_training(tmp_path_factory):
    """The bundle, and what its training found."""
    folder = tmp_path_factory.mktemp("bags")
    findings = train_tiny_generator(folder / "checkpoint")
    export_bundle(folder / "checkpoint", folder / "bags")
    return folder / "bags", findings


@pytest.fixture(scope="session")
def bags(bags_training):
    return phrasemill.load(bags_training[0])


@pytest.fixture
def edited(bags_training, tmp_path):
    """Loads the bag model with the given `templates.yaml`."""

    def load(rules):
        shutil.copytree(bags_training[0], tmp_path / "bags", dirs_exist_ok=True)
        (tmp_path / "bags" / "templates.yaml").write_text(rules, "utf-8")
        return phrasemill.load(tmp_path / "bags")

    return load


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    return phrasemill.load(write_declared(tmp_path_factory.mktemp("declared") / "shop"))


@pytest.fixture
def declared(tmp_path):
    """Loads a bundle that has no network and the given `templates.yaml`."""
    return lambda rules, **settings: phrasemill.load(
        write_declared(tmp_path / "shop", rules, **settings)
    )
