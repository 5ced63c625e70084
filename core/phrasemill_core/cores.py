"""How many cores a process can really use."""

import math
import os
from pathlib import Path


def usable_cores(
    cgroups: Path = Path("/sys/fs/cgroup"), membership: Path = Path("/proc/self/cgroup")
) -> int:
    """The cores that this process may run on, or its CPU limit rounded up if that is fewer."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    limits = [cores or 1]
    for line in _words(membership):
        group = Path(line.rpartition(":")[2].lstrip("/"))
        # A limit on any enclosing group binds too.
        for level in (group, *group.parents):
            unified, legacy = cgroups / level, cgroups / "cpu" / level
            quota = _words(unified / "cpu.max") or (
                _words(legacy / "cpu.cfs_quota_us") + _words(legacy / "cpu.cfs_period_us")
            )
            if len(quota) == 2 and quota[0].isdecimal():
                limits.append(math.ceil(int(quota[0]) / int(quota[1])))
    return min(limits)


def _words(path: Path) -> list[str]:
    return path.read_text().split() if os.access(path, os.R_OK) else []
