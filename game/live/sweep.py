"""One query for all of a process's sockets, to find news that no announcement brought them.

That happens with several processes that share no channel layer, or while Redis is away.
"""

import asyncio
import logging
from typing import Protocol

from channels.db import database_sync_to_async
from django.db import Error

from game.live.news import News, news_of

logger = logging.getLogger(__name__)

EVERY_SECONDS = 2


class Listener(Protocol):
    match_id: str

    async def compare(self, stored: News) -> None: ...


class Sweep:
    """Runs only while there is a socket."""

    def __init__(self) -> None:
        self.listeners: set[Listener] = set()
        self.running: asyncio.Task[None] | None = None

    def add(self, listener: Listener) -> None:
        self.listeners.add(listener)
        if self.running is None or self.running.done():
            self.running = asyncio.create_task(self._run())

    def remove(self, listener: Listener) -> None:
        self.listeners.discard(listener)

    async def _run(self) -> None:
        while self.listeners:
            await asyncio.sleep(EVERY_SECONDS)
            listeners = set(self.listeners)
            try:
                stored = await database_sync_to_async(news_of)(
                    {each.match_id for each in listeners}
                )
            except Error as error:
                logger.warning("Live tables could not be checked: %s", error)
                continue
            # A socket may close at any moment, and that is no fault of the others.
            comparing = (each.compare(stored[each.match_id]) for each in listeners & self.listeners)
            await asyncio.gather(*comparing, return_exceptions=True)


sweep = Sweep()
