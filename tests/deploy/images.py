"""Follows a Dockerfile without Docker, with a folder standing for the image's root.

The build context is copied, and uv runs the Python install steps with their arguments, in seconds
where pip takes minutes. The apt-get steps do not run: this machine's Python and Java stand in for
the base image and its packages.
"""

import json
import os
import shlex
import shutil
import venv
from dataclasses import dataclass, field
from pathlib import Path

from scripts.uv_pip import uv_pip
from tests.deploy.charts import DEPLOY

PREFIX = "/opt/phrasemill"


@dataclass
class Image:
    root: Path
    bases: list[str] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)
    user: str = "0"
    entrypoint: list[str] = field(default_factory=list)
    command: list[str] = field(default_factory=list)


def build_image(name, root):
    image, folder = Image(root), root
    text = (DEPLOY / f"docker/{name}.Dockerfile").read_text().replace("\\\n", " ")
    for line in text.splitlines():
        match line.replace(PREFIX, f"{root}{PREFIX}").split(maxsplit=1):
            case [] | ["#", _] | ["EXPOSE", _]:
                pass
            case ["FROM", base]:
                image.bases.append(base.split()[0])
            case ["WORKDIR", path]:
                folder = root / path.lstrip("/")
            case ["COPY", ". ."]:
                _copy_context(folder)
            case ["COPY", copy] if copy == f"--from=build {root}{PREFIX} {root}{PREFIX}":
                shutil.rmtree(folder)
            case ["RUN", step]:
                if not step.startswith("apt-get"):
                    _run(step, folder)
            case ["ENV", pairs]:
                expanded = pairs.replace("$PATH", os.defpath)
                image.env |= dict(pair.split("=", 1) for pair in shlex.split(expanded))
            case ["USER", user]:
                image.user = user
            case ["ENTRYPOINT", words]:
                image.entrypoint = json.loads(words)
            case ["CMD", words]:
                image.command = json.loads(words)
            case _:
                raise NotImplementedError(line)
    return image


def _copy_context(folder):
    folder.mkdir(parents=True)
    repository = DEPLOY.parent
    lines = (repository / ".dockerignore").read_text().splitlines()
    for name in (line.removeprefix("!") for line in lines if line.startswith("!")):
        copy = shutil.copytree if (repository / name).is_dir() else shutil.copyfile
        copy(repository / name, folder / name)


def _run(step, folder):
    match shlex.split(step):
        case ["python3", "-m", "venv", environment]:
            venv.create(environment, symlinks=True)
        case [pip, "install", "--no-cache-dir", *arguments] if Path(pip).name == "pip":
            place = ["--python", Path(pip).with_name("python"), "--directory", folder]
            assert not uv_pip("install", "--quiet", *place, *arguments)
        case _:
            raise NotImplementedError(step)
