"""One move's time, and that it grows with neither the database nor the match.

python -m benchmarks.move [--stock FILE]
"""

import os
import shutil
import time
from argparse import ArgumentParser
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import django

from benchmarks.crowd import MODES
from tests.hosts.installation import Installation
from tests.hosts.player import Player

STORED_MATCHES = 100_000
STOCKED = f", {STORED_MATCHES:,} stored"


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
        limits = {"DOMINOES_LIMITS": "matches=100000"}
        servers = {"": empty.server(**limits), STOCKED: stocked.server(**limits)}
        players = {case: Player(stack.enter_context(each).url) for case, each in servers.items()}
        new, times = players[""], defaultdict(list)
        for mode in islice(cycle(MODES), options.matches):
            for case, player in players.items():
                player.start(mode)
                while not player.finished:
                    timed_move(times[f"move{case}"], player)
            for number in (1, 20):
                renumber(new.start(mode, target=150).path.split("/")[-2], number)
                while new.table.phase == "your-turn":
                    timed_move(times[f"move, round {number}"], new)

    medians = {case: median(each) for case, each in times.items()}
    for case, each in times.items():
        print(f"{case:>28}: median {medians[case]:.2f} ms, mean {mean(each):.2f}, n={len(each)}")
    for case, beside in [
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


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=60)
    parser.add_argument("--stock", type=Path, help="a file to keep the stored matches in")
    moves(parser.parse_args())
