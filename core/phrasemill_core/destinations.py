"""The hidden places beside a destination: for its next content, and for its last."""

import glob
import itertools
import logging
import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from phrasemill_core.errors import InvalidArgumentError

_LOCK = ".lock"


def check_writable(out: Path) -> None:
    """Refuses a file or folder that could not be made, before any work is spent on it."""
    parent = next(folder for folder in out.resolve().parents if os.path.lexists(folder))
    for folder in [parent, out] if out.is_dir() else [parent]:
        try:
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            problem = f"cannot write {out}: {folder}: {error.strerror}"
            raise InvalidArgumentError(problem, field="out") from error


def place_aside(model: Path) -> Path:
    """A free name that no store loads, since it starts with a dot and does not end in .mar."""
    names = (model.with_name(f".{model.name}.previous-{n}") for n in itertools.count(1))
    return next(path for path in names if not os.path.lexists(path))


def report_aside(model: Path, aside: Path) -> None:
    # Unless a program has set up logging, a warning goes to standard error as it is.
    logging.getLogger(__name__).warning("The model that was at %s is kept at %s", model, aside)


@contextmanager
def scratch_beside(destination: Path) -> Iterator[Path]:
    """Yields a folder that is removed afterwards, and removes those that killed runs left.

    A run holds a lock in its folder, which the system releases however the run ends.
    """
    # Imported late, since it is slow to load and serving writes nothing.
    from filelock import FileLock

    prefix = f".{destination.name}."
    for leftover in destination.parent.glob(glob.escape(prefix) + "[0-9a-f]" * 32):
        # The timeout of a lock that is held is an OSError too.
        with suppress(OSError):
            if leftover.is_dir():
                with FileLock(leftover / _LOCK, timeout=0):
                    pass
                shutil.rmtree(leftover)
            else:
                leftover.unlink()
    scratch = destination.with_name(prefix + uuid.uuid4().hex)
    try:
        scratch.mkdir(parents=True)
        with FileLock(scratch / _LOCK):
            yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
