import os
import subprocess
import sys

from scripts.uv_pip import uv_variables


def test_pips_files_and_variables_reach_uv(tmp_path):
    (tmp_path / "pip.conf").write_text(
        "[global]\nindex-url = file:///general\nfind-links = /overridden\n"
        "[install]\nindex-url = file:///a=b\nextra-index-url =\n  file:///one\n  file:///two\n"
    )
    env = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    env |= {"PIP_CONFIG_FILE": str(tmp_path / "pip.conf"), "PIP_FIND_LINKS": "/wheels /more"}
    command = [sys.executable, "-m", "pip", "config", "list"]
    variables = uv_variables(subprocess.check_output(command, env=env, text=True))
    assert variables["UV_DEFAULT_INDEX"] == "file:///a=b"
    assert variables["UV_EXTRA_INDEX_URL"] == "file:///one file:///two"
    assert variables["UV_FIND_LINKS"] == "/wheels,/more"
