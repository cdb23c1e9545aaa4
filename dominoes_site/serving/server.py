"""Daphne, made to hold no oversized request or unread answer, and to answer before it stops.

Daphne has no setting for these. The hooks used here are private to it and to Twisted, so
pyproject.toml bounds both versions, and the tests in tests/hosts/ fail if they break.
"""

import asyncio
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

# Daphne must be imported before Twisted, whose event loop it chooses.
from daphne.server import Server  # isort: skip

from django.conf import settings
from twisted.internet import reactor
from twisted.logger import STDLibLogObserver, globalLogPublisher
from twisted.web.http import HTTPChannel

from dominoes_site.serving.limits import too_large

# How long a server that is told to stop waits for the requests in hand.
FINISH_SECONDS = 7
# Twisted sends what was written on a later turn of its loop.
FLUSH_SECONDS = 0.05
# Closing on a client that is still sending resets the connection, and it never reads the 413.
LINGER_SECONDS = 10


class BoundedChannel(HTTPChannel):
    body_bytes = 0
    refused = False

    def connectionMade(self) -> None:  # noqa: N802
        # Forms are Django's to read. Twisted would read each one too, and fail on some.
        self.requestFactory: Any = partial(self.requestFactory, parsePOSTFormSubmission=False)
        self.writable = asyncio.Event()
        self.writable.set()
        super().connectionMade()  # type: ignore[no-untyped-call]

    def pauseProducing(self) -> None:  # noqa: N802
        self.writable.clear()
        super().pauseProducing()  # type: ignore[no-untyped-call]

    def resumeProducing(self) -> None:  # noqa: N802
        self.writable.set()
        super().resumeProducing()  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Any = None) -> None:  # noqa: N802
        self.writable.set()
        super().connectionLost(reason)  # type: ignore[no-untyped-call]

    def allHeadersReceived(self) -> None:  # noqa: N802
        self.body_bytes = 0
        # The site ignores it, but Daphne fails on one that is not ASCII.
        self.requests[-1].requestHeaders.removeHeader(b"Daphne-Root-Path")
        if (self.length or 0) > settings.LIMITS.request_bytes:
            self.refuse()
        else:
            super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def rawDataReceived(self, data: bytes) -> None:  # noqa: N802
        if self.refused:
            return
        self.body_bytes += len(data)
        # A chunked body has no length until it ends.
        if self.length is None and self.body_bytes > settings.LIMITS.request_bytes:
            self.refuse()
        else:
            super().rawDataReceived(data)

    def refuse(self) -> None:
        self.refused = True
        message = too_large().encode()
        transport: Any = self.transport
        transport.write(
            b"HTTP/1.1 413 Content Too Large\r\n"
            b"Content-Type: text/plain; charset=utf-8\r\n"
            b"Content-Length: %d\r\n"
            b"Connection: close\r\n\r\n%s" % (len(message), message)
        )
        transport.reactor.callLater(LINGER_SECONDS, transport.abortConnection)


class PacedServer(Server):  # type: ignore[misc]
    connections: dict[Any, dict[str, Any]]

    def __init__(
        self, application: Any, listener: socket.socket, running: Callable[[], None]
    ) -> None:
        super().__init__(
            application,
            endpoints=["none"],
            signal_handlers=False,
            websocket_max_message_size=settings.LIMITS.socket_bytes,
            websocket_max_frame_size=settings.LIMITS.socket_bytes,
            ready_callable=partial(self.begin, listener, running),
        )
        # Daphne insists on an endpoint, but its own for an open socket garbles IPv6 addresses.
        self.endpoints: list[str] = []
        self.told_to_stop = asyncio.Event()
        self.in_hand: set[Any] = set()

    def begin(self, listener: socket.socket, running: Callable[[], None]) -> None:
        loop = asyncio.get_event_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            # The loop's own `add_signal_handler` is missing on Windows.
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(self.told_to_stop.set))
        loop.call_soon(running)
        self.http_factory.protocol = BoundedChannel
        listener.setblocking(False)
        with listener:
            port = reactor.adoptStreamPort(listener.fileno(), listener.family, self.http_factory)
        self.finishing = loop.create_task(self.finish_when_told(port))

    async def finish_when_told(self, port: Any) -> None:
        """Take no more requests, answer those in hand, and stop. Downloads are not waited for."""
        await self.told_to_stop.wait()
        port.stopListening()
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISH_SECONDS):
                while any(not request.startedWriting for request in self.in_hand):
                    await asyncio.sleep(FLUSH_SECONDS)
        await asyncio.sleep(FLUSH_SECONDS)
        self.stop()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Send a stream no faster than it is read."""
        if message.get("more_body") and protocol.channel:
            await protocol.channel.writable.wait()
        await super().handle_reply(protocol, message)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        def ended(_task: object) -> None:
            self.in_hand.remove(protocol)
            # The reader of a stream that was abandoned would otherwise wait for ever.
            if protocol.startedWriting and not protocol.finished and protocol.channel:
                protocol.transport.abortConnection()

        if self.told_to_stop.is_set():
            protocol.transport.abortConnection()
            return asyncio.Queue()
        queue = super().create_application(protocol, scope)
        if scope["type"] == "http":
            self.in_hand.add(protocol)
            self.connections[protocol]["application_instance"].add_done_callback(ended)
        return queue

    def kill_all_applications(self) -> Any:
        """Daphne's own fails at the first connection with no application, and leaves the rest."""
        known = self.connections
        self.connections = {
            protocol: details
            for protocol, details in known.items()
            if "application_instance" in details
        }
        try:
            return super().kill_all_applications()
        finally:
            self.connections = known


def serve(application: Any, listener: socket.socket, running: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM. `running` is called in the event loop, before any request."""
    # Daphne sends Twisted's log nowhere.
    globalLogPublisher.addObserver(STDLibLogObserver())  # type: ignore[arg-type]
    PacedServer(application, listener, running).run()
