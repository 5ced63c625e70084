from pathlib import Path

import pytest

from tests.cli.conftest import run

__all__ = ["run"]


@pytest.fixture
def describe(run):
    """Runs `init` and then `generate` on a file, or on the content of one."""

    def init_and_generate(table, *options):
        if isinstance(table, str):
            Path("table.csv").write_text(table, "utf-8")
            table = "table.csv"
        made = run("init", table, "--out", "shop", "--force", *options)
        assert made.status == 0, made.err
        return run("generate", "--model", "shop", "--input", table)

    return init_and_generate
