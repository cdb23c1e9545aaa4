"""What a player has been told is true, whatever happens to the server."""

import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPException
from random import Random
from threading import Barrier

import psutil
import pytest

from game.engine import referee
from tests.hosts.player import Player, Table
from tests.hosts.postgres import execute

COPIES = 20
MODES = ["draw", "block", "fives"]


def results_of(records):
    tally = Counter((record["mode"], referee(record).winner) for record in records)
    return {f"{mode} hard": (tally[mode, 0], tally[mode, 1]) for mode, _winner in tally}


@pytest.mark.slow
def test_two_servers_started_together_apply_twenty_copies_of_each_move_once(empty):
    with ExitStack() as stack:
        servers = [empty.server().launch() for _ in range(2)]
        for server in servers:
            stack.callback(server.stop)
        urls = [server.wait().url for server in servers]
        player = Player(urls[0]).start("fives")
        # Sessions are signed, so the second server knows the player only if it has the same key.
        assert player.twin(urls[1]).look() == player.table

        tabs = [player.twin(urls[copy % 2]) for copy in range(COPIES)]
        together = Barrier(COPIES)

        def send(tab, move):
            tab.table = player.table
            together.wait()
            return tab.send(move)

        pool = stack.enter_context(ThreadPoolExecutor(COPIES))
        while not player.finished:
            seq = player.table.seq
            answers = list(pool.map(send, tabs, [player.choose()] * COPIES))
            assert [answer.status for answer in answers] == [200] * COPIES
            assert player.look().seq == seq + 1
            assert all(Table.read(answer.text) == player.table for answer in answers)

        assert player.results() == results_of([player.record()])


class Diarist(Player):
    """Plays match after match, and remembers each move that was answered."""

    def __init__(self, url, seed):
        super().__init__(url, seed)
        self.answered = {}
        self.start(self.rng.choice(MODES))

    def move(self, move=None):
        move = self.choose()
        super().move(move)
        self.answered.setdefault(self.path, []).append(move)

    def play_until_cut_off(self):
        with pytest.raises((OSError, HTTPException)):  # noqa: PT012
            while True:
                self.finish().start(self.rng.choice(MODES))

    def come_back(self):
        last_seen, was_playing = self.table, self.path in self.answered and not self.finished
        table = self.look()
        if was_playing:
            # The one move in flight may have been saved without being answered.
            assert table == last_seen or table.seq == last_seen.seq + 1


@pytest.mark.slow
def test_every_answered_move_survives_kill_9(installation):
    rng = Random(7)
    with installation.server() as server, ThreadPoolExecutor(12) as pool:
        players = [Diarist(server.url, seed) for seed in range(12)]
        for _ in range(3):
            playing = [pool.submit(player.play_until_cut_off) for player in players]
            time.sleep(rng.uniform(0.5, 2))
            server.kill()
            for each in playing:
                each.result()
            server.start()
            for player in players:
                player.come_back()

        for player in pool.map(Diarist.finish, players):
            records = []
            for path, answered in player.answered.items():
                records.append(player.record(path))
                events = (each for one in referee(records[-1]).rounds for each in one.board.events)
                own = (str(each.move) for each in events if each.seat == 0)
                assert all(move in own for move in answered if move != "next"), "in order"
            assert player.results() == results_of(records)


def assert_refused_kindly(player):
    answer = player.send(player.choose())
    assert answer.status == 503
    assert answer.headers["Content-Type"].startswith("text/plain")
    assert "Nothing is lost" in answer.text


def assert_plays_on(player):
    before = player.table
    assert player.look() == before
    assert player.get("/healthz").status == 200
    assert player.finish().results() == results_of([player.record()])


@contextmanager
def sqlite_locked(installation, server):
    with closing(sqlite3.connect(installation.sqlite_file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def sqlite_disk_full(installation, server):
    """The kernel refuses the server any write past a file's first few kilobytes."""
    (process,) = server.workers
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (32 * 1024, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


@contextmanager
def postgres_disk_full(installation, server):
    """PostgreSQL's own error for a full disk, at a move's second write."""
    execute(
        installation.database_url,
        "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS"
        " 'BEGIN RAISE disk_full; END';"
        "CREATE TRIGGER full_disk BEFORE INSERT OR UPDATE ON game_round EXECUTE FUNCTION refuse()",
    )
    yield
    execute(installation.database_url, "DROP FUNCTION refuse CASCADE")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("installation", "trouble"),
    [
        ("sqlite", sqlite_locked),
        # Only Linux lets one process set another's limits.
        pytest.param("sqlite", sqlite_disk_full, marks=pytest.mark.servers),
        pytest.param("postgres", postgres_disk_full, marks=pytest.mark.servers),
    ],
    indirect=["installation"],
)
def test_a_move_that_cannot_be_saved_changes_nothing(installation, trouble):
    with installation.server() as server:
        player = Player(server.url).start()
        player.move()
        with trouble(installation, server):
            assert_refused_kindly(player)
        assert_plays_on(player)
        assert "OperationalError" in server.log


@pytest.mark.servers
def test_play_goes_on_after_postgres_crashes(on_postgres, postgres):
    with on_postgres.server() as server:
        player = Player(server.url).start()
        player.move()
        postgres.stop()
        try:
            assert_refused_kindly(player)
            assert player.get("/healthz").status == 503
            page = player.get(player.path)
            assert (page.status, page.headers["Retry-After"]) == (503, "5")
            assert "<h1>Back in a moment</h1>" in page.text
        finally:
            postgres.start()
        assert_plays_on(player)
