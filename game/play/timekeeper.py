"""The thread in each process that does what no request brings about."""

import logging
import os
from itertools import count
from threading import Event, Lock, Thread

from django.db import DatabaseError, InterfaceError, close_old_connections, connection
from django.utils import timezone

from game.live.audience import count_watchers
from game.play.heartbeat import beat
from game.play.overdue import act_on_deadlines

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.5
TICKS_BETWEEN_COUNTS = 4


def tick() -> None:
    """The beat comes first, so that an outage is given back before anyone is found late."""
    now = timezone.now()
    beat()
    act_on_deadlines(now)


class Timekeeper:
    def __init__(self) -> None:
        self.running, self.stopping = Lock(), Event()
        self.thread: Thread | None = None

    def start(self) -> None:
        """Does nothing if it is running."""
        if self.running.acquire(blocking=False):
            self.thread = Thread(target=self.run, name="timekeeper", daemon=True)
            self.thread.start()

    def start_in_every_worker(self) -> None:
        """A host that forks hands the work on, so that no lock or connection is inherited."""
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(before=self.stop, after_in_child=self.start)
        self.start()

    def stop(self) -> None:
        if self.thread:
            self.stopping.set()
            self.thread.join()
            self.thread = None
            self.stopping.clear()
            self.running.release()

    def run(self) -> None:
        failing, ticks = False, count()
        while not self.stopping.wait(TICK_SECONDS):
            try:
                close_old_connections()
                tick()
                if next(ticks) % TICKS_BETWEEN_COUNTS == 0:
                    count_watchers()
                failing = False
            except (DatabaseError, InterfaceError) as error:
                if not failing:
                    logger.warning("Waits are paused until the database can save again: %s", error)
                failing = True
        connection.close()


timekeeper = Timekeeper()
