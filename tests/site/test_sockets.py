"""Who may open a table's socket, and what it carries."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.cases import both_ends, moment
from tests.site.visitor import Visitor, seated_at


def open_socket(site, path, visitor, origin):
    cookie = visitor.cookies.output(attrs=[], header="", sep=";").strip()
    address = f"{site.replace('http', 'ws')}{path}live/"
    return connect(address, origin=origin, additional_headers={"Cookie": cookie}, proxy=None)


def test_a_seated_player_hears_the_seq_and_nothing_else(site):
    visitor = seated_at(*moment(both_ends))
    with open_socket(site, visitor.url, visitor, site) as socket:
        assert json.loads(socket.recv(10)) == {"seq": visitor.match.seq, "asked": True}
        visitor.move("resign")
        socket.send(b"\xff anything at all")
        assert json.loads(socket.recv(10)) == {"seq": visitor.match.seq, "asked": True}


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
