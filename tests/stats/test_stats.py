import re
from datetime import timedelta
from itertools import count
from random import Random

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from stats.chart import FormChart
from stats.models import Player, Result
from stats.records import Career, Record, record_of
from tests.accounts.visitors import enrol, listed, totals
from tests.matches import played_out, started

pytestmark = pytest.mark.django_db

HOOK = re.compile(r'data-record="(\w+ \w+)" data-won="(\d+)" data-lost="(\d+)"')
match_ids = count()


def give(player, form, mode="draw", level="hard", seating="two"):
    """Results from a string such as "WWL", stored newest first as a merge may leave them."""
    Result.objects.bulk_create(
        Result(
            player=player,
            match_id=next(match_ids),
            mode=mode,
            opponent=level,
            seating=seating,
            won=letter == "W",
            rounds_won=3 if letter == "W" else 1,
            rounds_played=5,
            finished_at=timezone.now() - timedelta(hours=age),
        )
        for age, letter in enumerate(reversed(form))
    )


def hooks(client):
    found = HOOK.findall(client.get("/stats/").text)
    return {name: (int(won), int(lost)) for name, won, lost in found}


def test_a_newcomer_is_invited_to_play_and_nothing_is_stored(client):
    give(Player.objects.create(), "WL")
    assert "Your first match is waiting" in client.get("/stats/").text
    assert list(hooks(client).values()) == [(0, 0)] * 15
    assert not Session.objects.exists()


def test_each_cell_counts_its_own_mode_level_and_player(client):
    player = enrol(client)
    give(player, "WWL")
    give(player, "L", "fives", "friend")
    give(player, "W", "block", "easy")
    give(Player.objects.create(), "WWWW")
    played = {name: record for name, record in hooks(client).items() if any(record)}
    assert played == {"draw hard": (2, 1), "fives friend": (0, 1), "block easy": (1, 0)}
    assert record_of(player.pk, "draw", "hard", "two") == (2, 1)
    assert record_of(player.pk, "draw", "easy", "two") == (0, 0)
    assert Career.of(player.pk).strongest_beaten == "hard"


def test_other_tables_appear_once_played_and_leave_the_plain_records_alone(client):
    player = enrol(client)
    give(player, "W")
    assert "Other tables" not in client.get("/stats/").text
    give(player, "WWL", seating="three")
    give(player, "L", "custom")
    give(player, "LW", "latin", "expert", "partners")
    assert {name: record for name, record in hooks(client).items() if any(record)} == {
        "draw hard": (1, 0)
    }
    others = client.get("/stats/").text.partition("Other tables")[2]
    assert re.findall(r'mode=(\w+)&amp;seating=(\w+)&amp;level=(\w+)".*?<b>(\d)<', others) == [
        ("draw", "three", "hard", "2"),
        ("latin", "partners", "expert", "1"),
        ("custom", "two", "hard", "0"),
    ]


@pytest.mark.parametrize(
    ("form", "figures"),
    [
        ("W", "100% win rate|Current streak 1 win|Best streak 1 win|Rounds won 3 of 5"),
        ("LL", "0% win rate|Current streak 2 losses|Best streak 0 wins|Rounds won 2 of 10"),
        ("WWWLLLLWW", "56% win rate|Current streak 2 wins|Best streak 3 wins|Rounds won 19 of 45"),
        ("W" * 30 + "L" * 5, "Best streak 30 wins|Won 15 of the last 20."),
    ],
)
def test_the_figures(client, form, figures):
    give(enrol(client), form)
    words = " ".join(re.sub("<[^>]*>", " ", client.get("/stats/").text).split())
    for figure in figures.split("|"):
        assert f" {figure} " in words


def test_a_rate_is_perfect_or_nothing_only_when_it_is():
    assert [Record(*each).percent for each in [(999, 1), (1, 999), (0, 0)]] == [99, 1, 0]


def test_the_chart_stays_in_its_frame_and_rises_with_each_win():
    rng = Random(5)
    for _ in range(200):
        luck = rng.random()
        wins = [rng.random() < luck for _ in range(rng.randint(1, 20))]
        steps = FormChart.of(wins).steps
        assert [end.y < start.y for start, end, _won in steps] == wins
        assert all(0 <= at <= 100 for start, end, _won in steps for at in (*start, *end))


def test_ten_thousand_matches_take_as_many_queries_as_ten():
    queries = []
    for size in [10, 10_000]:
        client = Client()
        give(enrol(client), "WL" * (size // 2))
        with CaptureQueriesContext(connection) as asked:
            assert sum(totals(client)) == size
        queries.append(len(asked))
    assert queries == [9, 9]


def test_resetting_asks_first_and_clears_only_ones_own_results(client):
    match = played_out(started(enrol(client)))
    give(Player.objects.create(), "W")
    assert "1 match will stop counting" in client.get("/stats/reset/").text
    Client().post("/stats/reset/")
    assert Result.objects.count() == 2
    client.post("/stats/reset/")
    assert (totals(client), listed(client), Result.objects.count()) == ((0, 0), [match.pk], 1)


def test_the_warning_names_the_charts_that_a_reset_takes(client):
    give(enrol(client), "W")
    assert "charts" not in client.get("/stats/reset/").text
    Result.objects.update(choices=9, points_lost=4)
    assert "Your charts of points lost a choice go too" in client.get("/stats/reset/").text


@pytest.mark.parametrize(
    ("form", "level", "verdict"),
    [
        ("L", "friend", "So far you have played only against people."),
        ("W", "friend", "So far you have played only against people."),
        ("L", "easy", "The computer is still unbeaten."),
        ("WL", "easy", "You have beaten Easy."),
    ],
)
def test_the_computer_is_unbeaten_only_if_it_has_played(client, form, level, verdict):
    give(enrol(client), form, level=level)
    assert f"<p>{verdict}</p>" in client.get("/stats/").text
