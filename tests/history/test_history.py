import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from game.history import download
from game.models import Match
from game.play import moves
from game.play.absence import resign
from stats.models import Player
from tests.accounts.visitors import enrol, listed
from tests.matches import played_out, started

pytestmark = pytest.mark.django_db


def resigned(player, **options):
    current = started(player, **options).round
    resign(current.match.all_seats[0])
    return current.match_id


def test_unfinished_matches_come_first_and_pages_hold_each_match_once(
    client, django_assert_num_queries
):
    player = enrol(client)
    unfinished = started(player).pk
    finished = [resigned(player) for _ in range(22)]
    started()
    with django_assert_num_queries(5):
        first = listed(client)
    assert first + listed(client, "?page=2") == [unfinished, *reversed(finished)]
    assert listed(client, "?page=nonsense") == first
    page = client.get("/history/?mode=draw").text
    assert f'href="{reverse("table", args=[unfinished])}"' in page
    assert f'href="{reverse("replay", args=[finished[-1]])}"' in page
    assert 'href="?mode=draw&amp;page=2"' in page


def test_filters(client):
    player = enrol(client)
    games = [("draw", "easy"), ("draw", "normal"), ("block", "easy")]
    first, second, third = (resigned(player, mode=mode, level=level) for mode, level in games)
    assert listed(client, "?mode=draw") == [second, first]
    assert listed(client, "?mode=&level=easy") == [third, first]
    assert listed(client, "?mode=+DRAW&level=Easy") == [first]
    assert "no match like that" in client.get("/history/?mode=fives").text
    assert "no mode called “&lt;b&gt;”" in client.get("/history/?mode=<b>").text


def test_filters_count_tables_as_the_stats_do(client):
    player = enrol(client)
    tables = [{}, {"players": 3}, {"hand": 6}, {"mode": "latin"}]
    plain, three, custom, latin = (resigned(player, **table) for table in tables)
    assert listed(client, "?mode=draw") == [three, plain]
    assert listed(client, "?mode=draw&seating=two") == [plain]
    assert listed(client, "?mode=custom") == [custom]
    assert listed(client, "?seating=partners") == [latin]


def test_a_partners_match_names_both_sides(client):
    started(mode="latin", seats=["hard", "friend", "easy"], friend=enrol(client))
    page = client.get("/history/").text
    for words in [">Hard, Easy<", "Partner: A friend", "Latin partners to 100"]:
        assert words in page


def test_each_seat_reads_a_match_from_its_own_side(client, django_user_model):
    host = Player.objects.create(user=django_user_model.objects.create_user("<b>Zoë</b>"))
    match = played_out(started(host, level="friend", friend=enrol(client)))
    page = client.get("/history/").text
    assert f">{match.scores[1]}–{match.scores[0]}<" in page
    assert (">Won<" if match.winner == 1 else ">Lost<") in page
    assert "&lt;b&gt;Zoë&lt;/b&gt;" in page


def test_a_newcomer_sees_nobodys_matches(client):
    started()
    assert listed(client) == []
    assert "nothing to download" in client.get("/history/records.jsonl", follow=True).text


def test_the_download_replays_and_holds_no_round_under_way(client, tmp_path, monkeypatch):
    monkeypatch.setattr(download, "BATCH", 2)
    player = enrol(client)
    played_out(started(player, mode="fives"))
    played_out(started(Player.objects.create(), level="friend", friend=player))
    played_out(started(player, mode="dominican", seats=["easy", "hard", "easy"], target=40))
    current = started(player, mode="block", target=150).round
    while current.number < 2 or current.over:
        state = current.state
        move = "next" if state.outcome else str(state.legal[0])
        moves.move(current.match.all_seats[0], move)
        current = current.match.round
    matches = list(Match.objects.order_by("created_at"))
    started(player, level="friend"), started()

    file = tmp_path / "dominoes.jsonl"
    file.write_bytes(client.get("/history/records.jsonl").getvalue())
    call_command("replay", "--json", file, stdout=(printed := StringIO()))

    results = [json.loads(line) for line in printed.getvalue().splitlines()]
    assert [(each["scores"], each["winner"]) for each in results] == [
        (match.scores, match.winner) for match in matches
    ]
    assert len(results[-1]["rounds"]) == current.number - 1
    assert [json.loads(line)["seat"] for line in file.read_text().splitlines()] == [0, 1, 0, 0]
    partners = json.loads(file.read_text().splitlines()[2])
    assert (partners["format"], partners["level"]) == (2, "easy")
    assert partners["seats"] == ["person", "easy", "hard", "easy"]
