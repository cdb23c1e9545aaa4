"""The socket that tells a table when its match has a new `seq`, and what has been said."""

import time
from collections import defaultdict
from dataclasses import replace
from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.routing import URLRouter
from django.conf import settings
from django.urls import path, re_path

from game.live import presence
from game.live.announcing import group
from game.live.news import News, news_of
from game.live.sweep import sweep
from stats.players import find_player

# A table asks every four seconds; a socket past this pace is closed.
ASKS_AT_ONCE = 10
ASKS_A_SECOND = 1
# Each socket on a match adds to the cost of its moves. A table that is refused one polls.
SOCKETS_A_SEAT = 6
SOCKETS_A_PLAYER = 24

# The match of each socket that a player has open in this process.
_listening: defaultdict[int | None, list[str]] = defaultdict(list)


class TableConsumer(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    """Sends `{"seq": n}` for each change, and `{"said": […]}` for each reaction.

    A message with `"asked": true` is not an announcement. It comes on opening, in answer to any
    message, and when the sweep finds news that was missed, which is how a table learns to poll.
    Nothing here writes to the database, so no consumer ever waits for a lock.
    """

    counted = False

    async def __call__(self, *connection: Any, **named: Any) -> None:
        try:
            await super().__call__(*connection, **named)
        finally:
            # Not in `disconnect`, which an exception skips.
            sweep.remove(self)
            if self.counted:
                _listening[self.player].remove(self.match_id)
                if not _listening[self.player]:
                    del _listening[self.player]

    async def connect(self) -> None:
        self.asked_at, self.asks_left = time.monotonic(), float(ASKS_AT_ONCE)
        self.match_id = self.scope["url_route"]["kwargs"]["match_id"]
        self.player = await database_sync_to_async(find_player)(
            self.scope["user"], self.scope["session"]
        )
        if not (self.player and from_our_own_page(self.scope) and self.count()):
            await self.close()
            return
        # Listening comes before reading, so that no change can fall between the two.
        self.groups = [group(self.match_id)]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        self.news = await self.read_news()
        if self.player not in self.news.seat_ids:
            await self.close()
            return
        await self.accept()
        sweep.add(self)
        await self.send_json({**self.news.message, "asked": True})

    def count(self) -> bool:
        """Count this socket as one of its player's, unless they have their fill."""
        matches = _listening[self.player]
        if len(matches) < SOCKETS_A_PLAYER and matches.count(self.match_id) < SOCKETS_A_SEAT:
            matches.append(self.match_id)
            self.counted = True
        return self.counted

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        before, self.asked_at = self.asked_at, time.monotonic()
        earned = ASKS_A_SECOND * (self.asked_at - before)
        self.asks_left = min(self.asks_left + earned, ASKS_AT_ONCE) - 1
        if self.asks_left < 0:
            await self.close()
            return
        presence.seen.add(self.news.seat_ids[self.player])
        await self.send_json({**replace(self.news, said=[]).message, "asked": True})

    async def match_changed(self, event: dict[str, Any]) -> None:
        self.news.seq = max(self.news.seq, event["seq"])
        await self.send_json({"seq": event["seq"]})

    async def match_talked(self, event: dict[str, Any]) -> None:
        # Read afresh, so that someone who has lost their seat hears no more.
        news = await self.read_news()
        if self.player in news.seat_ids and news.said:
            self.news.said = news.said
            await self.send_json({"said": news.said})

    async def compare(self, stored: News) -> None:
        """Pass on whatever no announcement has brought."""
        if self.player not in stored.seat_ids:
            sweep.remove(self)
            await self.close()
            return
        missed = stored.seq > self.news.seq or any(
            each not in self.news.said for each in stored.said
        )
        recounted = stored.watchers != self.news.watchers
        self.news = replace(stored, seq=max(stored.seq, self.news.seq))
        if missed or recounted:
            await self.send_json({**self.news.message, "asked": True})

    async def read_news(self) -> News:
        found: dict[str, News] = await database_sync_to_async(news_of)([self.match_id])
        return found[self.match_id]


class Refusal(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        await self.close()


def from_our_own_page(scope: dict[str, Any]) -> bool:
    """Channels' own validator lets in any port of an allowed host, and cookies ignore ports."""
    headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
    origin = headers.get(b"origin", "")
    host = headers.get(b"host")
    return origin in {f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS}


sockets = AuthMiddlewareStack(
    URLRouter(
        [
            path("play/<slug:match_id>/live/", TableConsumer.as_asgi()),
            re_path("", Refusal.as_asgi()),
        ]
    )
)
