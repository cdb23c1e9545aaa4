"""How many workers fit in this machine, or in the share of it that a container or service has."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

MB = 2**20
# What the workers share after a first start, which compiles, and what each adds when it is busy.
SHARED_MEMORY = 320 * MB
MEMORY_A_WORKER = 96 * MB


def workers_that_fit(root: Path = Path("/")) -> int:
    cores = [_usable_cores()]
    memory = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    for group in _control_groups(root):
        match _numbers(group, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [quota, period]:
                cores.append(math.ceil(quota / period))
        memory += _numbers(group, "memory.max", "memory.high", "memory.limit_in_bytes")
    return max(1, min(*cores, (min(memory) - SHARED_MEMORY) // MEMORY_A_WORKER))


def _usable_cores() -> int:
    # Python 3.13 calls this `os.process_cpu_count`.
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _control_groups(root: Path) -> Iterator[Path]:
    """The folders of Linux's cgroups, of either version, that hold this process."""
    for line in _text(root / "proc/self/cgroup").splitlines():
        _number, controllers, path = line.split(":", 2)
        own = PurePosixPath(path.lstrip("/"))
        for group in (own, *own.parents):
            yield root / "sys/fs/cgroup" / controllers / group


def _numbers(group: Path, *files: str) -> list[int]:
    """Where there is no limit, a file is missing or says "max" or -1."""
    return [int(word) for name in files for word in _text(group / name).split() if word.isdecimal()]


def _text(path: Path) -> str:
    with suppress(OSError):
        return path.read_text()
    return ""
