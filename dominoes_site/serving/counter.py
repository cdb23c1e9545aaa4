"""Counting for rate limits. Under `serve` the workers' parent counts for them all."""

from multiprocessing.connection import Connection
from threading import Lock

from django.core.cache import BaseCache, caches


class Counter:
    """Counts in this process's memory, until it is given a line to a parent."""

    def __init__(self) -> None:
        self.parent: Connection | None = None
        self.asking = Lock()

    def count(self, key: str, seconds: int) -> int:
        if self.parent is None:
            return count_in(caches["local"], key, seconds)
        with self.asking:
            self.parent.send((key, seconds))
            return int(self.parent.recv())

    def answer(self, worker: Connection) -> None:
        worker.send(self.count(*worker.recv()))


counter = Counter()


def count_in(cache: BaseCache, key: str, seconds: int) -> int:
    """Count one more, in a window that opens with the first."""
    cache.add(key, 0, seconds)
    try:
        so_far = cache.incr(key)
    except ValueError:  # the window ended between the two calls
        return 1
    if so_far == 1:
        # If it ended within `incr`, Redis has made the key anew, to last for ever.
        cache.touch(key, seconds)
    return so_far
