"""The command line of a benchmark whose parts can be run one by one."""

import argparse
from collections.abc import Callable

from benchmarks.targets import Targets


def run_parts(description: str | None, **parts: Callable[[Targets, float], None]) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(parts)}")
    parser.add_argument("--scale", type=float, default=1, help="below 1 for a quick, rough run")
    asked, targets = parser.parse_args(), Targets()
    if unknown := set(asked.parts) - parts.keys():
        parser.error(f"no part is named {unknown.pop()}")
    for name in asked.parts or parts:
        parts[name](targets, asked.scale)
    targets.exit()
