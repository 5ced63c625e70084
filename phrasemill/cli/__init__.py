"""The `phrasemill` command."""

from phrasemill.cli.app import main

__all__ = ["main"]
