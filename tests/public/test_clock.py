"""The clock, which is given the time, and the deadlines that it stores."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from game.admin.audit import Audit
from game.engine import referee
from game.models import Attendance, Match
from game.play.clock import GRACE, Clock
from game.play.overdue import act_on_deadline
from game.play.timekeeper import tick
from game.play.waits import Awaited, clock_of, wait_at
from stats.models import Result
from tests.company import company, finished, play_until
from tests.public.strangers import (
    awaiting,
    later,
    run_out,
    seconds_to_deadline,
    strangers,
    until_a_play,
)
from tests.visitor import Page

pytestmark = pytest.mark.django_db

NOON = datetime(2027, 1, 1, 12, tzinfo=UTC)


@pytest.mark.parametrize(("turn", "first"), [(5, 30), (20, 30), (45, 45)])
def test_a_first_turn_is_longer_and_has_no_reserve(turn, first):
    clock = Clock.fresh(turn)
    assert clock.deadline(NOON) == NOON + timedelta(seconds=first + 1)
    assert clock.after_play(timedelta()).allowance == 4 * turn


@pytest.mark.parametrize("seed", range(20))
def test_the_reserve_pays_for_exactly_what_turns_overrun(seed):
    rng = Random(seed)
    turn = rng.randint(5, 300)
    clock, overrun = Clock.fresh(turn).after_play(GRACE), 0
    for _ in range(30):
        taken = rng.randint(0, int(clock.allowance)) // rng.choice([1, 4, 8])
        clock = clock.after_play(clock.deadline(NOON) - NOON - timedelta(seconds=taken))
        overrun += max(taken - turn, 0)
        assert clock.reserve == 3 * turn - overrun


def test_a_turn_starts_once_the_moves_before_it_have_been_shown():
    (ana,) = strangers(1, "latin", seats=["anyone", "easy", "easy"])
    later(15)
    ana.post(ana.url + "fill/")
    current = until_a_play([ana])
    shown = sum(event["seq"] == current.match.seq for event in current.events)
    allowed = (current.match.deadline - current.match.moved_at).total_seconds()
    assert allowed == shown + 20 + 60 + 1


def test_the_page_has_the_seconds_left_with_the_reserve():
    people = ana, luis = strangers()
    until_a_play(people)
    later(seconds_to_deadline(ana.match) - 1 - 50.9)
    assert {45 <= int(each.look()["clock"]) <= 50 for each in people} == {True}
    until_a_play(people, 1)
    assert 45 <= clock_of(ana.match.all_seats[0]).reserve <= 51
    assert 75 <= int(luis.look()["clock"]) <= 80


def test_time_that_runs_out_makes_one_move_and_the_page_says_so():
    people = ana, luis = strangers()
    before = until_a_play(people)
    run_out(ana)
    tick()
    assert ana.match.seq == before.match.seq + 1
    assert len(ana.round.events) == len(before.events) + 1
    assert "Time ran out. Your stand-in played" in ana.look().text
    assert "Time ran out. The stand-in for Ana played" in luis.look().text
    assert "A computer played for you" in Page(ana.get("/history/")).text


def test_a_move_and_a_deadline_that_cross_make_one_move_whichever_is_first():
    people = ana, _luis = strangers()
    before = until_a_play(people)
    read_by_the_clock = Match.load(ana.match.pk)
    ana.move(str(before.state.legal[-1]))
    act_on_deadline(read_by_the_clock)
    assert [event["move"] for event in ana.round.events[len(before.events) :]] == [
        str(before.state.legal[-1])
    ]

    before = until_a_play(people)
    run_out(ana)
    page = ana.move(str(before.state.legal[-1]), seq=before.match.seq)
    assert len(ana.round.events) == len(before.events) + 1
    assert [step["heard"][:13] for step in page.script["steps"]] == ["Time ran out."]


def test_two_processes_that_see_one_deadline_make_one_move():
    people = ana, _luis = strangers()
    before = until_a_play(people)
    for match in [Match.load(ana.match.pk), Match.load(ana.match.pk)]:
        act_on_deadline(match)
    assert len(ana.round.events) == len(before.events) + 1


def test_a_run_of_draws_is_made_after_three_seconds_and_costs_nothing():
    people = ana, _luis = strangers(mode="draw")
    stuck = awaiting(Awaited.DRAW_OR_PASS, 0)
    before = play_until(people, lambda now: stuck(now) and now.state.legal == ("draw",))
    shown = sum(event["seq"] == before.match.seq for event in before.events)
    assert before.match.deadline - before.match.moved_at == timedelta(seconds=shown + 3)
    run_out(ana)
    drawn = ana.round.events[len(before.events) :]
    assert {event["move"] for event in drawn} == {"draw"}
    assert ana.round.state.legal != ("draw",)
    assert ana.match.clocks == before.match.clocks
    ana.move("draw", seq=before.match.seq)
    assert ana.match.seq == before.match.seq + 1


def test_running_out_twice_loses_a_match_for_two():
    people = ana, luis = strangers()
    for _ in range(2):
        until_a_play(people)
        run_out(ana)
    assert ana.match.finished
    assert referee(ana.match.record()).winner == 1
    assert ana.match.record()["resigned"] == 0
    assert "Ana ran out of time twice" in luis.look().text
    assert "Out of time" in Page(ana.get("/history/")).text
    assert sorted(Attendance.objects.values_list("abandoned", flat=True)) == [False, True]
    assert Audit.of(ana.match, Result.objects.all()).faults == []


def test_a_tile_of_ones_own_forgives_a_timeout():
    people = ana, _luis = strangers()
    until_a_play(people)
    run_out(ana)
    current = until_a_play(people)
    assert "If your time runs out again, you lose" in ana.look().text
    ana.move(str(current.state.legal[0]))
    until_a_play(people)
    run_out(ana)
    assert not ana.match.finished


def test_at_a_larger_table_a_stand_in_plays_until_the_player_returns():
    people = ana, _luis = strangers(2, "latin", seats=["anyone", "easy", "easy"])
    for _ in range(2):
        until_a_play(people)
        run_out(ana)
    ana.look("?refreshed")
    assert ana.match.all_seats[0].is_away
    ana.look()
    assert not ana.match.all_seats[0].is_away


def test_when_everyone_is_away_the_table_waits_a_minute_and_the_stand_ins_finish():
    people = ana, _luis = strangers(2, "latin", seats=["anyone", "easy", "easy"], target=300)
    until_a_play(people)
    while wait_at(ana.match, ana.round.state).awaited != Awaited.ANYONE_BACK:
        run_out(ana)
    assert ana.match.deadline - ana.match.moved_at == timedelta(minutes=1)
    run_out(ana)
    for _round in range(200):
        tick()
    assert ana.match.finished
    assert list(Result.objects.values_list("won", flat=True)) == [False, False]


def test_the_next_round_is_dealt_when_all_have_asked_or_after_ten_seconds():
    people = ana, luis = strangers()
    first = play_until(people, awaiting(Awaited.NEXT_ROUND))
    assert "Waiting for the others" in ana.move("next").text
    assert ana.move("next").moves == []
    assert luis.move("next")["round"] == str(first.number + 1)

    second = play_until(people, awaiting(Awaited.NEXT_ROUND))
    assert second.match.deadline - second.match.moved_at == timedelta(seconds=1 + 10)
    run_out(ana)
    assert (ana.round.number, ana.round.events) == (second.number + 1, [])
    assert ana.match.clocks == second.match.clocks
    assert f"Round {second.number}:" in ana.look().text


def test_a_deadline_that_fires_after_the_end_does_nothing():
    people = ana, luis = strangers()
    until_a_play(people)
    read_by_the_clock = Match.load(ana.match.pk)
    luis.move("resign")
    ended = ana.match
    act_on_deadline(read_by_the_clock)
    later(1000)
    tick()
    assert (ana.match.seq, ana.match.winner, Result.objects.count()) == (ended.seq, 0, 2)


def test_an_outage_is_charged_to_nobody():
    people = ana, _luis = strangers()
    before = until_a_play(people)
    later(600, outage=True)
    assert int(ana.look()["clock"]) >= 75
    tick()
    assert ana.match.seq == before.match.seq
    assert seconds_to_deadline(ana.match) > 75


def test_friends_have_a_clock_only_if_they_choose_one_and_its_first_timeout_is_an_ordinary_one():
    assert "data-clock" not in company("friend", mode="block")[0].look().html
    Match.objects.all().delete()
    people = host, _friend = company("friend", mode="block", clock=10)
    assert 25 <= int(host.look()["clock"]) <= 30
    run_out(host)
    assert host.round.timed_out_moves == {0}
    play_until(people, finished)
    assert "clock" not in str(host.match.record())
    assert not Attendance.objects.exists()


def test_without_scripts_a_clocked_page_refreshes_but_not_during_a_choice():
    people = strangers()
    until_a_play(people)
    waits = [int(each.look().having("http-equiv")[0]["content"].split(";")[0]) for each in people]
    assert waits[0] > 75
    assert waits[1] == 5
