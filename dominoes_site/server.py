"""Daphne, made to refuse an oversized request while it arrives instead of after storing it."""

from collections.abc import Callable
from typing import Any

# Daphne must be imported before Twisted, whose event loop it chooses.
from daphne.server import Server  # isort: skip

from daphne.endpoints import build_endpoint_description_strings
from django.conf import settings
from twisted.web.http import HTTPChannel

from dominoes_site.limits import too_large

BACKLOG = 1024
# Closing on a client that is still sending resets the connection, and it never reads the 413.
LINGER_SECONDS = 10


class BoundedChannel(HTTPChannel):
    body_bytes = 0
    refused = False

    def allHeadersReceived(self) -> None:  # noqa: N802
        self.body_bytes = 0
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


def serve(application: Any, host: str, port: int, ready: Callable[[int], None]) -> bool:
    """Serve until told to stop, calling `ready` with the port. False if it could not listen."""

    def listening() -> None:
        server.http_factory.protocol = BoundedChannel
        ready(server.listening_addresses[0][1])

    (endpoint,) = build_endpoint_description_strings(host, port)
    server = Server(
        application,
        [f"{endpoint}:backlog={BACKLOG}"],
        websocket_max_message_size=settings.LIMITS.socket_bytes,
        websocket_max_frame_size=settings.LIMITS.socket_bytes,
        ready_callable=listening,
    )
    server.run()
    return not server.abort_start
