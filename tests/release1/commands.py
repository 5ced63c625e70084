"""The commands that made release 1's checkpoints. Run again, they resume."""

import contextlib
import io
from unittest import mock

from phrasemill.cli import main

TRAIN = {
    "generator": "train generator bags.csv --out checkpoints/bags --ignore-column sku "
    "--states 2 --epochs 2",
    "compressor": "train compressor sentences.txt --pairs pairs.tsv --from store/notices "
    "--out checkpoints/notices --without autoencoder --epochs 2",
}


def run(command):
    """Runs a command that must succeed, and returns all that it printed."""
    printed = io.StringIO()
    with (
        mock.patch("sys.argv", ["phrasemill", *command.split()]),
        contextlib.redirect_stdout(printed),
        contextlib.redirect_stderr(printed),
    ):
        try:
            main()
        except SystemExit as ending:
            assert not ending.code, printed.getvalue()
    return printed.getvalue()
