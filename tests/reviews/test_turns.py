"""However the coach is asked, it does each piece of work once and takes one core at most."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from threading import Event

import pytest
from django.db import connection
from filelock import FileLock

from game.engine.round import RoundState
from game.models import Review
from game.puzzles import bank, showing
from game.reviews import judging, views
from game.web import coach_turns
from stats.models import PuzzleTry, Result
from tests.coach.matches import careless
from tests.visitor import Page, Visitor, seated_at

pytestmark = pytest.mark.django_db

BUSY = "The coach is busy"


@contextmanager
def every_place_taken():
    with ExitStack() as stack:
        for place in coach_turns.places():
            stack.enter_context(place)
        yield


def closing(action, *arguments):
    try:
        return action(*arguments)
    finally:
        connection.close()


def plays_kept():
    return sum(len(each.verdicts) for each in Review.objects.all())


def test_a_long_report_shows_its_progress_until_it_is_whole(monkeypatch):
    monkeypatch.setattr(judging, "ROUNDS_AT_ONCE", 2)
    visitor = seated_at(careless("block", award="point", target=5))
    rounds = visitor.match.rounds.count()
    for judged in range(2, rounds, 2):
        page = visitor.look("report/")
        assert f"Rounds reviewed: {judged} of {rounds}" in page.text
        assert page.response["Refresh"] == "1"
        assert (Review.objects.count(), Result.objects.get().choices) == (judged, 0)
    page = visitor.look("report/")
    assert page.having("data-points-lost")
    assert "Refresh" not in page.response
    assert Result.objects.get().choices


def test_a_report_that_is_cut_short_keeps_the_rounds_it_judged(monkeypatch):
    visitor, judge = seated_at(careless()), judging.judge

    def fails_after_the_first_round(position, play):
        if any(position.board.start_scores):
            raise ConnectionError
        return judge(position, play)

    monkeypatch.setattr(judging, "judge", fails_after_the_first_round)
    with pytest.raises(ConnectionError):
        visitor.look("report/")
    assert Review.objects.get().round.number == 1
    monkeypatch.undo()
    assert visitor.look("report/").having("data-points-lost")


def test_a_rush_is_mostly_answered_at_once_and_judges_no_play_twice(transactional_db, monkeypatch):
    url, judge = seated_at(careless(target=50)).url, judging.judge
    judged, go_on = [], Event()

    def held_up(*asked):
        judged.append(asked)
        assert go_on.wait(60)
        return judge(*asked)

    monkeypatch.setattr(judging, "judge", held_up)
    monkeypatch.setattr(coach_turns, "PATIENCE_SECONDS", 60)
    routes = ["report/", "rounds/1/review/", "replay/"] * 4
    with ThreadPoolExecutor(len(routes)) as pool:
        asked = [pool.submit(closing, Visitor().get, url + route) for route in routes]
        waiting = set(asked)
        while len(waiting) > coach_turns.PLACES:
            done, waiting = wait(waiting, 30, "FIRST_COMPLETED")
            assert done
        assert len(judged) <= 1
        go_on.set()
    assert {each.result().status_code for each in asked} == {200}
    assert Page(Visitor().get(url + "report/")).having("data-points-lost")
    assert len(judged) == plays_kept()


def test_another_process_keeps_the_turn_until_it_dies(settings, monkeypatch):
    monkeypatch.setattr(coach_turns, "PATIENCE_SECONDS", 0.05)
    visitor = seated_at(careless(target=50))
    holding = "import filelock, sys\nwith filelock.FileLock(sys.argv[1]): print(); input()"
    command = [sys.executable, "-uc", holding, settings.DATA_DIR / "locks" / "coach-turn"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        assert BUSY in visitor.look("report/").text
        assert not Review.objects.exists()
        other.kill()
    assert visitor.look("report/").having("data-points-lost")


def test_a_report_lets_a_waiting_request_in_between_two_rounds(settings, monkeypatch):
    monkeypatch.setattr(coach_turns, "PATIENCE_SECONDS", 0.05)
    visitor, judge = seated_at(careless()), judging.judge
    next_in_line = FileLock(settings.DATA_DIR / "locks" / "coach-next")

    def someone_arrives(*asked):
        if not next_in_line.is_locked:
            next_in_line.acquire()
        return judge(*asked)

    monkeypatch.setattr(judging, "judge", someone_arrives)
    page = visitor.look("report/")
    next_in_line.release()
    assert "Rounds reviewed: 1 of" in page.text


def test_a_busy_coach_says_so_on_every_page_and_judges_nothing():
    visitor = seated_at(careless())
    retry = re.search(r'href="(\S+/retry/\d+/)"', visitor.look("report/").html)[1]
    move = Page(visitor.get(retry)).moves[0]
    with every_place_taken():
        assert BUSY in visitor.look("report/").text
        assert BUSY not in visitor.look("replay/").text
        refused = Page(visitor.post(retry, {"move": move}))
        assert (refused["drill"], BUSY in refused.text) == ("asking", True)
        Review.objects.all().delete()
        for address in (retry, visitor.url + "report/", visitor.url + "rounds/1/review/"):
            page = Page(visitor.get(address))
            assert (BUSY in page.text, page.response["Refresh"]) == (True, "2")
        tapped = visitor.post(retry, {"move": move}, headers={"HX-Request": "true"})
        assert (tapped.status_code, tapped.text[: len(BUSY)]) == (429, BUSY)
        replay = visitor.look("replay/?move=1")
        assert replay.having("data-replay")
        assert "mistakes are not marked yet" in replay.text
    assert not Review.objects.exists()


def test_a_puzzle_try_that_cannot_be_judged_is_no_try_and_a_known_verdict_needs_no_turn():
    visitor, address = Visitor(), Visitor().get("/puzzle/another/")["Location"]
    move = {"move": str(bank.puzzle(int(address.split("/")[2])).answer)}
    showing.verdict_on.cache_clear()
    with every_place_taken():
        page = Page(visitor.post(address, move))
    assert (page["drill"], BUSY in page.text, PuzzleTry.objects.count()) == ("asking", True, 0)
    visitor.post(address, move)
    with every_place_taken():
        assert Page(Visitor().post(address, move))["drill"] == "best"


def test_a_report_replays_only_the_rounds_of_one_page_of_mistakes(monkeypatch):
    visitor = seated_at(careless("draw", target=150))

    def listed(page):
        return [card["id"] for card in page.having("data-reviewed-play")]

    whole, history, replayed = listed(visitor.look("report/")), RoundState.history, []
    monkeypatch.setattr(views, "CARDS_A_PAGE", 3)
    monkeypatch.setattr(RoundState, "history", lambda self: replayed.append(1) or history(self))
    found, query = [], ""
    while query is not None:
        replayed.clear()
        page = visitor.look(f"report/{query}")
        assert len(replayed) == len(listed(page)) <= 3
        found += listed(page)
        links = (each["href"].split("#")[0] for each in page.having("rel") if each["rel"] == "next")
        query = next(links, None)
    assert len(whole) > 6
    assert found == whole
    assert listed(visitor.look("report/?page=x")) == whole[:3]
