"""The download of all that is kept of a player."""

import json
from collections import defaultdict

import pytest

from dominoes_site.accounts.models import User
from game.history import download
from game.models import Review
from stats.models import Player, PuzzleTry
from tests.accounts.visitors import enrol, sign_up, signed_up
from tests.matches import played_out, started

pytestmark = pytest.mark.django_db

ADDRESS = "/history/everything.jsonl"


def everything(client):
    kept = defaultdict(list)
    for line in client.get(ADDRESS).getvalue().splitlines():
        ((kind, row),) = json.loads(line).items()
        kept[kind].append(row)
    return kept


def test_it_holds_all_of_the_players_own_and_nothing_of_a_friends(client, monkeypatch):
    monkeypatch.setattr(download, "BATCH", 2)
    sign_up(client, email="zoe@example.org")
    zoe, friend = enrol(client), Player.objects.create()
    match = played_out(started(friend, level="friend", friend=zoe))
    for player, number in [(zoe, 1), (zoe, 2), (zoe, 3), (friend, 4)]:
        PuzzleTry.objects.create(
            player=player, number=number, on_the_day=False, move="6-4 left", solved=True
        )
    for seat in (0, 1):
        Review.objects.create(round=match.rounds.first(), seat=seat, verdicts=[])

    kept = everything(client)
    assert [(row["username"], row["email"]) for row in kept["user"]] == [("Zoë", "zoe@example.org")]
    assert [row["number"] for row in kept["puzzletry"]] == [1, 2, 3]
    assert [(row["match_id"], row["won"]) for row in kept["result"]] == [
        (match.pk, match.winner == 1)
    ]
    assert [row["number"] for row in kept["seat"]] == [row["seat"] for row in kept["review"]] == [1]
    assert kept["match"] == [json.loads(client.get("/history/records.jsonl").getvalue())]


def test_it_holds_no_hidden_tile_and_nothing_that_opens_the_account(client):
    sign_up(client)
    current = started(enrol(client)).round
    Player.objects.update(session_key=client.session.session_key)
    user, text = User.objects.get(), client.get(ADDRESS).getvalue().decode()
    assert current.match_id in text
    secrets = [user.password, user.signed_up_from, client.session.session_key]
    tiles = [f'"{tile}' for tile in current.deal.split()]
    assert [secret for secret in [*secrets, current.salt, *tiles] if secret in text] == []


def test_it_needs_no_match(client):
    assert "nothing to download" in client.get(ADDRESS, follow=True).text
    enrol(client)
    Player.objects.update(nickname="Ana")
    assert [row["nickname"] for row in everything(client)["player"]] == ["Ana"]
    assert list(everything(signed_up())) == ["user"]


@pytest.mark.parametrize("page", ["/history/", "/accounts/", "/accounts/delete/", "/privacy/"])
def test_it_is_offered_beside_the_records(client, page):
    sign_up(client)
    started(enrol(client))
    assert f'href="{ADDRESS}' in client.get(page).text


def test_a_link_that_was_shown_to_someone_else_gives_nothing(client):
    sign_up(client)
    assert client.get(ADDRESS, {"for": "guest-1"}).url == "/history/"
