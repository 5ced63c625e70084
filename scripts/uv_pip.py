"""Runs `uv pip ARGUMENTS` with pip's indexes, local wheels and certificates.

uv installs many times faster than pip, but reads none of pip's settings. Without them it would
miss a company's mirror, or a CPU build of torch, and download gigabytes instead.
"""

import ast
import os
import subprocess
import sys

_VARIABLES = {
    "cert": "SSL_CERT_FILE",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "find-links": "UV_FIND_LINKS",
    "index-url": "UV_DEFAULT_INDEX",
}


def uv_variables(pip_settings: str) -> dict[str, str]:
    """Takes what `pip config list` prints."""
    settings = dict(line.split("=", 1) for line in pip_settings.splitlines())
    # As pip does, take the best version that any index has.
    variables = {"UV_INDEX_STRATEGY": "unsafe-best-match"}
    for section in ("global", "install", ":env:"):
        for name, variable in _VARIABLES.items():
            if value := settings.get(f"{section}.{name}"):
                separator = "," if name == "find-links" else " "
                variables[variable] = separator.join(ast.literal_eval(value).split())
    return variables


def uv_pip(*arguments: str | os.PathLike[str]) -> int:
    listed = subprocess.check_output([sys.executable, "-m", "pip", "config", "list"], text=True)
    command = [sys.executable, "-m", "uv", "pip", *arguments]
    return subprocess.call(command, env=uv_variables(listed) | dict(os.environ))


if __name__ == "__main__":
    sys.exit(uv_pip(*sys.argv[1:]))
