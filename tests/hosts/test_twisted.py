"""What goes wrong beneath Daphne is not lost."""

import shlex
import socket

import pytest

from tests.hosts.player import Player

SERVE_WITH_A_CHANGED_TWISTED = """
from twisted.web.http import HTTPChannel
from dominoes_site.cli import main

del HTTPChannel.allHeadersReceived
main()
"""


@pytest.mark.slow
def test_an_error_in_twisted_is_in_the_log(on_sqlite):
    command = f"{{python}} -c {shlex.quote(SERVE_WITH_A_CHANGED_TWISTED)} serve --port {{port}}"
    with on_sqlite.server(command) as server, pytest.raises(ConnectionError):
        Player(server.url).get("/")
    assert "CRITICAL twisted:" in server.log
    assert "no attribute 'allHeadersReceived'" in server.log


@pytest.mark.slow
def test_stopping_during_a_half_sent_request_logs_no_error(on_sqlite):
    with socket.socket() as visitor, on_sqlite.server() as server:
        visitor.connect(("127.0.0.1", server.port))
        visitor.sendall(b"GET / HTTP/1.1\r\n")
        assert Player(server.url).get("/healthz").status == 200
    assert (server.process.returncode, "Traceback" in server.log) == (0, False)
