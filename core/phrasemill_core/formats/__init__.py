"""A trained generator's files in each format version, apart from the classes in use."""

from pathlib import Path

from phrasemill_core.errors import FailedPreconditionError
from phrasemill_core.formats import version1, version3
from phrasemill_core.formats.trained import Trained
from phrasemill_core.model_folder import Manifest

__all__ = ["Trained", "is_finished", "migrate", "read_trained"]


def is_finished(manifest: Manifest) -> bool:
    """A run that was stopped has weights, and no sentences yet."""
    return version1.PHRASEBOOK in manifest.checksums or version3.REPERTOIRE in manifest.checksums


def read_trained(folder: Path, manifest: Manifest) -> Trained:
    if not is_finished(manifest):
        raise FailedPreconditionError(
            f"training of {folder} did not finish: run the same command again to resume it"
        )
    # Version 2 changed only compressors.
    return version1.read(folder) if manifest.format_version < 3 else version3.read(folder)


def migrate(folder: Path, manifest: Manifest, source: Path) -> None:
    """Brings a copy of the files of the generator at `source` to the current version."""
    trained = read_trained(source, manifest)
    if manifest.format_version < 3:
        version3.write(trained, folder)
        for name in version1.OWN_FILES:
            (folder / name).unlink()
