"""A clock runs under every host with no browser open, and stops while the site does."""

import sqlite3
import time
from contextlib import closing

import pytest

from tests.hosts.player import Player, tags

pytestmark = pytest.mark.servers


def in_sqlite(site, statement):
    with closing(sqlite3.connect(site.sqlite_file, timeout=30)) as database, database:
        return database.execute(statement).fetchone()


def clocked_table(url):
    host = Player(url)
    host.sit(host.post("/play/", mode="block", level="friend", clock=300))
    Player(url).join(host.invitation())
    host.look()
    return host


@pytest.mark.parametrize("host", ["workers", "daphne", "uvicorn", "gunicorn"])
def test_a_deadline_takes_effect_on_a_server_that_has_had_no_request(on_sqlite, host):
    with on_sqlite.server("gunicorn") as first:
        before = clocked_table(first.url).table.seq
    with on_sqlite.server(host) as server:
        give_up = time.monotonic() + 60
        while in_sqlite(on_sqlite, "SELECT seq FROM game_match") == (before,):
            # Again each time, since a server that has just started gives back an outage.
            in_sqlite(
                on_sqlite, f"UPDATE game_match SET deadline = datetime() WHERE seq = {before}"
            )
            assert time.monotonic() < give_up
            time.sleep(0.3)
        assert in_sqlite(on_sqlite, "SELECT seq FROM game_match") == (before + 1,)
    assert "Traceback" not in server.log


def test_a_restart_in_mid_turn_costs_the_player_nothing(on_sqlite):
    with on_sqlite.server("workers") as server:
        player = clocked_table(server.url)
        while not in_sqlite(on_sqlite, "SELECT 1 FROM game_heartbeat"):
            time.sleep(0.1)
    for table, columns in {"match": "moved_at deadline", "heartbeat": "well_at reached_at"}.items():
        earlier = ", ".join(f"{each} = datetime({each}, '-1 hour')" for each in columns.split())
        in_sqlite(on_sqlite, f"UPDATE game_{table} SET {earlier}")
    with on_sqlite.server("workers") as server:
        while in_sqlite(on_sqlite, "SELECT 1 FROM game_match WHERE deadline < datetime()"):
            time.sleep(0.1)
        (table,) = tags(player.twin(server.url).get(player.path).text, "data-table")
    assert int(table["data-seq"]) == player.table.seq
    assert 240 < int(table["data-clock"]) <= 300
