"""The `phrasemill` command, as a process of its own."""

import subprocess
import sys
from pathlib import Path

PHRASEMILL = (sys.executable, "-m", "phrasemill")


def run_phrasemill(*arguments: str | Path, may_fail_rows: bool = False) -> str:
    """Its standard output. A failure ends the benchmark with the command's message."""
    ran = subprocess.run(
        [*PHRASEMILL, *arguments], capture_output=True, encoding="utf-8", check=False
    )
    if ran.returncode and not (may_fail_rows and ran.stdout):
        sys.exit(ran.stderr)
    return ran.stdout
