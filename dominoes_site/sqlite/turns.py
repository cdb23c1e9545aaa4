"""The turn to write, which one thread has at a time, and under `serve` one worker."""

import os
import time
from pathlib import Path
from tempfile import TemporaryFile
from threading import Lock
from typing import IO

# A file's lock cannot be waited for with a time limit. Trying at one steady pace gives a worker
# that has waited long the same chance as a newcomer, which SQLite's growing sleeps do not.
RETRY_SECONDS = 0.0005


class Turn:
    def __init__(self) -> None:
        self.among_threads = Lock()
        self.among_workers: IO[bytes] | None = None

    def share_with_forks(self, folder: Path) -> None:
        """Through a file's lock, which the system takes back from a worker that dies."""
        self.among_workers = TemporaryFile(dir=folder)  # noqa: SIM115

    def take(self, patience: float) -> bool:
        deadline = time.monotonic() + patience
        if not self.among_threads.acquire(timeout=patience):
            return False
        while not self._lock_file():
            if time.monotonic() > deadline:
                self.among_threads.release()
                return False
            time.sleep(RETRY_SECONDS)
        return True

    def end(self) -> None:
        if self.among_workers:
            os.lockf(self.among_workers.fileno(), os.F_ULOCK, 0)
        self.among_threads.release()

    def _lock_file(self) -> bool:
        try:
            if self.among_workers:
                os.lockf(self.among_workers.fileno(), os.F_TLOCK, 0)
        except OSError:
            return False
        return True


turn = Turn()
