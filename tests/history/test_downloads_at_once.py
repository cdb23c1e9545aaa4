"""Unread downloads take only a few of a process's threads, and keep nobody else waiting."""

import pytest

from game.history import sending
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db(transaction=True)

UNDER_ASGI = {"asgi.scope": {"type": "http"}}


@pytest.fixture(params=["/history/records.jsonl", "/history/everything.jsonl"])
def download(request, monkeypatch):
    """Starts a download, which counts as long, and leaves it unread."""
    monkeypatch.setattr(sending, "SHORT", 0)
    answers = []

    def start(visitor, **host):
        answers.append(visitor.get(request.param, **host))
        return answers[-1]

    yield start
    for answer in answers:
        answer.close()


def with_a_match():
    visitor = Visitor()
    visitor.start()
    return visitor


def test_where_readers_hold_threads_long_downloads_take_turns(download):
    greedy, second, third = with_a_match(), with_a_match(), with_a_match()
    answers = [download(visitor) for visitor in [greedy, greedy, greedy, second, third]]
    assert [answer.status_code for answer in answers] == [200, 200, 429, 200, 429]
    assert "Too many downloads" in answers[-1].text
    assert answers[-1]["Retry-After"] == "60"

    answers[0].close()
    assert [download(third).getvalue().count(b'"format"') for _ in range(4)] == [1] * 4


def test_a_short_download_needs_no_turn(download, monkeypatch):
    assert [download(with_a_match()).status_code for _ in range(4)] == [200, 200, 200, 429]
    monkeypatch.undo()
    assert download(with_a_match()).getvalue().count(b'"format"') == 1


def test_where_readers_hold_no_thread_unread_downloads_hold_up_only_their_owner(download):
    greedy, *others, reader = (with_a_match() for _ in range(5))
    unread = [download(visitor, **UNDER_ASGI) for visitor in [greedy, greedy, greedy, *others]]
    assert [answer.status_code for answer in unread] == [200, 200, 429, 200, 200, 200]
    assert download(reader, **UNDER_ASGI).getvalue().count(b'"format"') == 1
