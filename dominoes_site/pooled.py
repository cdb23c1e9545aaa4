"""Django's pages under ASGI, at close to their cost under WSGI.

Django's own handler starts a thread and a database connection for each request, and crosses
between that thread and the event loop twice for each middleware. Every view here is synchronous,
so this one crosses once, to a thread that stays and keeps its connection.
"""

from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.http import HttpResponseBase, StreamingHttpResponse
from django.urls import set_script_prefix

# Also the most database connections that pages hold in one process.
THREADS = 12


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        pool = ThreadPoolExecutor(THREADS, thread_name_prefix="page")
        self.answer_in_pool = sync_to_async(self.answer, thread_sensitive=False, executor=pool)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body = BytesIO()
        more = True
        while more and body.tell() <= settings.LIMITS.request_bytes:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body.write(message.get("body", b""))
            more = message.get("more_body", False)
        response = await self.answer_in_pool(scope, body, send)
        if not response.streaming:
            await self.send_response(response, send)

    def answer(self, scope: Any, body: BytesIO, send: Any) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        size = body.tell()
        body.seek(0)
        request, refusal = self.create_request(scope, body)
        if request is None:
            assert refusal is not None  # noqa: S101
            return refusal
        # A chunked body declares no length for LimitsMiddleware to judge.
        request.META["CONTENT_LENGTH"] = str(size)
        response = self.get_response(request)
        try:
            if isinstance(response, StreamingHttpResponse):
                if not response.is_async:
                    response.streaming_content = _from_this_thread(iter(response))
                async_to_sync(self.send_response)(response, send)
        finally:
            response.close()
        return response


async def _from_this_thread(parts: Iterator[bytes]) -> AsyncIterator[bytes]:
    """A stream may read the database, so it is drawn in the thread that holds the connection."""
    draw = sync_to_async(lambda: next(parts, None))
    while (part := await draw()) is not None:
        yield part
