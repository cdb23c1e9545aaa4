"""Time reports, first and kept, and the moves that another player makes meanwhile.

Pytest runs it, for the sake of the tests' database: pytest -s benchmarks/reports.py
"""

import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import count
from statistics import median

import pytest
from django.db import connections

from game.computer.levels import warm_up
from tests.coach.matches import careless
from tests.hosts.player import Player
from tests.servers import COMMANDS, Server
from tests.visitor import Visitor, seated_at

pytest_plugins = ["tests.conftest"]

ROUNDS = 10
TABLES = [("draw", 150), ("fives", 150), ("american", 250), ("latin", 200)]
HOSTS = {"serve": "serve", "gunicorn": COMMANDS["gunicorn"] + " --workers 2"}
DROPPED = 14


def timed(action):
    """Seconds by the clock, and of this thread's processor time."""
    began = time.perf_counter(), time.thread_time()
    action()
    return time.perf_counter() - began[0], time.thread_time() - began[1]


def move_times(player, going_on):
    times = []
    while going_on(times):
        page = player.start() if player.match.finished else player.look()
        times.append(timed(lambda page=page: player.move(page.moves[0]))[0])
    return times


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("mode", "target"), TABLES)
def test_time_a_report(mode, target):
    warm_up()
    records = (careless(mode, seed, target=target) for seed in count())
    record = next(each for each in records if len(each["rounds"]) >= ROUNDS)
    reader, other, player = seated_at(record), seated_at(record), Visitor()
    seated_at(careless(target=50)).look("report/")
    first, kept = (timed(lambda: reader.look("report/")) for _ in range(2))
    player.start()
    alone = move_times(player, lambda times: len(times) < 20)
    with ThreadPoolExecutor(1) as pool:
        report = pool.submit(other.look, "report/")
        beside = move_times(player, lambda _: not report.done())
        pool.submit(connections.close_all)
    print(
        f"\n{mode}, {len(record['rounds'])} rounds: first {first[0]:.2f} s"
        f" ({first[1]:.2f} of processor), kept {kept[0]:.2f} s ({kept[1]:.2f});"
        f" a move {1000 * median(alone):.0f} ms alone, {1000 * median(beside):.0f} ms meanwhile"
    )


def request_and_drop(server, path):
    visitors = [HTTPConnection("127.0.0.1", server.port) for _ in range(DROPPED)]
    for each in visitors:
        each.request("GET", path)
    time.sleep(0.05)  # or the server may see the drop before it begins
    for each in visitors:
        each.close()


def served_move_times(player, seconds):
    times, until = [], time.monotonic() + seconds
    while time.monotonic() < until:
        if player.finished:
            player.start()
        times.append(1000 * timed(player.move)[0])
        time.sleep(0.05)
    return f"median {median(times):.0f} ms, slowest {max(times):.0f} of {len(times)}"


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("host", HOSTS)
def test_time_moves_during_dropped_reports(host):
    record = careless("draw", award="point", target=12)
    report = f"{seated_at(record).url}report/"
    with Server.on_test_database(HOSTS[host]) as server:
        player = Player(server.url).start()
        served_move_times(player, 3)
        alone = served_move_times(player, 3)
        request_and_drop(server, report)
        meanwhile = served_move_times(player, 4)
    print(
        f"\n{host}, {len(record['rounds'])} rounds: a move alone, {alone};"
        f" after {DROPPED} dropped reports, {meanwhile}"
    )


@pytest.mark.django_db
def test_time_a_report_on_five_hundred_rounds():
    warm_up()
    record = careless("block", award="point", target=250)
    reader, requests, began = seated_at(record), 1, time.thread_time()
    while "Refresh" in reader.get(f"{reader.url}report/"):
        requests += 1
    judging, kept = time.thread_time() - began, timed(lambda: reader.get(f"{reader.url}report/"))
    print(
        f"\n{len(record['rounds'])} rounds: {judging:.0f} s of processor in {requests} requests,"
        f" then kept {kept[0]:.2f} s ({kept[1]:.2f})"
    )
