"""Requests run in the order they came, and seldom side by side.

Python runs one thread at a time, and threads that compete for it all finish later, some while they
hold SQLite's one write lock. So the next request starts when the last has ended or proved slow.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

# A request that has run this long is waiting for something, or hashing, and the next may start.
SLOW_SECONDS = 0.025
# The site is past its capacity when a request has waited this long, or this much is waiting.
QUEUE_SECONDS = 4
QUEUE_BYTES = 16 * 2**20
# About what a request holds besides its body.
REQUEST_BYTES = 16 * 2**10


class OverloadedError(Exception):
    """The request was not let in."""


class Gate:
    def __init__(self, threads: int, at_once: int) -> None:
        self.threads = asyncio.Semaphore(threads)
        self.interpreter = asyncio.Semaphore(at_once)
        self.queued_bytes = 0

    @asynccontextmanager
    async def turn(self, body_bytes: int) -> AsyncIterator[None]:
        await self.queue_for_thread(REQUEST_BYTES + body_bytes)
        try:
            async with self.head_start():
                yield
        finally:
            self.threads.release()

    async def queue_for_thread(self, size: int) -> None:
        if self.queued_bytes >= QUEUE_BYTES:
            raise OverloadedError
        self.queued_bytes += size
        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                await self.threads.acquire()
        except TimeoutError:
            raise OverloadedError from None
        finally:
            self.queued_bytes -= size

    @asynccontextmanager
    async def head_start(self) -> AsyncIterator[None]:
        def let_next_in() -> None:
            if not timer.cancelled():
                timer.cancel()
                self.interpreter.release()

        await self.interpreter.acquire()
        timer = asyncio.get_running_loop().call_later(SLOW_SECONDS, let_next_in)
        try:
            yield
        finally:
            let_next_in()
