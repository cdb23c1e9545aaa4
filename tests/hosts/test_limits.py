"""Past a limit, the answer is a quick and clear 413 or 429."""

import json
import signal
import time
from itertools import repeat

import pytest
from django.test import Client
from django.urls import resolve, reverse
from websockets.exceptions import ConnectionClosed

from dominoes_site.environment import Limits
from dominoes_site.serving import limits
from tests.hosts.player import Player
from tests.servers import Server

NEW_MATCH = {"mode": "block", "level": "easy", "target": 50}
MEGABYTE = 1024 * 1024
ARGUMENTS = {
    **{route: ["nomatch"] for route in ("join", "rematch", "hint", "report")},
    "set_up": ["block"],
    "review": ["nomatch", 1],
    "retry": ["nomatch", 1, 0],
    "practice": [1],
}


def start(address="203.0.113.5", **headers):
    return Client().post("/play/", NEW_MATCH, REMOTE_ADDR=address, headers=headers)


RATES = {
    **{("POST", route): "matches" for route in ("start", "set_up", "join", "rematch")},
    **{
        ("POST", route): "signins"
        for route in ("login", "admin:login", "change_email", "password_change", "staff_password")
    },
    ("POST", "delete_everything"): "signins",
    ("POST", "signup"): "signups",
    ("POST", "password_reset"): "resets",
    ("POST", "hint"): "hints",
    **{
        (method, route): "reviews"
        for method in ("GET", "HEAD", "POST")
        for route in ("review", "report", "retry", "puzzle", "practice")
    },
}


@pytest.mark.parametrize(("method", "route"), RATES)
def test_each_rate_refuses_the_request_after_its_last(client, settings, db, method, route):
    settings.LIMITS = Limits(**{RATES[method, route]: 2})
    path = reverse(route, args=ARGUMENTS.get(route))
    answers = [client.generic(method, path) for _ in range(3)]
    assert [answer.status_code == 429 for answer in answers] == [False, False, True]
    assert answers[-1]["Retry-After"] == "60"


def test_a_refusal_is_a_page_or_for_htmx_one_sentence(settings, db):
    settings.LIMITS = Limits(matches=1)
    assert start().status_code == 302
    message = "Too many new matches from your network. Try again in a minute."
    page, sentence = start(), start(hx_request="true")
    assert (page.status_code, sentence.status_code) == (429, 429)
    assert message in page.text
    assert "<h1>" in page.text
    assert (sentence.text, sentence["Content-Type"]) == (message, "text/plain; charset=utf-8")


def test_the_allowance_comes_back_after_a_minute(settings, db, monkeypatch):
    settings.LIMITS = Limits(matches=1)
    assert [start().status_code, start().status_code] == [302, 429]
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    assert start().status_code == 302


def test_a_limit_belongs_to_an_address_that_cannot_be_forged(settings, db):
    settings.LIMITS = Limits(matches=1)
    assert start().status_code == 302
    assert start(x_forwarded_for="198.51.100.1").status_code == 429
    assert start("127.0.0.1", x_forwarded_for="198.51.100.1, 203.0.113.5").status_code == 429
    assert start("203.0.113.6").status_code == 302
    one_subscriber = ["2001:db8::1", "2001:db8::2"]
    assert [start(address).status_code for address in one_subscriber] == [302, 429]


@pytest.mark.servers
def test_processes_share_their_counts_through_redis_and_count_alone_without_it(on_sqlite):
    def statuses(*servers):
        return [Player(server.url).post("/play/", **NEW_MATCH).status for server in servers]

    with Server("redis") as redis:
        variables = {"REDIS_URL": f"redis://127.0.0.1:{redis.port}", "DOMINOES_LIMITS": "matches=2"}
        with on_sqlite.server(**variables) as first, on_sqlite.server(**variables) as second:
            assert statuses(first, second, first, second) == [302, 302, 429, 429]
            redis.process.send_signal(signal.SIGSTOP)
            assert statuses(first, first, first) == [302, 302, 429]
            redis.kill()
            assert Player(second.url).start().move("resign").phase == "match-over"
            assert statuses(second, second) == [302, 429]


def test_a_classroom_of_forty_meets_no_limit(rf):
    """In one minute each pupil does all of this, a hint on every move among it."""
    minute = {
        ("POST", "/play/"): 5,
        ("POST", reverse("signup")): 3,
        ("POST", reverse("login")): 3,
        ("POST", reverse("password_reset")): 1,
        ("POST", reverse("hint", args=["nomatch"])): 20,
        ("GET", reverse("review", args=["nomatch", 1])): 6,
    }
    middleware = limits.LimitsMiddleware(None)
    for (method, path), times in minute.items():
        request = rf.generic(method, path)
        view = resolve(path).func
        assert not any(middleware.process_view(request, view) for _ in range(40 * times)), path


def test_django_refuses_a_large_body_on_any_host(client, settings):
    answer = client.post("/play/", {"mode": "x" * settings.LIMITS.request_bytes})
    assert answer.status_code == 413
    assert "at most 262144 bytes" in answer.text


@pytest.mark.parametrize("host", ["serve", pytest.param("uvicorn", marks=pytest.mark.servers)])
def test_a_server_takes_in_no_more_than_the_limit(on_sqlite, host):
    with on_sqlite.server(host) as server:
        player = Player(server.url).start()
        (process,) = server.workers
        before = process.memory_info().rss
        for length in [{"Content-Length": str(200 * MEGABYTE)}, {}]:
            answer = player.request("POST", "/play/", repeat(bytes(MEGABYTE), 200), length)
            assert answer.status == 413
            assert "at most 262144 bytes" in answer.text
        assert process.memory_info().rss - before < 20 * MEGABYTE
        assert player.finish().finished


def test_serve_answers_413_before_the_body_is_sent_and_closes_a_socket_that_says_too_much(site):
    promised = Player(site).request("POST", "/play/", headers={"Content-Length": str(10**12)})
    assert promised.status == 413

    player = Player(site).start()
    with player.socket() as socket:
        socket.recv(30)
        socket.send("x" * 1024)
        assert json.loads(socket.recv(30))["seq"] == player.table.seq
        socket.send("x" * 1025)
        with pytest.raises(ConnectionClosed):
            socket.recv(30)
