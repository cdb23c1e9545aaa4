"""Release 0.1's matches, of every kind, become seats; and the move can be killed and run again."""

import json
import subprocess
import sys
import time

import pytest

from tests.hosts.kept_releases import FRIENDS, LOST, UNDER_WAY, WON, copies, restore, run
from tests.hosts.player import Player
from tests.servers import ROOT

HINT = {"seq": 10, "move": "pass", "reasons": [["Nothing in your hand fits, so you pass.", {}]]}
KINDS = [
    copies(
        FRIENDS,
        "invited",
        match_state="'invited'",
        match_seq=0,
        match_player1_id="NULL",
        match_joined_from="''",
        round_events="'[]'",
    ),
    copies(FRIENDS, "house", match_mode="'fives'", match_house_rules="""'["fives-draw"]'"""),
    copies(UNDER_WAY, "hinted", match_hints=3, match_last_hint=f"'{json.dumps(HINT)}'"),
    *(
        copies(FRIENDS, name, match_state="'finished'", match_winner=0, match_resigned=1, **more)
        for name, more in {
            "claimed": {"match_claimed": "true", "match_rematch_asked_by": 1},
            "left": {"match_player1_id": "NULL"},
        }.items()
    ),
]
STORED = """
import json
from game.engine import referee
from game.models import Match, Rematch
found = {}
for match in Match.objects.all():
    found[match.pk] = {
        "seats": [(s.kind, s.level or s.player_id, s.has_moved) for s in match.all_seats],
        "hints": [[each.move for each in s.hints.order_by("pk")] for s in match.all_seats],
        "rematch": Rematch.of(match).asked,
        "scores": match.scores,
        "ending": match.ending,
        "record": {**match.record(), "rounds": None},
        "winner": referee(match.record()).winner,
    }
print(json.dumps(found))
"""
COUNTS = """
from game.models import Match, Round, Seat
print(*(model.objects.count() for model in (Match, Seat, Round)))
"""


def test_every_kind_of_match_opens_whole(empty):
    kept = restore(empty.with_static_files())
    run(empty, "".join(KINDS))
    with empty.server() as server:
        found = json.loads(empty.dominoes("shell", "-v", 0, "-c", STORED))
        cookies = json.loads((kept / "expected.json").read_text())["people"]["guest"]["cookies"]
        host, friend = Player(server.url, cookies=cookies), Player(server.url)
        host.path = friend.path = "/play/invited1/"
        assert host.look().phase == "waiting"
        assert "Nothing in your hand fits" in host.get("/play/hinted1/").text
        friend.get("/join/invited1/")
        assert friend.post("/join/invited1/").status == 302
        assert {host.look().phase, friend.look().phase} == {"your-turn", "waiting"}

    assert found[LOST]["seats"] == [["person", 1, True], ["computer", "hard", False]]
    assert (found[LOST]["scores"], found[LOST]["winner"], found[WON]["winner"]) == ([25, 55], 1, 0)
    assert found[FRIENDS]["seats"] == [["person", 1, True], ["person", 3, True]]
    assert found["invited1"]["seats"] == [["person", 1, False], ["open", None, False]]
    assert found["left1"]["seats"][1] == ["person", None, True]
    assert found["hinted1"]["hints"] == [["", "", "pass"], []]
    assert found["house1"]["record"]["house_rules"] == ["fives-draw"]
    assert (found["claimed1"]["ending"], found["claimed1"]["rematch"]) == ("claimed", [1])
    assert (found["claimed1"]["record"]["resigned"], found["claimed1"]["winner"]) == (1, 0)


@pytest.mark.slow
def test_a_killed_upgrade_can_be_run_again(empty):
    restore(empty.with_static_files())
    run(empty, copies(LOST, "copy", 2500))
    with subprocess.Popen(
        [sys.executable, "-u", "manage.py", "migrate"],
        cwd=ROOT,
        env=empty.server().environment,
        stdout=subprocess.PIPE,
    ) as migrating:
        said = b""
        while not said.endswith(b"0003_every_table..."):
            letter = migrating.stdout.read(1)
            assert letter, said
            said += letter
        time.sleep(0.3)
        migrating.kill()
    assert "Applying game.0003_every_table... OK" in empty.dominoes("migrate")
    assert empty.dominoes("shell", "-v", 0, "-c", COUNTS).split() == ["2504", "5008", "7509"]
