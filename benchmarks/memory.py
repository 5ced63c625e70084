"""The memory of a running process, on Linux."""

import re
from pathlib import Path

import psutil


def peak_megabytes(process: psutil.Process) -> float:
    """The most that it has held. What it holds now swings as the allocator returns pages."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    (kibibytes,) = re.findall(r"VmHWM:\s*(\d+)", status)
    return int(kibibytes) * 1024 / 1e6
