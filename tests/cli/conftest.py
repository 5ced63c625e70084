import json
from typing import NamedTuple

import pytest

from phrasemill.cli import main


class Finished(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.split("\n")[:-1]

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the command in an empty folder. An exception that escapes it fails the test."""
    monkeypatch.chdir(tmp_path)

    def run_command(*arguments):
        monkeypatch.setattr("sys.argv", ["phrasemill", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return Finished(ending.value.code or 0, *capsys.readouterr())

    return run_command
