"""How many moves and people a server holds: python -m benchmarks.serving MEASURE ...

docs/running/performance.md gives the method and the figures.
"""

import time
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.crowd import MODES, Alone, ClockedFoursome, Crowd, Foursome, percentile
from benchmarks.strangers import asking, watchers
from tests.hosts.installation import Installation
from tests.hosts.postgres import Postgres
from tests.servers import ROOT

HOSTS = {
    "serve": "{python} manage.py serve --port {port}",
    "uvicorn": "{python} -m uvicorn --port {port} --workers 2 --no-proxy-headers --no-access-log"
    " --ws-max-size 1024 --timeout-keep-alive 75 dominoes_site.asgi:application",
    "gunicorn": "{python} -m gunicorn -b 127.0.0.1:{port} --workers 2 --threads 4"
    " dominoes_site.wsgi:application",
}
RUSHING = 16


@contextmanager
def server_in(checkout, options):
    with ExitStack() as stack:
        address = stack.enter_context(Postgres()).new_database() if options.postgres else ""
        site = Installation(Path(stack.enter_context(TemporaryDirectory())), address)
        if options.host != "serve":
            site.dominoes("migrate")
        server = site.server(HOSTS[options.host], PYTHONPATH=checkout)
        server.folder = checkout
        yield stack.enter_context(server)


def crowd_on(server, options):
    kind = ClockedFoursome if options.clock else Foursome if options.friends else Alone
    return Crowd(server, kind, level=options.level, modes=options.modes)


def rush(server, options):
    """Moves a second, with 16 players of Draw against Hard who never pause."""
    tables = [Alone(server.url, number, modes=["draw"]) for number in range(RUSHING)]
    end = time.monotonic() + options.seconds

    def play(table):
        moves = 0
        with closing(table):
            while time.monotonic() < end:
                moves += not table.people[0].finished
                table.turn()
        return moves

    with ThreadPoolExecutor(RUSHING) as pool:
        print(f"{sum(pool.map(play, tables)) / options.seconds:.0f} moves a second")


def friends(server, options):
    """From sending a move until all three friends have it, at one table after another."""
    waits, end = [], time.monotonic() + options.seconds
    while time.monotonic() < end:
        with closing(Foursome(server.url, len(waits))) as table:
            for _ in range(20):
                began = time.perf_counter()
                table.turn()
                waits.append(1000 * (time.perf_counter() - began))
    median, slow = percentile(waits, 50), percentile(waits, 95)
    print(f"{len(waits)} moves: median {median:.0f} ms, 95 % within {slow:.0f} ms")


def capacity(server, options):
    """Add people until one meets an error, or fewer than 95 % of turns are prompt."""
    with crowd_on(server, options) as crowd:
        for size in count(options.first, options.step):
            outcome = crowd.measure(size, options.seconds)
            print(outcome, flush=True)
            if not outcome.held or size >= options.most:
                break


def overload(server, options):
    """Twice `--first` people, and then a quarter of them. A lost move would be an error."""
    with crowd_on(server, options) as crowd:
        for size in (2 * options.first, options.first // 2):
            print(crowd.measure(size, options.seconds), flush=True)


def memory(server, options):
    """`--first` people for ten minutes."""
    with crowd_on(server, options) as crowd:
        print(crowd.measure(options.first, 600))


MEASURES = {
    each.__name__: each for each in (rush, friends, capacity, overload, memory, asking, watchers)
}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measures", nargs="+", choices=MEASURES)
    parser.add_argument(
        "--checkouts", nargs="+", type=Path, default=[ROOT], help="to serve from, each in turn"
    )
    parser.add_argument("--host", choices=HOSTS, default="serve")
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--friends", action="store_true", help="tables of four people")
    parser.add_argument("--clock", action="store_true", help="the same, with 20 s for a turn")
    parser.add_argument("--level", default="hard")
    parser.add_argument("--modes", nargs="+", default=MODES, help="the games that a crowd plays")
    parser.add_argument("--seconds", type=int, default=30, help="for each size of crowd")
    parser.add_argument("--first", type=int, default=800, help="people at first")
    parser.add_argument("--step", type=int, default=100, help="people added each time")
    parser.add_argument("--most", type=int, default=3000, help="people at most")
    options = parser.parse_args()
    for name in options.measures:
        for checkout in options.checkouts:
            print(f"\n{name}, {checkout}: {MEASURES[name].__doc__}", flush=True)
            with server_in(checkout.resolve(), options) as server:
                MEASURES[name](server, options)
