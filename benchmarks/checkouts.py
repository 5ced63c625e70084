"""An earlier release's code and models, unpacked from git, to compare today's with."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

RELEASE_1 = "1fbe95c"
_ROOT = Path(__file__).parents[1]
_PACKAGE_FOLDERS = (".", "core", "export", "handlers", "training")


@contextmanager
def release_1() -> Iterator[dict[str, str]]:
    """The whole environment in which `python -m phrasemill` is release 1, with its own models."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE_1], cwd=_ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        paths = [str(Path(folder, name)) for name in _PACKAGE_FOLDERS]
        # Or else Python would look in the working folder first, and find today's code.
        yield os.environ | {"PYTHONPATH": os.pathsep.join(paths), "PYTHONSAFEPATH": "1"}
