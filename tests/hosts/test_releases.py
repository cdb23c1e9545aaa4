"""A database and session cookies from each release open whole. Never change the kept data."""

import json

import pytest

from game.engine import referee
from tests.hosts.kept_releases import restore
from tests.hosts.player import Player, Table, tags

RELEASES = ["0.1", "0.2", "0.2-friends"]
EXPERTS_TUNING = """
import json
from game.models import LevelSettings
print(json.dumps(LevelSettings.objects.get(level="expert").overrides))
"""


def assert_sees(player, kept):
    assert player.results() == {name: tuple(pair) for name, pair in kept["results"].items()}
    for match in kept["matches"]:
        player.path = match["path"]
        assert player.look() == Table(*match["table"])
        assert player.record().items() >= match["record"].items()


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES)
def test_a_kept_release_opens_whole_and_plays_on(empty, release):
    kept = restore(empty.with_static_files(), release)
    expected = json.loads((kept / "expected.json").read_text())
    people = expected["people"]

    with empty.server() as server:
        guest = Player(server.url, cookies=people["guest"]["cookies"])
        member = Player(server.url, cookies=people["member"]["cookies"])
        assert_sees(guest, people["guest"])
        assert_sees(member, people["member"])
        elsewhere = Player(server.url)
        assert elsewhere.post("/accounts/login/", **expected["account"]).status == 302
        assert_sees(elsewhere, people["member"])

        # Both are now at the table that they share.
        while not guest.finished:
            (guest if guest.table.moves else member).move()
            guest.look()
            member.look()
        guest.path = people["guest"]["matches"][1]["path"]
        guest.look()
        won = referee(guest.finish().record()).winner == 0
        assert guest.results()["block expert"] == (won, not won)
        assert sum(member.results()["draw friend"]) == 1
        assert Player(server.url).start().finish().results()

    tuning = empty.dominoes("shell", "-v", 0, "-c", EXPERTS_TUNING)
    assert json.loads(tuning) == expected["expert"]


def test_the_second_releases_settings_language_review_and_puzzle_carry_over(empty_on_sqlite):
    kept = json.loads(
        (restore(empty_on_sqlite.with_static_files(), "0.2") / "expected.json").read_text()
    )["people"]["guest"]
    with empty_on_sqlite.server() as server:
        guest = Player(server.url, cookies=kept["cookies"])
        report = guest.get(f"{kept['matches'][0]['path']}report/")
        (page,) = tags(report.text, "data-felt")
        chosen = [page[name] for name in ("lang", "data-felt", "data-speed", "data-switches")]
        assert (report.status, chosen) == (200, ["es", "red", "fast", "sound counting letter_keys"])
        assert "<b>1</b> de 1" in guest.get("/puzzle/days/").text


@pytest.mark.slow
def test_tables_left_in_the_middle_of_something_carry_on(empty):
    kept = restore(empty.with_static_files(), "0.2-friends")
    tables = json.loads((kept / "expected.json").read_text())["unsettled"]

    def people_at(name):
        people = [Player(server.url, cookies=each) for each in tables[name]["cookies"]]
        for person in people:
            person.path = tables[name]["path"]
        return people

    with empty.server() as server:
        host, friend = people_at("invitation")
        assert all(name in friend.get(friend.path).text for name in ("Ana", "Luis"))
        for _ in range(2):
            Player(server.url).join(host.invitation())
        assert len(list(tags(friend.get(friend.path).text, "data-tile"))) == 7

        host, friend = people_at("rematch")
        assert "Keeper (guest) wants a rematch." in host.get(host.path).text
        assert list(tags(host.post(f"{host.path}rematch/", htmx=True).text, "data-rematch"))

        (hinted,) = people_at("hinted")
        assert list(tags(hinted.get(hinted.path).text, "data-hinted"))
        hinted.look()
        assert "1 hint" in hinted.send("resign").text

        away, *present, leaver = people_at("stand-in")
        assert "A computer is playing for you." in away.get(away.path, htmx=True).text
        assert "You have left." in leaver.get(leaver.path).text
        assert list(tags(present[1].get(away.path).text, "data-seconds-left"))
        people = [away, *present]
        while not away.look().phase.endswith("over"):
            next(each for each in people if each.look().moves).move()
        assert "A computer played for you in round 1." in away.get("/history/").text
