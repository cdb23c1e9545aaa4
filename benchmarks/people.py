"""Time the leaderboard, a player's page and starting a stage: pytest -s benchmarks/people.py"""

import time
from datetime import timedelta
from random import Random
from statistics import median

import pytest
from django.utils import timezone

from dominoes_site.accounts.models import User
from game.events import entering
from game.models import Rating
from stats.models import Player
from tests.events.clubs import organiser
from tests.visitor import Visitor

pytest_plugins = ["tests.conftest"]
pytestmark = pytest.mark.django_db(transaction=True)


def milliseconds(act, *arguments):
    start = time.perf_counter()
    act(*arguments)
    return round(1000 * (time.perf_counter() - start))


def add_rated_accounts(numbers):
    """Every other one has not played for a while."""
    rng, now = Random(0), timezone.now()
    users = User.objects.bulk_create(User(username=f"p{n}", folded_name=f"p{n}") for n in numbers)
    players = Player.objects.bulk_create(Player(user=user) for user in users)
    Rating.objects.bulk_create(
        Rating(
            player=player,
            mode="draw",
            value=rng.gauss(1500, 200),
            deviation=60,
            listed=True,
            played_at=now - timedelta(days=n % 2 * 60 if n > 100 else 0),
        )
        for n, player in zip(numbers, players, strict=True)
    )


def test_ratings():
    reader = Visitor()
    for numbers in range(100), range(100, 100_000):
        add_rated_accounts(numbers)
        for path in "/ratings/draw/", f"/players/{Player.objects.earliest('pk').pk}/":
            assert reader.get(path).status_code == 200
            usual = median(milliseconds(reader.get, path) for _ in range(15))
            print(f"{numbers.stop} players, {path}: {usual} ms")


@pytest.mark.parametrize(
    ("mode", "pairing"), [("draw", "swiss"), ("dominican", "rotating")], ids=str
)
def test_stages(mode, pairing):
    host, rng, times = organiser(mode=mode, pairing=pairing, stages=12), Random(0), []
    for number in range(entering.MOST_PEOPLE):
        entering.join(host.event.pk, Player.objects.create().pk, f"P{number}", None)
    for stage in range(1, 13):
        times.append(milliseconds(host.start_stage, stage))
        for table in host.event.tables.filter(stage=stage):
            winner = rng.randrange(2)
            table.scores, table.winner = [40 + 60 * (1 - winner), 41 + 60 * winner], winner
            table.save()
    print(f"256 people, {pairing}: a stage starts in {median(times)} ms, at most {max(times)}")
