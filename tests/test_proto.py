import subprocess
from pathlib import Path

from tests.programs import require_program


def test_the_api_passes_buf_lint():
    proto = Path(__file__).parent.parent / "proto"
    lint = subprocess.run([require_program("buf"), "lint", proto], capture_output=True, text=True)
    assert lint.returncode == 0, lint.stdout + lint.stderr
