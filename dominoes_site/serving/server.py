"""Daphne, made to hold neither an oversized request nor an unread answer in memory.

Daphne has no setting for either. The hooks used here are private to it and to Twisted, so
pyproject.toml bounds both versions, and test_limits.py and test_streams.py fail if they break.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

# Daphne must be imported before Twisted, whose event loop it chooses.
from daphne.server import Server  # isort: skip

from daphne.endpoints import build_endpoint_description_strings
from django.conf import settings
from twisted.logger import STDLibLogObserver, globalLogPublisher
from twisted.web.http import HTTPChannel

from dominoes_site.serving.limits import too_large

BACKLOG = 1024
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

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Send a stream no faster than it is read."""
        if message.get("more_body") and protocol.channel:
            await protocol.channel.writable.wait()
        await super().handle_reply(protocol, message)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        """Hang up on a stream that was abandoned, whose reader would otherwise wait for ever."""

        def ended(_task: object) -> None:
            if protocol.startedWriting and not protocol.finished and protocol.channel:
                protocol.transport.abortConnection()

        queue = super().create_application(protocol, scope)
        if scope["type"] == "http":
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


def serve(application: Any, host: str, port: int, ready: Callable[[int], None]) -> bool:
    """Serve until told to stop, calling `ready` with the port. False if it could not listen."""

    def listening() -> None:
        server.http_factory.protocol = BoundedChannel
        ready(server.listening_addresses[0][1])

    # Daphne sends Twisted's log nowhere.
    globalLogPublisher.addObserver(STDLibLogObserver())  # type: ignore[arg-type]
    (endpoint,) = build_endpoint_description_strings(host, port)
    server = PacedServer(
        application,
        [f"{endpoint}:backlog={BACKLOG}"],
        websocket_max_message_size=settings.LIMITS.socket_bytes,
        websocket_max_frame_size=settings.LIMITS.socket_bytes,
        ready_callable=listening,
    )
    server.run()
    return not server.abort_start
