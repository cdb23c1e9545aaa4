"""Whatever state Numba's cache is in, a compiled function gives its answer."""

import resource
from contextlib import contextmanager

import numba
import pytest

from game.computer.compiled.jit import compiled, on_compiling

DAMAGE = {
    "emptied": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "zeroed": lambda content: bytes(len(content)),
}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


def start():
    """Use a compiled function as a new process would, and say how it was come by."""

    @compiled
    def double(number):
        return 2 * number

    compilations = []
    with on_compiling(lambda: compilations.append(1)):
        assert [double(4), double(5)] == [8, 10]
    return "compiled" if compilations else "loaded"


@contextmanager
def full_disk():
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("kind", ["nbc", "nbi"])
def test_a_damaged_file_is_replaced(cache, kind, damage):
    assert start() == "compiled"
    (file,) = cache.rglob(f"*.{kind}")
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert [start(), start()] == ["compiled", "loaded"]


def test_a_cache_that_cannot_be_written_is_done_without(caplog):
    with full_disk():
        assert [start(), start()] == ["compiled", "compiled"]
    assert "File too large" in caplog.text
    assert [start(), start()] == ["compiled", "loaded"]


def test_a_damaged_file_that_cannot_be_replaced(cache):
    start()
    (file,) = cache.rglob("*.nbc")
    file.write_bytes(b"")
    with full_disk():
        assert start() == "compiled"
