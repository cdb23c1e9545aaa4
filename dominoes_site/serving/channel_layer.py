"""The channel layer for one machine: groups in memory, and each message passed to every worker.

Channels' own in-memory layer stays within one process, looks at every socket for each message, and
is not safe to use from a second thread.
"""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from socket import socket
from typing import Any
from uuid import uuid4

from channels.layers import BaseChannelLayer

Message = dict[str, Any]

# The longest datagram that every system carries.
MESSAGE_BYTES = 2048


class Channel:
    def __init__(self, capacity: int) -> None:
        self.loop = asyncio.get_running_loop()
        self.unread: asyncio.Queue[Message] = asyncio.Queue(capacity)
        self.groups: set[str] = set()

    def put(self, message: Message) -> None:
        # The latest news is worth the most.
        if self.unread.full():
            self.unread.get_nowait()
        self.unread.put_nowait(message)


class MachineChannelLayer(BaseChannelLayer):  # type: ignore[misc]
    """Messages go to groups only. Any thread may send one."""

    extensions = ["groups"]

    def __init__(self, **config: Any) -> None:
        super().__init__(**config)
        self.channels: dict[str, Channel] = {}
        self.groups: dict[str, set[Channel]] = {}
        self.siblings: Sequence[socket] = ()

    def join(self, inbox: socket, siblings: Sequence[socket]) -> None:
        """Hear other workers at `inbox`, and tell them at `siblings`. No socket may block."""
        self.siblings = siblings
        asyncio.get_running_loop().add_reader(inbox, self._read, inbox)

    async def new_channel(self) -> str:
        """It lasts as long as the task that asks, so even a consumer that fails leaves nothing."""
        name = uuid4().hex
        self.channels[name] = Channel(self.capacity)
        if consumer := asyncio.current_task():
            consumer.add_done_callback(lambda _: self._close(name))
        return name

    async def receive(self, channel: str) -> Message:
        return await self.channels[channel].unread.get()

    async def group_add(self, group: str, channel: str) -> None:
        self.require_valid_group_name(group)
        member = self.channels[channel]
        member.groups.add(group)
        self.groups.setdefault(group, set()).add(member)

    async def group_discard(self, group: str, channel: str) -> None:
        self._leave(group, self.channels[channel])

    async def group_send(self, group: str, message: Message) -> None:
        datagram = json.dumps([group, message]).encode()
        if len(datagram) > MESSAGE_BYTES:
            raise ValueError(f"a message may take at most {MESSAGE_BYTES} bytes")
        self._deliver(datagram)
        for sibling in self.siblings:
            # A worker that is stuck misses the news once its inbox is full. Its tables will ask.
            with suppress(OSError):
                sibling.send(datagram)

    def _read(self, inbox: socket) -> None:
        with suppress(BlockingIOError):
            for _ in range(self.capacity):
                self._deliver(inbox.recv(MESSAGE_BYTES))

    def _deliver(self, datagram: bytes) -> None:
        group, message = json.loads(datagram)
        for member in tuple(self.groups.get(group, ())):
            member.loop.call_soon_threadsafe(member.put, dict(message))

    def _close(self, channel: str) -> None:
        member = self.channels.pop(channel)
        for group in tuple(member.groups):
            self._leave(group, member)

    def _leave(self, group: str, member: Channel) -> None:
        if group in member.groups:
            member.groups.remove(group)
            self.groups[group].remove(member)
            if not self.groups[group]:
                del self.groups[group]
