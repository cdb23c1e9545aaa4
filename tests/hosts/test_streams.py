"""A download goes no faster than it is read, holds no thread, and stops when its reader does."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, IncompleteRead

import pytest

from dominoes_site.serving.bridge import THREADS
from tests.hosts.player import Player
from tests.hosts.streams import PARTS
from tests.servers import Server


@pytest.fixture(
    scope="module", params=["serve", pytest.param("uvicorn", marks=pytest.mark.servers)]
)
def server(request, tmp_path_factory):
    own_database = f"sqlite:///{tmp_path_factory.mktemp('streams')}/db"
    variables = {"DJANGO_SETTINGS_MODULE": "tests.hosts.streams", "DATABASE_URL": own_database}
    with Server(request.param, **variables) as server:
        yield server


def begin(server, path):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("GET", path, headers={"Connection": "close"})
    return connection.getresponse()


def tally(server, name):
    return json.loads(Player(server.url).get("/").text).get(name, 0)


def wait_for_endings(server, count):
    deadline = time.monotonic() + 30
    while tally(server, "ended") < count:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_unread_streams_wait_without_a_thread_and_end_with_their_readers(server):
    drawn, ended = tally(server, "drawn"), tally(server, "ended")
    read, *unread = [begin(server, "/long/") for _ in range(THREADS + 2)]
    assert len(read.read()) == PARTS * 2**16
    for each in unread:
        each.close()
    wait_for_endings(server, ended + THREADS + 2)
    assert tally(server, "drawn") - drawn - PARTS < len(unread) * PARTS / 2


def test_streams_take_turns_to_work_and_so_leave_the_other_threads_to_pages(server):
    with ThreadPoolExecutor(6) as readers:
        bodies = readers.map(lambda _: begin(server, "/laborious/").read(), range(6))
        assert list(bodies) == [b"done"] * 6
    assert tally(server, "most at work") == 1


def test_a_stream_left_unread_is_cut_off(server):
    ended = tally(server, "ended")
    with begin(server, "/long/?patience=0.2") as unread:
        wait_for_endings(server, ended + 1)
        with pytest.raises((IncompleteRead, ConnectionResetError)):
            unread.read()


def test_a_stream_that_fails_does_not_look_whole(server):
    with pytest.raises((IncompleteRead, ConnectionResetError)):
        begin(server, "/broken/").read()
    assert "ZeroDivisionError" in server.log


def test_head_draws_nothing_and_leaves_the_connection_fit_for_use(server):
    player, drawn = Player(server.url), tally(server, "drawn")
    assert player.request("HEAD", "/long/").status == 200
    assert json.loads(player.get("/").text).get("drawn", 0) == drawn
