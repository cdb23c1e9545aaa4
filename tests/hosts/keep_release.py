"""Makes the data that test_releases.py opens. Run it once for each release, and never again.

python -m tests.hosts.keep_release tests/data/release-NUMBER
"""

import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from game.puzzles import bank
from tests.hosts.installation import Installation
from tests.hosts.player import Player
from tests.hosts.postgres import Postgres, program

ACCOUNT = {"username": "Keeper", "password": "kept for every release"}
TUNING = {"playouts": 123}
LASTING = ("sessionid", "table-", "language")
FINISHING_TOUCHES = f"""
from django.contrib.sessions.models import Session
from game.models import LevelSettings
Session.objects.update(expire_date="2999-01-01T00:00Z")
LevelSettings.objects.filter(level="expert").update(overrides={TUNING})
"""


def snapshot(player, path):
    player.path = path
    return {"path": path, "table": player.look(), "record": player.record()}


def into_second_round(player):
    while player.table.phase != "round-over":
        player.move()
    player.move("next")
    player.move()
    return player


def play(url):
    """What a guest and an account holder can each see, after some of every kind of match."""
    guest, member = Player(url), Player(url)
    finished = guest.start("fives", "hard").finish().path
    under_way = into_second_round(guest.start("block", "expert", 150)).path

    partners = into_second_round(guest.start("dominican", "hard", 500)).path
    assert guest.get(f"{finished}report/").status == 200
    day = bank.FIRST_DAY
    guest.post(f"/puzzle/{day}/", move=bank.puzzle(bank.number_for(day)).answer)
    guest.post("/settings/", speed="fast", felt="red", counting="on")
    guest.get("/language/es/")

    own = member.start("draw", "easy").finish().path
    passwords = dict.fromkeys(["password1", "password2"], ACCOUNT["password"])
    assert member.post("/accounts/signup/", username=ACCOUNT["username"], **passwords).status == 302

    shared = member.join(guest.start("draw", "friend").invitation()).path
    for _ in range(4):
        (guest if guest.look().moves else member).move()
        member.look()

    return {
        name: {
            "cookies": cookies_of(player),
            "results": player.results(),
            "matches": [snapshot(player, path) for path in paths],
        }
        for name, player, paths in [
            ("guest", guest, [finished, under_way, partners, shared]),
            ("member", member, [own, shared]),
        ]
    }


def cookies_of(player):
    return {key: text for key, text in player.cookies.items() if key.startswith(LASTING)}


def unsettled(url):
    """Tables left in the middle of something, each with its path and its people's cookies."""

    def gathered(mode, names, **fields):
        host = Player(url)
        link = host.sit(host.post("/play/", mode=mode, level="friend", **fields)).invitation()
        host.post(f"{host.path}seats/", nickname=names[0], seated="")
        friends = [Player(url) for _ in names[1:]]
        for friend, name in zip(friends, names[1:], strict=True):
            friend.sit(friend.post(urlsplit(link).path, nickname=name))
        return [host, *friends]

    def act(player, route, **fields):
        player.post(f"{player.path}{route}/", seq=player.look().seq, **fields)

    invitation, rematch = gathered("latin", ["Ana", "Luis"]), gathered("block", ["Ana", "Keeper"])
    act(rematch[0], "react", reaction="good-game")
    act(rematch[0], "move", move="resign")
    act(rematch[1], "rematch")
    hinted = Player(url).start("block", "easy", 150)
    while len(hinted.table.moves) < 2:
        hinted.move()
    act(hinted, "hint")

    four = gathered("latin", ["Ana", "Luis", "Marisol", "Dev"], target=200)
    for _ in range(4):
        next(each for each in four if each.look().moves).move()
    turn = next(seat for seat, each in enumerate(four) if each.look().moves)
    away, present, also_present, leaver = four[turn:] + four[:turn]
    act(leaver, "move", move="resign")
    for _ in range(13):
        time.sleep(5)
        present.get(f"{present.path}news/")
    act(present, "stand-in")
    tables = {
        "invitation": invitation,
        "rematch": rematch,
        "hinted": [hinted],
        "stand-in": [away, present, also_present, leaver],
    }
    return {
        name: {"path": people[0].path, "cookies": list(map(cookies_of, people))}
        for name, people in tables.items()
    }


def keep(kept):
    kept.mkdir()
    with TemporaryDirectory() as folder, Postgres() as postgres:
        site = Installation(Path(folder))
        with site.server() as server:
            expected = {"people": play(server.url), "account": ACCOUNT, "expert": TUNING}
            expected["unsettled"] = unsettled(server.url)
        site.dominoes("shell", "-c", FINISHING_TOUCHES)

        (kept / "expected.json").write_text(json.dumps(expected) + "\n")
        shutil.copy(site.folder / "secret-key", kept)
        with closing(sqlite3.connect(site.sqlite_file)) as database:
            database.execute("VACUUM INTO ?", [str(kept / "dominoes.sqlite3")])
        twin = Installation(site.folder, postgres.new_database())
        site.copy_to(twin)
        dump = [program("pg_dump"), "--no-owner", "-f", kept / "postgres.sql", twin.database_url]
        subprocess.run(dump, check=True)


if __name__ == "__main__":
    keep(Path(sys.argv[1]))
