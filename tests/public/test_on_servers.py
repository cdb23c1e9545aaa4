"""Many asking at once, and deadlines that pass with no browser open."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.utils import timezone

from game.models import Match, Seat
from game.play.waits import Awaited
from tests.browser.company import played_until
from tests.hosts.player import Player
from tests.matches import latest_round
from tests.public.scenes import others, seat
from tests.public.strangers import awaiting


def on_turn():
    return played_until(seat(others(2), clock=20, target=500), awaiting(Awaited.PLAY))


def once_moved(before):
    give_up = time.monotonic() + 60
    while (current := latest_round(before.match.pk)).match.seq == before.match.seq:
        assert time.monotonic() < give_up
        time.sleep(0.05)
    return current


def test_people_who_ask_at_once_and_twice_are_all_seated_once(site):
    people = [Player(site) for _ in range(36)]
    for person in people:
        person.get("/")
    taps = [(tab, mode) for each, mode in zip(people, ["block", "draw", "latin"] * 12, strict=True)
            for tab in (each, each.twin())]  # fmt: skip

    def ask(tab, mode):
        return tab.post("/play/", mode=mode, level="anyone", clock=300).headers["Location"]

    with ThreadPoolExecutor(24) as pool:
        tables = list(pool.map(ask, *zip(*taps, strict=True)))
    assert tables[::2] == tables[1::2]
    assert Counter(Match.objects.values_list("mode", "state")) == {
        ("block", "playing"): 6,
        ("draw", "playing"): 6,
        ("latin", "playing"): 3,
    }
    assert Seat.objects.values("player").distinct().count() == Seat.objects.count() == 36


def test_two_workers_that_see_many_deadlines_make_one_move_at_each_table(site):
    tables = [on_turn() for _ in range(10)]
    Match.objects.update(deadline=timezone.now() + timedelta(seconds=0.5))
    for before in tables:
        assert once_moved(before).timed_out_moves == {len(before.events)}
