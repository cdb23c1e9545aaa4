"""The socket that tells a table when its match has a new `seq`."""

import time
from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.routing import URLRouter
from django.conf import settings
from django.urls import path, re_path

from game import live
from game.models import Match
from stats.players import find_player

# Each ask costs a query. A table asks every four seconds; a socket past this pace is closed.
ASKS_AT_ONCE = 10
ASKS_A_SECOND = 1


class TableConsumer(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    """Sends `{"seq": n}` for each change, and `{"seq": n, "asked": true}` on opening or on request.

    The second kind comes from the database, which is how a table learns that it missed the first.
    """

    async def connect(self) -> None:
        self.opened_at, self.asks = time.monotonic(), 0
        self.match_id = self.scope["url_route"]["kwargs"]["match_id"]
        self.player = await database_sync_to_async(find_player)(
            self.scope["user"], self.scope["session"]
        )
        if not from_our_own_page(self.scope) or await self.stored_seq() is None:
            await self.close()
            return
        self.groups = [live.group(self.match_id)]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        await self.receive()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.asks += 1
        allowed = ASKS_AT_ONCE + ASKS_A_SECOND * (time.monotonic() - self.opened_at)
        seq = await self.stored_seq() if self.asks <= allowed else None
        if seq is None:
            await self.close()
        else:
            await self.send_json({"seq": seq, "asked": True})

    async def match_changed(self, event: dict[str, Any]) -> None:
        await self.send_json({"seq": event["seq"]})

    @database_sync_to_async  # type: ignore[untyped-decorator]
    def stored_seq(self) -> int | None:
        """None unless the socket's player has a seat."""
        seated = Match.of(self.player).filter(pk=self.match_id)
        return seated.values_list("seq", flat=True).first()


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
