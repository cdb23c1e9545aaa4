"""The parent of `serve`'s workers: it forks them, replaces them, counts for them and stops them.

The site is loaded before the first fork, so the workers share its memory and start at once.
"""

import logging
import multiprocessing
import os
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection, Pipe, wait
from multiprocessing.process import BaseProcess
from threading import Thread

from channels.layers import get_channel_layer

from dominoes_site.serving.channel_layer import MachineChannelLayer
from dominoes_site.serving.counter import counter

logger = logging.getLogger(__name__)

# Serves a listener until SIGTERM, and calls its second argument once its event loop runs.
Work = Callable[[socket.socket, Callable[[], None]], None]

STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM}
# Longer than a worker waits for its requests, and shorter than Docker waits for us.
STOP_SECONDS = 9
# The least time between two starts in one place, in case a worker cannot live.
RESTART_SECONDS = 1
INBOX_BYTES = 2**20


@dataclass
class Worker:
    process: BaseProcess
    line: Connection


class Place:
    """What lasts when a worker is replaced. Datagrams sent to `address` arrive in `inbox`."""

    def __init__(self, listener: socket.socket) -> None:
        self.listener = listener
        self.worker: Worker | None = None
        self.next_start = time.monotonic()
        self.inbox, self.address = socket.socketpair(type=socket.SOCK_DGRAM)
        self.inbox.setblocking(False)
        self.address.setblocking(False)
        # Linux charges waiting datagrams to the sender, and macOS to the receiver.
        self.address.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, INBOX_BYTES)
        self.inbox.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, INBOX_BYTES)


class Parent:
    def __init__(self, work: Work, listeners: list[socket.socket]) -> None:
        self.work = work
        self.places = [Place(listener) for listener in listeners]
        # Nothing is sent here. The system closes the parent's end however the parent dies.
        self.lifeline, self.parents_end = Pipe(duplex=False)

    @property
    def workers(self) -> list[Worker]:
        return [place.worker for place in self.places if place.worker]

    def run(self) -> None:
        """Keep a worker in every place until a signal says to stop."""
        try:
            self.keep_places_filled()
        finally:
            self.stop()

    def keep_places_filled(self) -> None:
        told_to_stop, tell = Pipe(duplex=False)
        for number in STOP_SIGNALS:
            signal.signal(number, lambda *_: tell.send("stop"))
        while not told_to_stop.poll():
            for place in self.places:
                if not place.worker and place.next_start <= time.monotonic():
                    self.start_worker(place)
            self.attend(RESTART_SECONDS, told_to_stop)
            for process in self.clear_away():
                logger.error("Worker %s ended (%s) and is replaced", process.pid, process.exitcode)

    def stop(self) -> None:
        for place in self.places:
            place.listener.close()
        for worker in self.workers:
            worker.process.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        while self.workers and (left := deadline - time.monotonic()) > 0:
            self.attend(left)
            self.clear_away()
        for worker in self.workers:
            logger.error("Worker %s did not stop, and is killed", worker.process.pid)
            worker.process.kill()
            worker.process.join()

    def attend(self, seconds: float, *others: Connection) -> None:
        """Wait until a worker asks for a count or ends, or one of `others` has something."""
        lines = [worker.line for worker in self.workers]
        ready = wait([*lines, *others], seconds)
        for line in lines:
            if line in ready:
                try:
                    counter.answer(line)
                except (EOFError, OSError):
                    line.close()

    def clear_away(self) -> list[BaseProcess]:
        """Empty the places of the workers whose lines have closed, and say which they were."""
        ended = []
        for place in self.places:
            if place.worker and place.worker.line.closed:
                place.worker.process.join()
                ended.append(place.worker.process)
                place.worker = None
        return ended

    def start_worker(self, place: Place) -> None:
        place.next_start = time.monotonic() + RESTART_SECONDS
        line, workers_end = Pipe()
        forking = multiprocessing.get_context("fork")
        process = forking.Process(target=self.be_worker, args=[place, workers_end])
        # Held back until the worker has put away the parent's handlers.
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            process.start()
            place.worker = Worker(process, line)
        except OSError as error:
            logger.error("A worker could not be started: %s", error)
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
            workers_end.close()

    def be_worker(self, place: Place, parent: Connection) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        self.parents_end.close()
        for other in self.places:
            if other is not place:
                other.listener.close()
        Thread(target=self.die_with_parent, name="lifeline", daemon=True).start()
        counter.parent = parent
        self.work(place.listener, partial(self.join_siblings, place))

    def die_with_parent(self) -> None:
        with suppress(EOFError):
            self.lifeline.recv()
        os._exit(1)

    def join_siblings(self, own: Place) -> None:
        layer = get_channel_layer()
        if isinstance(layer, MachineChannelLayer):
            layer.join(own.inbox, [place.address for place in self.places if place is not own])
