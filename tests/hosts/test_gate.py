"""Who runs when under the bridge, and what is said to those for whom there is no time."""

import asyncio
from threading import Event

import pytest
from django.urls import clear_script_prefix

from dominoes_site.serving import entrance, gate
from dominoes_site.serving.bridge import THREADS, Bridge
from tests.hosts.test_channel_layer import run


class Site:
    """Stands in for Django. A request for /blocked waits until it is let go."""

    def __init__(self):
        self.bridge = Bridge(self.application)
        self.let_go = Event()
        self.begun = []

    def application(self, environ, start_response):
        self.begun.append(environ["PATH_INFO"])
        if environ["PATH_INFO"] == "/blocked":
            assert self.let_go.wait(30)
        start_response("200 OK", [("Content-Length", "2")])
        return [b"ok"]

    async def answer(self, path, headers, body):
        scope = {"method": "POST", "path": path, "http_version": "1.1", "query_string": b""}
        incoming, sent = asyncio.Queue(), asyncio.Queue()
        incoming.put_nowait({"type": "http.request", "body": body})
        await self.bridge(scope | {"headers": headers}, incoming.get, sent.put)
        start, content = sent.get_nowait(), sent.get_nowait()
        return start["status"], dict(start["headers"]), content["body"].decode()

    def ask(self, path, headers=(), body=b""):
        return asyncio.create_task(self.answer(path, headers, body))

    async def statuses(self, requests):
        self.let_go.set()
        return [status for status, *_ in await asyncio.gather(*requests)]


@pytest.fixture
def site(monkeypatch):
    # Or it would go on beating in the databases of later tests.
    monkeypatch.setattr(entrance.timekeeper, "start", lambda: None)
    site = Site()
    yield site
    site.let_go.set()
    clear_script_prefix()


def test_requests_run_one_at_a_time_in_the_order_they_came(site, monkeypatch):
    monkeypatch.setattr(gate, "SLOW_SECONDS", 60)
    paths = ["/blocked", *(f"/{number}" for number in range(2 * THREADS))]

    async def scenario():
        requests = [site.ask(path) for path in paths]
        done, _waiting = await asyncio.wait(requests, timeout=0.1)
        assert not done
        return await site.statuses(requests)

    assert run(scenario()) == [200] * len(paths)
    assert site.begun == paths


def test_slow_requests_hold_up_nobody_while_a_thread_is_left(site):
    async def scenario():
        blocked = [site.ask("/blocked") for _ in range(THREADS - 1)]
        assert (await site.ask("/quick"))[0] == 200
        return await site.statuses(blocked)

    assert run(scenario()) == [200] * (THREADS - 1)


def test_a_request_that_queued_too_long_is_refused_untouched_in_its_language(site, monkeypatch):
    monkeypatch.setattr(gate, "QUEUE_SECONDS", 0.05)

    async def scenario():
        blocked = [site.ask("/blocked") for _ in range(THREADS)]
        page = await site.ask("/late", [(b"accept-language", b"es")])
        sentence = await site.ask("/late", [(b"hx-request", b"true")])
        assert await site.statuses([*blocked, site.ask("/after")]) == [200] * (THREADS + 1)
        return page, sentence

    (status, headers, page), (_, _, sentence) = run(scenario())
    assert (status, headers[b"retry-after"], headers[b"content-language"]) == (503, b"5", b"es")
    assert '<html lang="es"' in page
    assert sentence == "The site is very busy just now. Nothing is lost: try again in a moment."
    assert "/late" not in site.begun


def test_the_queue_holds_only_so_much(site):
    body = bytes(gate.QUEUE_BYTES // 64 - gate.REQUEST_BYTES)

    async def scenario():
        blocked = [site.ask("/blocked") for _ in range(THREADS)]
        queued = [site.ask("/large", body=body) for _ in range(64)]
        assert (await site.ask("/one-more"))[0] == 503
        return await site.statuses(blocked + queued)

    assert run(scenario()) == [200] * (THREADS + 64)
