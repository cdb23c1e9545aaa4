"""What `POST /play/` starts, and that a form sent twice starts it once."""

import re
from html import unescape

import pytest
from django.db.models import F
from django.test import Client

from game.choosing import starting
from game.choosing.forms import levels_of
from game.engine.games import GAMES
from game.models import Match
from game.play import moves
from stats.models import Player
from tests.cases import random_rules, rules_of
from tests.matches import latest_round, started
from tests.templates import macros

pytestmark = pytest.mark.django_db

DRAW = {"mode": "draw", "level": "easy", "target": 50}


def start(client, **fields):
    response = client.post("/play/", fields)
    assert response.status_code == 302, response.context["form"].errors
    return Match.objects.get(pk=response["Location"].split("/")[2])


def others(match):
    return [seat.level or seat.kind for seat in match.all_seats[1:]]


@pytest.mark.parametrize("mode", GAMES)
def test_a_name_and_a_level_are_enough(client, mode):
    match = start(client, mode=f" {mode.upper()}", level="Easy")
    assert (match.mode, match.custom, match.rules) == (mode, False, GAMES[mode].rules)
    assert set(others(match)) == {"easy"}


@pytest.mark.parametrize(
    ("fields", "players", "hand", "custom"),
    [
        ({"mode": "draw", "players": "3"}, 3, 5, False),
        ({"mode": "draw", "partners": " TRUE "}, 4, 5, False),
        ({"mode": "block", "partners": "true"}, 4, 7, False),
        ({"mode": "block", "players": "4", "partners": "false"}, 4, 5, False),
        ({"mode": "draw", "players": "3", "hand": "9"}, 3, 9, True),
        ({"mode": "brazilian", "hand": "", "target": " "}, 4, 6, False),
        ({"mode": "jamaican", "love": "true"}, 4, 7, False),
        ({"mode": "fives", "house_rules": "fives-draw"}, 2, 7, False),
        ({"mode": "draw", "target": "75"}, 2, 7, True),
    ],
)
def test_any_rule_can_be_changed(client, fields, players, hand, custom):
    match = start(client, level="easy", **fields)
    assert (match.rules.players, match.rules.hand, match.custom) == (players, hand, custom)


def test_seats_are_filled_in_order_and_outrank_the_level(client):
    match = start(client, mode="latin", level="expert", seats=["easy", " Friend", "normal"])
    assert others(match) == ["easy", "open", "normal"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"players": "3", "partners": "true"}, "Partners need four players."),
        ({"players": "4", "hand": "8"}, "more than the 28 tiles"),
        ({"target": "501"}, "Target must be a number from 1 to 500, not 501."),
        ({"spinner": "100%s<b>"}, "Unknown spinner '100%s<b>'; choose from true, false."),
        ({"seats": ["easy", "easy"]}, "every seat but your own: 1, not 2."),
        ({"seats": "wizard"}, "Unknown level"),
        ({"mode": "custom"}, "Unknown mode"),
    ],
)
def test_a_refusal_names_its_cause_and_stores_nothing(client, fields, cause):
    response = client.post("/play/", DRAW | fields)
    assert response.status_code == 400
    assert cause in unescape(response.text)
    assert "<b>'" not in response.text
    assert not Player.objects.exists()


def test_refused_options_keep_their_picks(client):
    picks = {"mode": "block", "level": "expert", "target": "150", "house_rules": "fives-draw"}
    page = client.post("/play/", picks).text
    assert set(re.findall(r'value="([^"]*)"[^>]* checked', page)) == set(picks.values())


@pytest.mark.parametrize("seed", range(12))
def test_play_again_keeps_every_rule_and_seat(client, seed):
    rules = random_rules(seed)
    seats = ["friend", "hard", "easy"][: rules.players - 1]
    levels = levels_of(seats)
    first = starting.start(Player.objects.create().pk, "latin", rules, levels)
    hidden = macros("table/parts.html").same_again(first)
    fields = {}
    for name, value in re.findall(r'name="(\w+)" value="([^"]*)"', hidden):
        fields.setdefault(name, []).append(value)
    again = start(client, **fields)
    assert (again.mode, again.rules, others(again)) == (first.mode, rules, others(first))


def test_a_table_is_offered_again_from_a_persons_seat():
    """A rematch can leave a computer in the host's seat."""
    match = started(mode="draw", players=3, seats=["friend", "friend"])
    match.seats.filter(number=0).update(kind="computer", level="hard", player=None)
    hidden = macros("table/parts.html").same_again(Match.objects.get())
    assert re.findall(r'name="seats" value="(\w+)"', hidden) == ["friend", "hard"]


def browsers(count):
    """One browser at several moments, none of which has had an answer to Play."""
    first = Client()
    first.get("/")
    copies = [Client() for _ in range(count)]
    for copy in copies:
        copy.cookies["csrftoken"] = first.cookies["csrftoken"].value
    return copies


def test_a_newcomers_second_tap_finds_the_same_match_and_seat():
    taps = browsers(2)
    first, second = (start(tap, **DRAW, token="t") for tap in taps)
    assert first == second
    assert (Match.objects.count(), Player.objects.count()) == (1, 1)
    assert [tap.get(first.get_absolute_url()).status_code for tap in taps] == [200, 200]


def test_taps_that_cross_make_one_match(monkeypatch):
    slow, quick = browsers(2)
    deal = starting.start

    def overtaken(*choice, **options):
        monkeypatch.setattr(starting, "start", deal)
        start(quick, **DRAW, token="t")
        return deal(*choice, **options)

    monkeypatch.setattr(starting, "start", overtaken)
    match = start(slow, **DRAW, token="t")
    assert list(Match.objects.all()) == [match]
    assert [tap.get(match.get_absolute_url()).status_code for tap in (slow, quick)] == [200, 200]


def test_an_accounts_second_tap_finds_the_same_match(admin_client):
    admin_client.get("/")
    assert start(admin_client, **DRAW, token="t") == start(admin_client, **DRAW, token="t")


def test_anything_but_a_second_tap_starts_another_match():
    (own,), (stranger,) = browsers(1), browsers(1)
    matches = [start(own, **DRAW, token=token) for token in ["", "", "played", "old", "t"]]
    current = latest_round(matches[2].pk)
    moves.move(current.match.all_seats[0], str(current.state.legal[0]))
    Match.objects.filter(pk=matches[3].pk).update(created_at=F("created_at") - starting.SECOND_TAP)
    matches += [start(own, **DRAW, token=token) for token in ["played", "old"]]
    matches += [
        start(own, **DRAW | {"mode": "block"}, token="t"),
        start(stranger, **DRAW, token="t"),
    ]
    assert len(set(matches)) == len(matches)
    assert matches[-2].rules == rules_of("block")
    assert stranger.get(matches[4].get_absolute_url()).status_code == 404
