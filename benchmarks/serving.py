"""Measures real servers over loopback. docs/performance.md gives the method and the figures.

python -m benchmarks.serving [MEASURE ...]
"""

import json
import os
import shutil
import time
from argparse import ArgumentParser
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from itertools import count, cycle, islice
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import django

from benchmarks.crowd import MODES, Crowd, percentile
from tests.hosts.installation import Installation
from tests.hosts.player import Player
from tests.hosts.postgres import Postgres
from tests.servers import Server

STORED_MATCHES = 100_000
STOCKED, PLAIN = f", {STORED_MATCHES:,} stored", ", Django's handler"
PLAIN_DAPHNE = "{python} -m daphne -v 0 -p {port} benchmarks.plain_asgi:application"
TWO_WORKERS = {
    "uvicorn": "{python} -m uvicorn --port {port} --workers 2 --no-proxy-headers --no-access-log"
    " --ws-max-size 1024 --timeout-keep-alive 75 dominoes_site.asgi:application",
    "gunicorn": "{python} -m gunicorn -b 127.0.0.1:{port} --workers 2 --threads 4"
    " dominoes_site.wsgi:application",
}


@contextmanager
def installation(database_url=""):
    with TemporaryDirectory() as folder:
        site = Installation(Path(folder), database_url)
        site.dominoes("migrate")
        yield site


def timed(times, action, *arguments):
    began = time.perf_counter()
    result = action(*arguments)
    times.append((time.perf_counter() - began) * 1000)
    return result


def timed_move(times, player):
    """Choosing the move and reading the table are the player's time, not the server's."""
    player.see(timed(times, player.send, player.choose()))


def moves(options):
    """One player at a time. The cases take turns, so that a drifting machine slows them alike."""
    with ExitStack() as stack:
        empty, stocked = stack.enter_context(installation()), stack.enter_context(installation())
        stock(stocked, options.stock)
        os.environ["DJANGO_SETTINGS_MODULE"] = "dominoes_site.settings"
        os.environ.update(DOMINOES_DATA_DIR=str(empty.folder), DATABASE_URL="")
        django.setup()
        variables = {
            "DJANGO_SETTINGS_MODULE": "benchmarks.bare_settings",
            "DOMINOES_LIMITS": "matches=100000",
        }
        servers = {
            "": empty.server(**variables),
            STOCKED: stocked.server(**variables),
            PLAIN: empty.server(PLAIN_DAPHNE, **variables),
        }
        players = {case: Player(stack.enter_context(each).url) for case, each in servers.items()}
        new, times = players[""], defaultdict(list)
        for mode in islice(cycle(MODES), options.matches):
            for case, player in players.items():
                player.start(mode)
                while not player.finished:
                    timed_move(times[f"move{case}"], player)
                    assert timed(times[f"bare view{case}"], player.post, "/bare/").text == "1"
            for number in (1, 20):
                renumber(new.start(mode, target=150).path.split("/")[-2], number)
                while new.table.phase == "your-turn":
                    timed_move(times[f"move, round {number}"], new)

    medians = {case: median(each) for case, each in times.items()}
    for case, each in times.items():
        print(f"{case:>28}: median {medians[case]:.2f} ms, mean {mean(each):.2f}, n={len(each)}")
    for case, beside in [
        ("move", "bare view"),
        (f"move{PLAIN}", f"bare view{PLAIN}"),
        (f"move{STOCKED}", "move"),
        ("move, round 20", "move, round 1"),
    ]:
        print(f"{case} / {beside} = {medians[case] / medians[beside]:.2f}")


def stock(site, kept):
    """Fill the site's database, or copy the one that an earlier run kept."""
    if kept and kept.exists():
        shutil.copy(kept, site.sqlite_file)
        site.dominoes("migrate")
    else:
        site.dominoes("shell", "-c", f"from benchmarks.stock import fill; fill({STORED_MATCHES})")
        if kept:
            shutil.copy(site.sqlite_file, kept)
    os.sync()


def renumber(match_id, number):
    """Make a new match's first round its `number`th, behind copies of a finished round."""
    from game.models import Match, Round

    finished = Round.objects.filter(over=True).values().first()
    Round.objects.filter(match=match_id).update(number=number)
    Match.objects.filter(pk=match_id).update(round_number=number)
    Round.objects.bulk_create(
        Round(**finished | {"id": None, "match_id": match_id, "number": earlier})
        for earlier in range(1, number)
    )


def live(options):
    """From sending a move until the friend, told by their socket, has the new table."""
    with installation() as site, site.server() as server:
        friends, times = [Player(server.url, seed) for seed in range(2)], []

        def move_and_show(mover, watcher, socket):
            seq = mover.move().seq
            while json.loads(socket.recv(10))["seq"] < seq:
                pass
            assert watcher.look(htmx=True).seq == seq

        for mode in islice(cycle(MODES), options.matches // 4 + 1):
            friends[1].join(friends[0].start(mode, "friend").invitation())
            with friends[0].socket() as first, friends[1].socket() as second:
                friends[0].look()
                while not friends[0].finished:
                    seat = 0 if friends[0].table.moves else 1
                    watcher, socket = friends[1 - seat], [second, first][seat]
                    timed(times, move_and_show, friends[seat], watcher, socket)
    print(f"{len(times)} moves: median {median(times):.0f} ms, ", end="")
    print(f"95 % within {percentile(times, 95):.0f} ms")


def crowd(options):
    """150 people on `dominoes serve` with SQLite, for long enough to see whether memory grows."""
    with installation() as site, site.server() as server, Crowd(server, "hard", True) as people:
        print(people.measure(150, options.seconds * 6))


def capacity(options):
    """Add people until one meets an error, or fewer than 95 % of turns are prompt."""
    with ExitStack() as stack:
        address, variables = "", {}
        if options.postgres:
            address = stack.enter_context(Postgres()).new_database()
        if options.host == "uvicorn":
            redis = stack.enter_context(Server("redis"))
            variables["REDIS_URL"] = f"redis://127.0.0.1:{redis.port}"
        site = stack.enter_context(installation(address))
        command = TWO_WORKERS.get(options.host, options.host)
        server = stack.enter_context(site.server(command, **variables))
        sockets = options.host != "gunicorn"
        people = stack.enter_context(Crowd(server, options.level, sockets, options.modes))
        for size in count(options.first, options.step):
            outcome = people.measure(size, options.seconds)
            print(outcome, flush=True)
            if not outcome.held or size >= options.most:
                break


MEASURES = {measure.__name__: measure for measure in (moves, live, crowd, capacity)}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measures", nargs="*", help=f"{', '.join(MEASURES)}; default: all")
    parser.add_argument("--matches", type=int, default=60, help="how many `moves` plays")
    parser.add_argument("--stock", type=Path, help="a file to keep the stored matches in")
    parser.add_argument("--seconds", type=int, default=30, help="for each size of crowd")
    parser.add_argument("--host", choices=["serve", *TWO_WORKERS], default="gunicorn")
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--level", default="hard")
    parser.add_argument("--modes", nargs="+", default=MODES, help="the games that a crowd plays")
    parser.add_argument("--first", type=int, default=300, help="people at first")
    parser.add_argument("--step", type=int, default=100, help="people added each time")
    parser.add_argument("--most", type=int, default=3000, help="people at most")
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"no such measure: {', '.join(unknown)}")
    for name in options.measures or MEASURES:
        print(f"\n{name}: {MEASURES[name].__doc__}", flush=True)
        MEASURES[name](options)
