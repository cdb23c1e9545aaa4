"""Who may open a table's socket, and what it carries."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from django.db import transaction
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from game.live.consumers import SOCKETS_A_PLAYER, SOCKETS_A_SEAT
from game.models import Match
from tests.cases import both_ends, moment
from tests.company import in_the_room, invitation, joined, wait
from tests.hosts.player import Player
from tests.servers import Server
from tests.visitor import Visitor, seated_at


def open_socket(site, path, visitor, origin):
    cookie = visitor.cookies.output(attrs=[], header="", sep=";").strip()
    address = f"{site.replace('http', 'ws')}{path}live/"
    return connect(address, origin=origin, additional_headers={"Cookie": cookie}, proxy=None)


def listening(player, sockets):
    socket = sockets.enter_context(player.socket())
    assert json.loads(socket.recv(10)) == {"seq": player.table.seq, "asked": True}
    return socket


@pytest.fixture
def sockets():
    with ExitStack() as stack:
        yield stack


def test_a_seated_player_hears_the_seq_and_nothing_else(site, sockets):
    host = Player(site).start(level="friend")
    friend = Player(site).join(host.invitation())
    host.look()
    socket = listening(host, sockets)
    Player(site).start().move("resign")
    seq = friend.move("resign").seq
    heard = json.loads(socket.recv(10))
    # The sweep may read the move between its commit and its announcement, which must still come.
    if heard == {"seq": seq, "asked": True}:
        heard = json.loads(socket.recv(10))
    assert heard == {"seq": seq}
    socket.send(b"\xff anything at all")
    assert json.loads(socket.recv(10)) == {"seq": seq, "asked": True}


@pytest.fixture
def one_worker(transactional_db):
    """Each process counts its own sockets."""
    with Server.on_test_database() as server:
        yield server.url


def test_a_seat_has_only_so_many_sockets_and_takes_none_of_the_friends(one_worker, sockets):
    host = Player(one_worker).start(level="friend")
    friend = Player(one_worker).join(host.invitation())
    host.look()
    first, *_others = [listening(host, sockets) for _ in range(SOCKETS_A_SEAT)]
    with pytest.raises(InvalidStatus, match="403"):
        listening(host, sockets)
    first.close()
    listening(friend, sockets)
    listening(host, sockets)


def test_a_player_has_only_so_many_sockets(one_worker, sockets):
    player = Player(one_worker)
    for number in range(SOCKETS_A_PLAYER):
        listening(player if number % SOCKETS_A_SEAT else player.start(), sockets)
    with pytest.raises(InvalidStatus, match="403"):
        listening(player.start(), sockets)


def test_a_socket_that_asks_too_fast_is_closed(site):
    visitor = seated_at(*moment(both_ends))

    def pester(socket):
        for _ in range(500):
            socket.recv(10)
            socket.send("seq")

    with open_socket(site, visitor.url, visitor, site) as socket, pytest.raises(ConnectionClosed):
        pester(socket)


def test_everyone_else_is_refused(site):
    visitor, stranger = seated_at(*moment(both_ends)), Visitor()
    stranger.become_guest()
    attempts = [
        (visitor.url, Visitor(), site),
        (visitor.url, stranger, site),
        (visitor.url, visitor, "https://elsewhere.example"),
        (visitor.url, visitor, "http://127.0.0.1:1"),
        (visitor.url, visitor, "null"),
        ("/play/nothing/", visitor, site),
        ("/nowhere/", visitor, site),
    ]
    for attempt in attempts:
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(site, *attempt)


def test_a_reaction_reaches_the_seated_and_not_someone_whose_seat_was_freed(site, sockets):
    host, link = invitation("latin")
    people = [host, joined(link), joined(link)]
    own, freed = (
        sockets.enter_context(open_socket(site, host.url, each, site)) for each in people[1:]
    )
    seq = in_the_room(host, free=2)["seq"]
    host.send("react/", reaction="ha")
    while "said" not in (news := json.loads(own.recv(10))):
        pass
    assert (news["seq"], news["said"][0]["reaction"]) == (int(seq), "ha")
    assert not any("said" in frame for frame in freed)


def test_a_socket_is_answered_while_every_write_is_blocked(site, sockets):
    host = Player(site).start(level="friend")
    friend = Player(site).join(host.invitation())
    wait(minutes=1)
    seq = host.look().seq
    socket = listening(host, sockets)
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        Match.objects.update(custom=False)
        blocked = pool.submit(friend.send, "resign")
        for _ in range(3):
            socket.send("seq")
            assert json.loads(socket.recv(10)) == {"seq": seq, "asked": True}
            assert host.twin().look().seq == seq
        assert not blocked.done()
    assert friend.see(blocked.result()).phase == "match-over"


def test_only_a_table_with_company_opens_a_socket(site):
    alone, host = Player(site).start(), Player(site).start(level="friend")
    Player(site).join(host.invitation())
    assert ["data-socket" in each.get(each.path).text for each in (alone, host)] == [False, True]
