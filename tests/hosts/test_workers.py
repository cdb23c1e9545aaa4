"""`dominoes serve` with two workers is one site, whatever becomes of either."""

import json
import shutil
import signal
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import psutil
import pytest

from tests.hosts.installation import Installation
from tests.hosts.player import Player
from tests.servers import COMMANDS

pytestmark = pytest.mark.skipif(not psutil.LINUX, reason="needs connections dealt to every worker")

SIGNUPS = 3


def until(condition):
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def both_workers(server):
    until(lambda: len(server.workers) == 2)
    return server.workers


def holds(worker, connection):
    port = connection.getsockname()[1]
    return any(each.raddr and each.raddr.port == port for each in worker.net_connections())


def served_by(worker, player):
    """The player, on a connection that this worker holds."""

    def reconnect():
        player.connection.close()
        assert player.get("/healthz").status == 200
        return holds(worker, player.connection.sock)

    until(reconnect)
    return player


@contextmanager
def listening_at(worker, player):
    tab = served_by(worker, player.twin())
    with player.socket(sock=tab.connection.sock) as live:
        live.recv(30)
        yield live


def two_friends(server):
    """The one whose turn it is comes first."""
    host = Player(server.url).start("block", "friend")
    guest = Player(server.url, 1).join(host.invitation())
    return (host, guest) if host.look().moves else (guest, host)


def assert_live_both_ways(server):
    for workers in (both_workers(server), both_workers(server)[::-1]):
        mover, watcher = two_friends(server)
        with listening_at(workers[0], watcher) as live:
            seq = served_by(workers[1], mover).move().seq
            while (news := json.loads(live.recv(30)))["seq"] < seq:
                pass
            assert (news["seq"], news.get("asked")) == (seq, None)


def signing_up(server, worker, address):
    visitor = Player(server.url, headers={"X-Forwarded-For": address})
    return served_by(worker, visitor).post("/accounts/signup/").status


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def refuses(port):
    with socket.socket() as visitor:
        return visitor.connect_ex(("127.0.0.1", port)) != 0


@pytest.fixture(scope="module")
def server(tmp_path_factory, migrated_sqlite):
    site = Installation(tmp_path_factory.mktemp("workers")).with_static_files()
    shutil.copy(migrated_sqlite, site.sqlite_file)
    with site.server("workers", DOMINOES_LIMITS=f"signups={SIGNUPS}") as server:
        yield server
    assert (server.process.returncode, "Traceback" in server.log) == (0, False)


def test_visitors_are_spread_over_the_workers(server):
    visitors = [Player(server.url) for _ in range(80)]
    assert {visitor.get("/healthz").status for visitor in visitors} == {200}
    for worker in both_workers(server):
        assert sum(bool(each.raddr) for each in worker.net_connections()) >= 15


def test_a_move_in_one_worker_is_heard_in_the_other(server):
    assert_live_both_ways(server)


@pytest.mark.servers
def test_a_move_is_heard_in_the_other_worker_on_postgres(on_postgres):
    with on_postgres.server("workers") as server:
        assert_live_both_ways(server)


def test_a_limit_is_the_whole_sites(server):
    answers = [signing_up(server, each, "203.0.113.1") for each in both_workers(server) * 3]
    assert answers == [200] * SIGNUPS + [429] * 3


def test_workers_that_die_are_replaced_and_forget_nothing(server):
    player, old = Player(server.url).start(), both_workers(server)
    assert [signing_up(server, old[0], "203.0.113.2") for _ in range(SIGNUPS)] == [200] * SIGNUPS
    for worker in old:
        worker.kill()
    until(lambda: not set(old) & set(server.workers))
    assert [signing_up(server, new, "203.0.113.2") for new in both_workers(server)] == [429, 429]
    assert player.finish().finished
    assert_live_both_ways(server)
    assert f"Worker {old[0].pid} ended (-9) and is replaced" in server.log


def test_a_second_server_cannot_share_the_port(server, on_sqlite):
    failed = on_sqlite.python("manage.py", "serve", "--workers", 2, "--port", server.port)
    assert f"port {server.port} (Address already in use)" in failed.stderr


@pytest.mark.slow
@pytest.mark.parametrize("stop", ["SIGTERM", "Ctrl-C"])
def test_stopping_finishes_the_move_in_hand(on_sqlite, stop):
    with on_sqlite.server("workers") as server, ThreadPoolExecutor(1) as pool:
        player, workers = Player(server.url).start(), both_workers(server)
        idle = served_by(workers[0], player.twin())
        served_by(workers[0], player)
        with closing(sqlite3.connect(on_sqlite.sqlite_file)) as other_writer:
            other_writer.execute("BEGIN IMMEDIATE")
            move = pool.submit(player.move)
            with pytest.raises(TimeoutError):
                move.result(0.5)
            assert idle.look() == player.table, "a blocked write holds up nobody else"
            # A terminal signals the whole family.
            for process in [server.process, *workers] if stop == "Ctrl-C" else [server.process]:
                process.send_signal(signal.SIGINT if stop == "Ctrl-C" else signal.SIGTERM)
            until(lambda: refuses(server.port))
            with pytest.raises(ConnectionError):
                idle.look()
        seq = move.result().seq
        assert server.process.wait(30) == 0
    assert all(map(has_ended, workers))
    assert server.log.splitlines()[-1].startswith("Play at")
    assert [file.name for file in on_sqlite.folder.glob("*.sqlite3*")] == ["dominoes.sqlite3"]
    with closing(sqlite3.connect(on_sqlite.sqlite_file)) as database:
        assert database.execute("SELECT seq FROM game_match").fetchall() == [(seq,)]


@pytest.mark.slow
def test_no_worker_outlives_a_parent_that_is_killed(on_sqlite):
    with on_sqlite.server("workers") as server:
        workers = both_workers(server)
        for worker in workers:
            served_by(worker, Player(server.url))
        server.kill()
        until(lambda: all(map(has_ended, workers)) and refuses(server.port))
        socket.create_server(("127.0.0.1", server.port)).close()


@pytest.mark.slow
def test_a_worker_that_cannot_live_is_not_restarted_in_a_hot_loop(on_sqlite):
    broken = "import sys; sys.modules['daphne.server'] = None; import dominoes_site.cli as c"
    command = COMMANDS["serve"].replace("manage.py", f'-c "{broken}; c.main()"')
    with on_sqlite.server(command) as server:
        until(lambda: "is replaced" in server.log)
        time.sleep(1)
    assert server.log.count("is replaced") <= 5


@pytest.mark.slow
def test_a_system_that_cannot_fork_serves_in_one_process(on_sqlite):
    without_fork = "import os, dominoes_site.cli as c; del os.fork; c.main()"
    with on_sqlite.server(f'{{python}} -c "{without_fork}" serve --port {{port}}') as server:
        mover, watcher = two_friends(server)
        (only,) = server.workers
        assert only.pid == server.process.pid
        with listening_at(only, watcher) as live:
            assert mover.move().seq == json.loads(live.recv(30))["seq"]
    assert server.process.returncode == 0


@pytest.mark.slow
@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_an_ipv6_proxy_is_known_by_its_address(on_sqlite):
    server = on_sqlite.server(COMMANDS["workers"] + " --host ::1", DOMINOES_LIMITS="signups=1")
    server.host = "::1"
    with server:
        url = f"http://[::1]:{server.port}"
        addresses = ["203.0.113.1", "203.0.113.2", "203.0.113.1"]
        visitors = [Player(url, headers={"X-Forwarded-For": each}) for each in addresses]
        assert [each.post("/accounts/signup/").status for each in visitors] == [200, 200, 429]
