"""Finds the outside programs that some tests need. scripts/install_programs.sh installs them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

LOCAL_TOOLS = Path(__file__).parent.parent / ".tools/bin"

_FROM_CONDA_FORGE = "install micromamba and run `make programs`, or put it on PATH"
HOW_TO_GET = {
    "java": "install Java 17, such as Debian's default-jre-headless",
    "chromium": "install Debian's chromium package, or put chromium on PATH",
    "prometheus": "install Debian's prometheus package, or put it on PATH",
    "promtool": "install Debian's prometheus package, or put it on PATH",
    "openssl": "install Debian's openssl package, or put it on PATH",
    "curl": "install Debian's curl package, or put it on PATH",
    "git": "install Debian's git package, or put it on PATH",
    "buf": _FROM_CONDA_FORGE,
    "etcd": _FROM_CONDA_FORGE,
    "grpcurl": _FROM_CONDA_FORGE,
    "helm": _FROM_CONDA_FORGE,
    "kube-apiserver": _FROM_CONDA_FORGE,
    "kubectl": _FROM_CONDA_FORGE,
}


def require_program(name: str) -> str:
    """The program's path. Without it the test is skipped, except in CI, where it fails."""
    if path := shutil.which(name, path=LOCAL_TOOLS) or shutil.which(name):
        return path
    message = f"{name} is missing: {HOW_TO_GET.get(name, 'put it on PATH')}"
    if os.environ.get("CI") == "true":
        pytest.fail(message)
    pytest.skip(message)


@contextmanager
def running_program(command, log, **options):
    """Runs a program for the length of a block, with its output in the file `log`."""
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output, **options) as process,
    ):
        try:
            yield process
        finally:
            process.kill()
