"""How many workers `serve` starts by itself."""

import os

import pytest
from django.core.management import CommandError, call_command

from dominoes_site.serving.machine import MB, workers_that_fit

V2 = "0::/system.slice/dominoes.service\n"
V1 = "4:memory:/docker/1f\n2:cpu,cpuacct:/docker/1f\n"
SERVICE = "system.slice/dominoes.service"


@pytest.mark.parametrize(
    ("groups", "files", "workers"),
    [
        (None, {}, 8),
        (V2, {f"{SERVICE}/cpu.max": "max 100000", f"{SERVICE}/memory.max": "max"}, 8),
        (V2, {f"{SERVICE}/cpu.max": "250000 100000"}, 3),
        (V2, {f"{SERVICE}/cpu.max": "400000 100000", "system.slice/cpu.max": "50000 100000"}, 1),
        ("0::/\n", {"memory.max": 512 * MB}, 2),
        ("0::/\n", {"memory.max": 1024 * MB, "memory.high": 256 * MB}, 1),
        (V1, {"cpu,cpuacct/cpu.cfs_quota_us": -1, "cpu,cpuacct/cpu.cfs_period_us": 1000}, 8),
        (V1, {"cpu,cpuacct/cpu.cfs_quota_us": 4000, "cpu,cpuacct/cpu.cfs_period_us": 1000}, 4),
        (V1, {"memory/memory.limit_in_bytes": 512 * MB}, 2),
    ],
)
def test_a_worker_for_each_core_within_the_limits(monkeypatch, tmp_path, groups, files, workers):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)
    monkeypatch.setattr(os, "sysconf", {"SC_PHYS_PAGES": 2**20, "SC_PAGE_SIZE": 4096}.get)
    texts = {f"sys/fs/cgroup/{name}": f"{value}\n" for name, value in files.items()}
    for name, text in (texts | ({"proc/self/cgroup": groups} if groups else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert workers_that_fit(tmp_path) == workers


@pytest.mark.parametrize("typed", ["0", "-1", "two"])
def test_a_wrong_number_of_workers(typed):
    with pytest.raises(CommandError, match="--workers: needs a whole number above 0"):
        call_command("serve", f"--workers={typed}")
