"""The site's WSGI application under an ASGI host, through those two standards alone.

Django's own ASGI handler starts a thread and a database connection for each request. Here a
request crosses once, to a thread that stays and keeps its connection. Waiting on a visitor is left
to the event loop, so a slow one holds no thread; a2wsgi and asgiref's adapter would lend it one.
"""

import asyncio
import logging
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from asgiref.sync import sync_to_async
from django.conf import settings

from dominoes_site.serving.gate import Gate, OverloadedError
from dominoes_site.serving.overload import refusal

logger = logging.getLogger(__name__)

# Also the most database connections that pages hold in one process.
THREADS = 12
# How long a visitor may leave one part of a stream unread.
PATIENCE_SECONDS = 60


class Bridge:
    def __init__(self, site: WSGIApplication, at_once: int = 1) -> None:
        self.site = site
        pool = ThreadPoolExecutor(THREADS, thread_name_prefix="page")
        # Through asgiref, so that a view's `async_to_sync` comes back to the loop with the sockets.
        self.in_pool: Any = partial(sync_to_async, thread_sensitive=False, executor=pool)
        self.gate = Gate(THREADS, at_once)
        # Streams work one at a time, so that however many there are, pages find a thread.
        self.drawing = asyncio.Lock()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body, more = bytearray(), True
        while more and len(body) <= settings.LIMITS.request_bytes:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)
        environ = _environ(scope, bytes(body))
        try:
            async with self.gate.turn(len(body)):
                start, content = await self.in_pool(_answer)(self.site, environ)
        except OverloadedError:
            start, content = _answer(refusal, environ)
        await send({"type": "http.response.start", **start})
        if isinstance(content, bytes):
            await send({"type": "http.response.body", "body": content})
        else:
            await self.stream(content, receive, send)

    async def stream(self, response: Any, receive: Any, send: Any) -> None:
        """Any thread may draw the next part, so a stream must keep no cursor open between parts."""
        draw = self.in_pool(partial(next, iter(response), None))
        leaving = asyncio.create_task(_disconnection(receive))
        try:
            more = True
            while more and not leaving.done():
                async with self.drawing:
                    part = await draw()
                more = part is not None
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await send(
                        {"type": "http.response.body", "body": part or b"", "more_body": more}
                    )
        except TimeoutError:
            logger.info("A stream was left unread")
        except Exception:
            # Raised, it would stop Daphne from ever clearing away another finished request.
            logger.exception("A stream failed part-way")
        finally:
            leaving.cancel()
            await self.in_pool(response.close)()


def _answer(site: WSGIApplication, environ: WSGIEnvironment) -> tuple[dict[str, Any], Any]:
    """The status and headers, with the body if its length is known, or else its parts."""
    start: dict[str, Any] = {}

    def start_response(status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
        start["status"] = int(status[:3])
        start["headers"] = [
            (name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers
        ]

    response: Any = site(environ, start_response)
    # Daphne would send a stream's later parts even in answer to HEAD.
    wanted = environ["REQUEST_METHOD"] != "HEAD"
    if wanted and b"content-length" not in dict(start["headers"]):
        return start, response
    try:
        return start, b"".join(response) if wanted else b""
    finally:
        if hasattr(response, "close"):
            response.close()


async def _disconnection(receive: Any) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _environ(scope: Any, body: bytes) -> WSGIEnvironment:
    headers: dict[str, str] = {}
    for name, value in scope["headers"]:
        # X_Forwarded_For would pass for X-Forwarded-For.
        if b"_" not in name:
            key = "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
            earlier = headers[key] + ("; " if name == b"cookie" else ",") if key in headers else ""
            headers[key] = earlier + value.decode("latin-1")
    host, port = scope.get("server") or ("localhost", 80)
    return {
        **headers,
        "CONTENT_TYPE": headers.get("HTTP_CONTENT_TYPE", ""),
        # Counted, since a chunked body declares no length for LimitsMiddleware to judge.
        "CONTENT_LENGTH": str(len(body)),
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
        "asgi.scope": scope,
    }
