"""The puzzles that are shipped, their pages, and a player's streak."""

import json
import re
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from hashlib import sha256
from random import Random

import pytest
from django.core.management import call_command
from django.utils import timezone

from dominoes_site.accounts.belongings import adopt, erase_player
from dominoes_site.accounts.models import User
from game.coach.appraisal import Appraisal
from game.computer.levels import DEFAULTS, Level, choose
from game.engine.games import GAMES, NAMED
from game.puzzles import bank
from game.puzzles.tries import PuzzleRecord
from scripts import mine_puzzles
from stats.models import Player, PuzzleTry
from tests.visitor import Page, Visitor

pytestmark = pytest.mark.django_db

TODAY = date(2027, 2, 10)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Sets the time, which starts at noon UTC on `TODAY`."""

    def set_to(days=0, hour=12):
        now = datetime(TODAY.year, TODAY.month, TODAY.day, hour, tzinfo=UTC) + timedelta(days)
        monkeypatch.setattr(timezone, "now", lambda: now)

    set_to()
    return set_to


def puzzle_for(days=0):
    return bank.puzzle(bank.number_for(TODAY + timedelta(days)))


def wrong_play(puzzle):
    return next(play for play in puzzle.position.legal if play.tile != puzzle.answer.tile)


def try_day(visitor, days=0, right=True):
    puzzle = puzzle_for(days)
    move = str(puzzle.answer if right else wrong_play(puzzle))
    return Page(visitor.post(f"/puzzle/{TODAY + timedelta(days)}/", {"move": move}))


def streak(page):
    return int(page.having("data-streak")[0]["data-streak"])


def test_every_game_has_a_hundred_and_greedy_fails_every_one():
    every = [bank.puzzle(number) for number in bank.numbers()]
    games = Counter(NAMED[each.position.rules].mode for each in every)
    assert set(games) == set(GAMES)
    assert min(games.values()) >= 100
    assert len({each.position for each in every}) == len(every)
    for _number, position, answer in every:
        assert answer in position.legal
        assert choose(position, DEFAULTS[Level.NORMAL], Random(0)).tile != answer.tile


def test_a_fresh_search_finds_the_answer_well_ahead():
    for number in bank.numbers()[::37]:
        _, position, answer = bank.puzzle(number)
        found = Appraisal.of(position, 2000, seed=99)
        assert found.without_customs().best == answer
        gaps = [found.gaps(answer, other) for other in found.without_customs().ranked[1:]]
        pips = position.rules.awards_pips
        assert all(
            points.beyond(5, 4) if pips else chance.beyond(5, 0.02) for chance, points in gaps
        )


def test_the_answer_comes_only_after_the_try_and_looking_stores_nothing(monkeypatch):
    visitor, puzzle = Visitor(), puzzle_for()

    def asked():
        return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", visitor.get("/puzzle/").text)

    page = asked()
    with monkeypatch.context() as patch:
        patch.setattr(bank, "puzzle", lambda _: puzzle._replace(answer=wrong_play(puzzle)))
        assert asked() == page
    assert not Player.objects.exists()
    missed = try_day(visitor, right=False)
    assert f"Not quite: it is {puzzle.answer.tile}" in missed.html
    assert missed["drill"] == Page(visitor.get("/puzzle/"))["drill"] == "mistake"
    shared = re.search("data-shared-result>(.*?)</p>", missed.html)[1]
    assert re.fullmatch(rf"http://\S+/puzzle/{TODAY}/", shared.split("<br>")[-1])
    assert not re.search(r"\b\d-\d\b", shared)


def test_a_play_that_cannot_be_made_is_refused_and_is_no_try():
    visitor, hidden = Visitor(), puzzle_for().position.unseen[0]
    for bad, cause in [
        ("draw", "draw"),
        (f"{hidden} left", "not in the hand"),
        ("x", "not a move"),
    ]:
        page = Page(visitor.post("/puzzle/", {"move": bad}))
        assert page["drill"] == "asking"
        assert cause in re.search('class="warning">(.*?)<', page.html)[1]
    assert not PuzzleTry.objects.exists()


def test_only_todays_puzzle_solved_at_the_first_try_extends_a_streak(clock):
    visitor = Visitor()
    assert streak(try_day(visitor, -1)) == 0
    assert streak(try_day(visitor)) == streak(try_day(visitor)) == 1
    clock(1)
    assert "1 day" in visitor.get("/").text
    assert streak(try_day(visitor, 1)) == streak(try_day(visitor, 1, right=False)) == 2
    clock(2)
    assert streak(try_day(visitor, 2, right=False)) == 0
    second = try_day(visitor, 2)
    assert streak(second) == 0
    assert "Only your first try counts." in second.html
    assert "Solved at the first try" not in second.html
    clock(3)
    assert streak(try_day(visitor, 3)) == 1
    player = Player.objects.get().pk
    assert PuzzleRecord.of(player, TODAY + timedelta(5)) == (4, 5, 0, 2)


@pytest.mark.parametrize(
    ("hour", "offset", "days"), [(20, "600", 1), (3, "-480", -1), (20, "", 0), (20, "99999", 0)]
)
def test_the_day_is_the_players_own(clock, hour, offset, days):
    clock(hour=hour)
    visitor = Visitor()
    visitor.cookies["utc-offset"] = offset
    assert f'action="/puzzle/{TODAY + timedelta(days)}/"' in visitor.get("/puzzle/").text
    assert visitor.get(f"/puzzle/{TODAY + timedelta(days + 1)}/")["Location"] == "/puzzle/"
    assert try_day(visitor, days + 1).response.status_code == 404
    assert streak(try_day(visitor, days)) == 1


def test_days_and_numbers_that_have_no_puzzle_are_not_found():
    soon = [puzzle_for(days).number for days in (0, 1, 200)]
    for path in [
        *soon,
        0,
        10**30,
        "2026-11-30",
        "2027-02-30",
        "days/2027-03-01",
        "days/0001-01-01",
    ]:
        assert Visitor().get(f"/puzzle/{path}/").status_code == 404, path


def test_another_is_never_due_soon_and_never_runs_out():
    soon = {bank.number_for(TODAY + timedelta(days)) for days in range(366)}
    spare, rng = set(bank.numbers()) - soon, Random(0)
    tried = set()
    for _ in spare:
        tried.add(bank.another(TODAY, tried, rng))
    assert tried == spare
    assert bank.another(TODAY, tried, rng) in spare

    visitor = Visitor()
    address = visitor.get("/puzzle/another/")["Location"]
    answer = bank.puzzle(int(address.split("/")[2])).answer
    page = Page(visitor.post(address, {"move": str(answer)}))
    assert (page["drill"], streak(page)) == ("best", 0)
    assert "Solved: <b>1</b> of 1" in page.html


def test_the_calendar_opens_every_day_so_far_and_marks_those_tried():
    visitor = Visitor()
    try_day(visitor, -1)
    try_day(visitor, right=False)
    marks = re.findall(r'class="(\w+)" href="/puzzle/2027-02', visitor.get("/puzzle/days/").text)
    assert marks == ["untried"] * 8 + ["solved", "missed"]
    assert visitor.get("/puzzle/days/2026-12-31/").text.count('class="untried"') == 31


def test_tries_are_merged_on_signing_in_kept_by_prune_and_deleted_with_the_rest(clock):
    user, phone, laptop = User.objects.create_user("ana"), Visitor(), Visitor()
    laptop.force_login(user)
    try_day(laptop)
    clock(1)
    try_day(phone, 1)
    try_day(laptop, 1, right=False)
    PuzzleTry.objects.filter(player__user=user, solved=False).update(
        tried_at=PuzzleTry.objects.get(player__user=None).tried_at + timedelta(minutes=1)
    )
    Player.objects.update(created_at=timezone.now() - timedelta(30))
    call_command("prune")
    adopt(phone.session.session_key, user)
    player = Player.objects.get().pk
    assert PuzzleRecord.of(player, TODAY + timedelta(1)) == (2, 2, 2, 2)
    erase_player(player)
    assert not PuzzleTry.objects.exists()


def test_puzzles_reports_and_tries_count_against_the_limit_on_reviews(settings):
    settings.LIMITS = settings.LIMITS._replace(reviews=1)
    visitor = Visitor()
    assert visitor.get("/puzzle/").status_code == 200
    assert try_day(visitor).response.status_code == 429
    for path in ("/puzzle/900/", "/play/x/report/", "/play/x/rounds/1/retry/3/"):
        assert visitor.get(path).status_code == 429


@pytest.mark.parametrize(("hour", "days"), [(0, 2), (1, 0)])
def test_a_puzzle_that_was_opened_before_midnight_counts_for_a_while_after(clock, hour, days):
    visitor = Visitor()
    try_day(visitor)
    clock(2, hour)
    assert streak(try_day(visitor, 1)) == days


def test_a_released_line_never_changes():
    """A stored try names its line. Lines may be added: list them here once they are released."""
    released = {1100: "bc4518a32f0b738340fc20e03eb97c77cd6f3f3c2ee6409d8eb232fec6a481e5"}
    lines = bank.FILE.read_text().splitlines()
    assert {n: sha256("\n".join(lines[:n]).encode()).hexdigest() for n in released} == released


def test_mining_adds_new_puzzles_after_those_in_the_file(monkeypatch, tmp_path):
    old, new = bank.FILE.read_text().splitlines()[:2]
    file = tmp_path / "puzzles.jsonl"
    file.write_text(f"{old}\n")
    monkeypatch.setattr(mine_puzzles, "FILE", file)
    monkeypatch.setattr(mine_puzzles, "puzzles", lambda *_: map(json.loads, [old, new]))
    monkeypatch.setattr("sys.argv", ["mine_puzzles", "--seed", "1", "draw"])
    mine_puzzles.main()
    assert file.read_text() == f"{old}\n{new}\n"


def test_no_day_has_changed_its_puzzle():
    assert [bank.number_for(date(2026, 12, 1) + timedelta(days)) for days in (0, 395, 1100)] == [
        *(1, 396, 1)
    ]


@pytest.mark.parametrize("second_is_right", [True, False])
def test_a_first_miss_gets_a_nudge_and_a_second_try_and_is_still_the_one_that_counts(
    second_is_right,
):
    visitor, puzzle = Visitor(), puzzle_for()
    assert 'name="nudge"' in visitor.get("/puzzle/").text
    miss = {"move": str(wrong_play(puzzle)), "nudge": ""}
    taps = [Page(visitor.post("/puzzle/", miss)) for _tap in range(2)]
    for page in [*taps, Page(visitor.get("/puzzle/"))]:
        assert (page["drill"], 'name="nudge"' in page.html) == ("asking", False)
        nudge = re.search(r"Not \d-\d.*?Try once more", page.text)[0]
        assert str(puzzle.answer.tile) not in nudge
    second = try_day(visitor, right=second_is_right)
    assert second["drill"] == ("best" if second_is_right else "mistake")
    assert (streak(second), PuzzleTry.objects.get().solved) == (0, False)
    assert Page(visitor.get("/puzzle/"))["drill"] == "mistake"


@pytest.mark.parametrize("mode", GAMES)
def test_practice_can_keep_to_one_game(mode):
    visitor = Visitor()
    address = visitor.get("/puzzle/another/", {"game": mode.upper()})["Location"]
    puzzle = bank.puzzle(int(address.split("/")[2]))
    assert NAMED[puzzle.position.rules].mode == mode
    assert f'action="{address}"' in visitor.get(address).text
    solved = Page(visitor.post(address, {"move": str(puzzle.answer), "nudge": ""}))
    assert (solved["drill"], f'"/puzzle/another/?game={mode}"' in solved.html) == ("best", True)
