"""Markdown tables of figures, and an exit status that tells whether every target was met."""

import sys


class Targets:
    def __init__(self) -> None:
        self._missed = 0

    def judge(self, figure: str, is_met: bool) -> str:
        """The figure as a cell, marked if it misses its target."""
        self._missed += not is_met
        return figure if is_met else f"**{figure} (missed)**"

    def exit(self) -> None:
        sys.exit(f"{self._missed} figures missed their target" if self._missed else 0)


def print_table(header: list[str], rows: list[list[str]]) -> None:
    lines = [f"| {' | '.join(cells)} |" for cells in (header, *rows)]
    print(lines[0], "|---" * len(header) + "|", *lines[1:], "", sep="\n", flush=True)
