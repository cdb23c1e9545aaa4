"""The coach's share of the server: one piece of work at a time, and few requests waiting for it.

The locks are files, so they bind every process on the data folder and end when one dies.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout

from game.engine.errors import DominoesError, gettext_noop

PLACES = 4
"""How many requests may hold a thread for the coach, the one being served included."""
PATIENCE_SECONDS = 3
POLL_SECONDS = 0.01


class CoachBusyError(DominoesError):
    def __init__(self) -> None:
        super().__init__(gettext_noop("the coach is busy; try again in a moment"))


@contextmanager
def turn() -> Iterator[None]:
    """For a short piece of work, such as judging one round. Turns do not nest."""
    with _first_free(*places()), ExitStack() as held:
        try:
            # Whoever has just had the turn must pass here too, so cannot take it straight back.
            with _lock("next").acquire(PATIENCE_SECONDS, POLL_SECONDS):
                held.enter_context(_lock("turn").acquire(PATIENCE_SECONDS, POLL_SECONDS))
        except Timeout:
            raise CoachBusyError from None
        yield


@contextmanager
def only_report() -> Iterator[None]:
    """A report takes many turns, so no second one holds a thread meanwhile."""
    with _first_free(_lock("report")):
        yield


def places() -> list[BaseFileLock]:
    return [_lock(f"place-{number}") for number in range(PLACES)]


@contextmanager
def _first_free(*locks: BaseFileLock) -> Iterator[None]:
    for lock in locks:
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            continue
        with held:
            yield
        return
    raise CoachBusyError


def _lock(name: str) -> BaseFileLock:
    return FileLock(settings.DATA_DIR / "locks" / f"coach-{name}")
