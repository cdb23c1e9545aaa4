"""A friend who goes quiet, goes away or leaves for good."""

import re
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from game.admin.audit import Audit
from game.engine import referee
from game.models import Heartbeat, Match
from game.play import dealer
from game.play.deadlines import time_left
from game.play.heartbeat import beat
from stats.models import Result
from tests.accounts.visitors import delete_everything, sign_in, sign_up
from tests.company import (
    all_have_moved,
    company,
    finished,
    followed,
    on_turn,
    play_until,
    wait,
)
from tests.visitor import Page

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}


def quiet_and_waiting(people):
    quiet = on_turn(people)
    return quiet, next(person for person in people if person not in {None, quiet})


@pytest.fixture
def two():
    people = company("friend", mode="block", target=150)
    play_until(people, all_have_moved)
    return quiet_and_waiting(people)


@pytest.fixture
def four():
    """Partners in seats 0 and 2 against a person and a computer, with seat 2 to move."""
    people = company("friend", "friend", "easy", target=100)
    play_until(people, lambda current: all_have_moved(current) and current.state.turn == 2)
    return people


def offered(page):
    return [button["data-timeout-action"] for button in page.having("data-timeout-action")]


def seconds_left(page):
    return float(page.having("data-seconds-left")[0]["data-seconds-left"])


def results(match):
    stored = Result.objects.filter(match_id=match.pk)
    assert Audit.of(match, stored).faults == []
    return {match.seat_of(result.player_id).number: result.won for result in stored}


def test_both_are_told_the_rule_and_the_win_can_be_claimed_after_five_minutes(two):
    quiet, waiter = two
    wait(minutes=4)
    page = waiter.send("claim/")
    assert "still has time" in page.html
    assert (offered(page), seconds_left(page)) == ([], pytest.approx(55, abs=5))
    assert "claim the win" in quiet.look().html
    wait(minutes=5)
    quiet.send("claim/")
    waiter.send("stand-in/")
    waiter.send("call-off/")
    assert (offered(quiet.look()), offered(waiter.look())) == ([], ["claim"])
    seat = int(quiet.look()["seat"])
    assert waiter.send("claim/")["phase"] == "match-over"
    assert quiet.get(quiet.url + "record.json").json()["resigned"] == seat
    assert "claimed the win" in quiet.look().html


@pytest.fixture
def clock(monkeypatch):
    """Moves the site's time on by so many seconds."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def move_on(seconds):
        now[0] += timedelta(seconds=seconds)

    return move_on


def run_for(clock, seconds, *tables):
    """The site is well for so long, and these tables are open."""
    for _ in range(seconds // 2):
        clock(2)
        for visitor in tables:
            visitor.get(visitor.url + "news/")
        beat()


@pytest.mark.parametrize("outage", [6, 70, 86400])
def test_an_outage_is_nobodys_absence_before_or_after_any_process_notices_it(four, clock, outage):
    host = four[0]
    beat()
    run_for(clock, 20, host)
    clock(outage)
    answers = [seconds_left(host.send("stand-in/"))]
    for _process in range(2):
        beat()
        answers.append(seconds_left(host.send("stand-in/")))
    assert answers == [60 if outage > 90 else 40] * 3
    run_for(clock, 60, host)
    assert offered(host.look()) == ["stand-in"]


def test_a_site_that_runs_but_cannot_save_is_not_well(four, clock):
    def disk_full(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    host = four[0]
    beat()
    for _ in range(14):
        clock(5)
        with connection.execute_wrapper(disk_full), pytest.raises(OperationalError):
            beat()
    assert seconds_left(host.send("stand-in/")) == 60


@pytest.mark.parametrize("route", ["", "news/"])
def test_after_a_silence_the_last_minute_is_still_to_come(two, clock, route):
    _, waiter = two
    beat()
    run_for(clock, 400)
    assert time_left(waiter.match) == timedelta(minutes=1)
    waiter.get(waiter.url + route)
    beat()
    run_for(clock, 60)
    assert waiter.send("claim/")["phase"] == "match-over"


def test_an_idle_site_writes_no_heartbeat(clock):
    beat()
    first = Heartbeat.objects.get().well_at
    run_for(clock, 10)
    assert Heartbeat.objects.get().well_at == first


def test_a_match_whose_friend_never_moved_is_called_off_with_no_result():
    quiet, waiter = quiet_and_waiting(company("friend", mode="block"))
    assert "call the match off" in waiter.send("call-off/").html
    wait(minutes=60)
    waiter.send("claim/")
    assert offered(waiter.look()) == ["call-off"]
    tap = waiter.url + "call-off/", {"seq": waiter.match.seq}
    answers = [(waiter, waiter.post(*tap, headers=HTMX)) for _ in range(2)]
    for visitor, answer in [*answers, (quiet, quiet.get(quiet.url))]:
        assert "called off, with no result" in followed(visitor, answer).html
    assert (Match.objects.count(), Result.objects.count()) == (0, 0)


def test_a_computer_stands_in_until_its_player_returns(four):
    host, _, quiet, _ = four
    assert "still has time" in host.send("stand-in/").html
    wait(seconds=61)
    assert offered(host.look()) == ["stand-in"]
    before = host.round
    host.send("stand-in/")
    event = host.match.rounds.get(number=before.number).events[len(before.events)]
    assert (event["seat"], event["stand_in"]) == (2, True)

    quiet.get(quiet.url + "news/")
    assert "A computer is playing for you" in quiet.get(quiet.url, headers=HTMX).text
    assert "take your seat back first" in quiet.move("pass").html
    assert "A computer is playing for you" not in quiet.look().html
    assert host.match.all_seats[2].absence == ""

    match = play_until(four, finished).match
    assert results(match) == {0: match.winner == 0, 1: match.winner == 1, 2: match.winner == 0}
    assert f"A computer played for you in round {before.number}." in quiet.get("/history/").text


def test_someone_who_never_came_back_loses_whoever_wins():
    for _ in range(40):
        people = company("friend", "friend", mode="block", players=3, target=1)
        quiet, waiter = quiet_and_waiting(people)
        seat = people.index(quiet)
        wait(minutes=1)
        waiter.send("stand-in/")
        match = play_until(people, finished).match
        assert results(match) == {each: each == match.winner != seat for each in range(3)}
        if match.winner == seat:
            html = quiet.look().html
            assert ("A computer finished for you" in html, "You win" in html) == (True, False)
            assert "Won" not in quiet.get("/history/").text
            report = quiet.look("report/").html
            assert ("You lost" in report, ' 100,100"' in report) == (True, True), "the graph too"
            ending = quiet.look(f"replay/?round={match.rounds.count()}&move=-1").html
            assert "You win" not in ending
            return
    pytest.fail("the stand-in never won")


@pytest.mark.parametrize("deleting", [False, True])
def test_a_leaver_alone_loses_and_a_computer_finishes(four, deleting):
    host, _, leaver, _ = four
    if deleting:
        delete_everything(leaver)
    else:
        assert "You have left" in leaver.move("resign").html
        assert results(host.match) == {2: False}
        assert "You have left this match" in leaver.move("resign").html
        assert "You have left" in leaver.look().html
        assert leaver.url not in leaver.get("/").text
    match = play_until(four, finished).match
    assert results(match) == {0: match.winner == 0, 1: match.winner == 1} | (
        {} if deleting else {2: False}
    )
    record = host.get(host.url + "record.json").json()
    assert ("resigned" in record, referee(record).winner) == (False, match.winner)


@pytest.mark.parametrize("deleting", [False, True])
def test_a_resignation_cannot_take_a_win_from_someone_who_is_only_away(deleting):
    people = company("friend", "easy", "easy", target=200)
    play_until(people, lambda current: all_have_moved(current) and current.state.turn == 0)
    away, leaver, _, _ = people
    wait(minutes=1)
    leaver.send("stand-in/")
    delete_everything(leaver) if deleting else leaver.move("resign")
    assert (away.match.state, results(away.match)) == ("playing", {} if deleting else {1: False})
    page = away.look()
    assert page.moves
    assert "Friend 2 resigned, and a computer has the seat." in page.text
    match = play_until(people, finished).match
    assert results(match)[0] == (match.winner == 0)


def test_when_all_four_resign_nobody_is_said_to_win(client):
    people = company("friend", "friend", "friend", target=500)
    for person in people:
        person.move("resign")
    match = people[0].match
    assert (match.resigned, results(match)) == (3, dict.fromkeys(range(4), False))
    for page in [*(person.look() for person in people), Page(client.get(people[0].url))]:
        assert "the win is nobody’s" in page.text
        assert not re.search("wins? the match", page["title"])


def test_a_win_names_only_those_who_were_there_for_it(four):
    host, opponent, partner, _ = four
    partner.move("resign")
    host.move("resign")
    assert opponent.move("resign")["title"] == "The match is over"
    people = company("friend", "friend", "friend", target=1)
    people[0].move("resign")
    people[1].move("resign")
    match = play_until(people, finished).match
    winner = 2 + match.winner
    assert results(match) == {seat: seat == winner for seat in range(4)}
    assert people[winner].look()["title"] == "You win the match!"
    assert people[match.winner].look()["title"] == f"Friend {winner + 1} wins the match"


def test_the_table_says_who_went_who_came_back_and_what_a_stand_in_did(four):
    host, opponent, quiet, _ = four
    wait(minutes=1)
    assert "A computer is playing for Friend 3." in host.send("stand-in/").text
    assert "The stand-in for Friend 3 " in opponent.look().text
    before = host.round
    page = quiet.look()
    assert "You have your seat back." in page.text
    own = [each for each in before.events if each["seat"] == 2 and "stand_in" not in each]
    assert len(re.findall(r"<li[^>]*>Your stand-in", page.html)) == 1
    assert len(re.findall(r"<li[^>]*>You ", page.html)) == len(own)
    assert "Friend 3 is back." in host.look().text
    play_until(four, lambda current: current.match.seq > before.match.seq + 6)
    assert "is back" not in host.look().text


@pytest.mark.usefixtures("transactional_db")
def test_no_computer_thinks_while_a_transaction_is_open(monkeypatch):
    thoughts, after_computers = [], dealer.after_computers

    def watched(match, state):
        thoughts.append(connection.in_atomic_block)
        return after_computers(match, state)

    people = company("friend", "friend", "friend", target=500)
    monkeypatch.setattr(dealer, "after_computers", watched)
    leaver = on_turn(people)
    delete_everything(leaver)
    first, second, third = (person for person in people if person is not leaver)
    first.look()
    assert first.round.events[0]["stand_in"]
    sign_up(first)
    sign_in(second)
    for person in (first, third):
        person.move("resign")
    first.send("rematch/")
    assert first.send("rematch/", start="").having("data-rematch")
    assert set(thoughts) == {False}


def test_a_guest_who_signs_in_to_another_seats_account_counts_once(four):
    host, _, guest, _ = four
    sign_up(host)
    sign_in(guest)
    assert sorted(results(play_until(four, finished).match)) == [0, 1]
