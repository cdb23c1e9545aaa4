"""Our ASGI handler, asked directly. The module is its own URL configuration."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import include, path

from dominoes_site.pooled import PooledHandler
from game.models import LevelSettings

pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db(transaction=True)]


def levels(request):
    return StreamingHttpResponse(row.level for row in LevelSettings.objects.iterator(1))


urlpatterns = [
    path("levels/", levels),
    path("echo/", lambda request: HttpResponse(request.body)),
    path("bug/", lambda request: 1 / 0),
    path("", include("dominoes_site.urls")),
]
handler500 = "dominoes_site.errors.server_error"


@pytest.fixture
def ask(monkeypatch):
    # The pool's threads would otherwise keep the test database open.
    monkeypatch.setitem(connection.settings_dict, "CONN_MAX_AGE", 0)

    def messages_sent(path, *received):
        scope = {"type": "http", "method": "GET", "path": path, "server": ("localhost", 80)}
        incoming, sent = asyncio.Queue(), asyncio.Queue()
        for message in received or [{"type": "http.request"}]:
            incoming.put_nowait(message)
        with ThreadPoolExecutor(1) as own_loop:
            own_loop.submit(asyncio.run, PooledHandler()(scope, incoming.get, sent.put)).result()
        return [sent.get_nowait() for _ in range(sent.qsize())]

    return messages_sent


def part(body, more):
    return {"type": "http.request", "body": body, "more_body": more}


def test_a_body_arrives_whole(ask):
    _start, body = ask("/echo/", part(b"6-", True), part(b"4", False))
    assert body["body"] == b"6-4"


def test_half_a_request_is_not_acted_on(ask):
    assert ask("/echo/", part(b"6-", True), {"type": "http.disconnect"}) == []


def test_a_stream_from_the_database_is_sent_piece_by_piece(ask):
    _start, *pieces, _end = ask("/levels/")
    assert sorted(piece["body"] for piece in pieces) == [b"easy", b"expert", b"hard", b"normal"]


def test_a_bug_is_a_500_that_reaches_the_log_and_not_the_page(ask, caplog):
    start, body = ask("/bug/")
    assert start["status"] == 500
    assert b"Something went wrong" in body["body"]
    assert b"ZeroDivisionError" not in body["body"]
    assert "ZeroDivisionError" in caplog.text
