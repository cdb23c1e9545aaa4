"""An event whose matches are played on the site."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from game.admin.audit import Audit
from game.models import Event, Match, Rating
from game.play.timekeeper import tick
from game.play.waits import Awaited
from stats.models import Player, Result
from stats.players import GUEST
from tests.accounts.visitors import delete_everything, sign_in, signed_up
from tests.company import finished, play_until
from tests.events.clubs import online, organiser, refused
from tests.public.strangers import awaiting, later, run_out
from tests.visitor import Page, Visitor

pytestmark = pytest.mark.django_db


def table(host, number=1, stage=1):
    found = host.results["stages"][stage - 1]["tables"][number - 1]
    return found["scores"], found["winner"]


def by_seat(people):
    players = [seat.player_id for seat in people[0].match.all_seats]
    return sorted(people, key=lambda each: players.index(each.session[GUEST]))


def faults(match):
    return Audit.of(match, Result.objects.filter(match_id=match.pk)).faults


def time_out(visitor):
    while not visitor.match.finished:
        run_out(visitor)


def test_a_match_counts_in_the_standings_and_in_stats_and_is_not_rated():
    host, people = online(target=30, stages=1)
    ana, _luis = host.seated(people)
    play_until(people, lambda current: current.state.turn == 0)
    assert "no hints" in ana.send("hint/").text
    assert Page(host.get(ana.url + "watch/"))["phase"] == "watching"
    match = play_until(people, finished).match
    assert table(host) == (match.scores, match.winner)
    assert (Result.objects.count(), Rating.objects.count()) == (2, 0)
    assert "Back to the event" in ana.look().text
    assert "Luis" in Page(Visitor().get(ana.url + "replay/")).text
    assert "Run it again" in host.text


def test_people_pair_up_or_are_paired_and_hard_partners_whoever_stays_single():
    host, (ana, *_others) = online(3, mode="latin")
    host.entered("Dev", entrant=2)
    refused(Visitor().post(host.page + "join/", {"name": "Nia", "entrant": 2}), 409, "not need")
    refused(Visitor().post(host.page + "join/", {"name": " dev "}), 400, "“dev” is there twice")
    host.entered("Nia")
    host.do("pair/", one=4, other=3)
    assert list(host.standings) == ["Ana", "Luis & Dev", "Marisol & Nia"]
    host.seated([ana])
    assert sorted([s.name or s.level for s in each.all_seats] for each in Match.objects.all()) == [
        ["Ana", "Luis", "hard", "Dev"],
        ["Marisol", "hard", "Nia", "hard"],
    ]


def test_someone_who_does_not_come_forfeits_and_two_who_do_not_both_lose():
    host, people = online(4, target=100)
    ana, luis, marisol, _dev = host.seated(people)
    while not ana.match.finished:
        current = ana.round
        if current.state.turn == 0:
            ana.move(str(current.state.legal[0]))
        else:
            run_out(ana)
    time_out(marisol)
    assert [table(host, 1), table(host, 2)] == [([100, 0], 0), ([0, 0], None)]
    assert list(Result.objects.filter(won=True).values_list("player")) == [(ana.session[GUEST],)]
    assert luis.get(host.page + "news/").json()["table"] is None
    assert list(map(faults, Match.objects.all())) == [[], []]
    host.start_stage(2)


def test_with_rotating_partners_one_who_is_away_at_the_end_has_lost():
    host, people = online(4, mode="latin", pairing="rotating")
    seats = by_seat(host.seated(people))
    for leaver in (0, 1, 3):
        seats[leaver].move("resign")
    names = [seat.name for seat in seats[0].match.all_seats]
    assert [host.standings[name][0] for name in names] == [0, 0, 1, 0]


def test_when_time_is_up_the_round_is_finished_and_the_higher_score_wins():
    host, people = online(minutes=20, target=500)
    ana, _luis = host.seated(people)
    assert "20 min left" in host.text
    play_until(people, awaiting(Awaited.PLAY))
    Match.objects.update(stop_at=timezone.now())
    assert "Time is up: finish the round" in host.text
    match = play_until(people, finished).match
    assert 0 < max(match.scores) < 500
    assert table(host) == (match.scores, match.scores.index(max(match.scores)))
    assert "Time is up, and the higher score wins." in ana.look().text
    assert faults(match) == []


def test_an_outage_is_given_back_to_the_stage():
    host, people = online(minutes=20)
    ana, _luis = host.seated(people)
    before = ana.match.stop_at
    later(300, outage=True)
    tick()
    assert (ana.match.stop_at - before).total_seconds() == pytest.approx(300, abs=30)


def test_the_organiser_ends_a_stuck_table_and_a_correction_leaves_stats_alone():
    host, people = online()
    ana, _luis = host.seated(people)
    for _tap in range(2):
        host.give(1, 1, 20, 60)
    assert "The organiser ended the match" in ana.look().text
    results = list(Result.objects.values_list("player", "won"))
    host.give(1, 1, 60, 20)
    assert (table(host), host.event.acts.count()) == (([60, 20], 0), 2)
    assert list(Result.objects.values_list("player", "won")) == results
    assert (ana.session[GUEST], False) in results
    assert faults(ana.match) == []


def test_a_withdrawal_forfeits_and_a_latecomer_starts_at_the_next_stage():
    host, people = online(target=100)
    _ana, luis = host.seated(people)
    nia = host.entered("Nia")
    assert nia.get(host.page + "news/").json()["table"] is None
    luis.post(host.page + "leave/")
    assert table(host) == ([100, 0], 0)
    assert host.start_stage(2)["tables"][0]["sides"] == [[1], [3]]
    assert "Luis withdrawn" in host.text


def test_a_lost_seat_goes_to_a_new_phone_once():
    host, people = online()
    ana, luis = host.seated(people)
    offer = Page(host.get(f"{host.page}new-phone/{host.member('Ana')}/"))
    link, phone = offer.having("data-invite")[0]["href"], Visitor()
    assert "Play as Ana on this device?" in Page(phone.get(link)).text
    assert [phone.post(link)["Location"] for _tap in range(2)] == [ana.url] * 2
    refused(Visitor().post(link), 409, "That link has been used")
    phone.url = ana.url
    play_until([phone, luis], awaiting(Awaited.PLAY))
    assert ana.get(ana.url).status_code != 200
    assert "Ana moved to another device" in host.text


def test_signing_in_keeps_the_controls_the_entry_and_the_seat():
    signed_up("Zoë"), signed_up("Nia")
    host, people = online()
    ana, _luis = host.seated(people)
    sign_in(host, "Zoë"), sign_in(ana, "Nia")
    assert ana.get(host.page + "news/").json()["table"] == ana.url
    assert host.give(1, 1, 10, 0).status_code == 302


def test_the_page_outlives_its_guests_and_whoever_deletes_everything_is_a_former_player():
    host, people = online(target=10, stages=1)
    ana, luis = host.seated(people)
    play_until(people, finished)
    delete_everything(luis)
    long_ago = timezone.now() - timedelta(days=4000)
    Session.objects.update(expire_date=long_ago)
    Player.objects.update(created_at=long_ago)
    Match.objects.update(moved_at=long_ago, created_at=long_ago)
    call_command("prune", verbosity=0)
    assert not Player.objects.exists()
    assert set(host.standings) == {"Ana", "A former player"}
    replay = Page(Visitor().get(ana.url + "replay/")).text
    assert ("Ana" in replay, "Luis" in replay + host.text) == (True, False)


@pytest.mark.parametrize("route", ["finish/", "delete/"])
def test_finishing_or_deleting_calls_off_what_is_under_way_and_keeps_what_was_played(route):
    host, people = online(4)
    ana, _luis, marisol, _dev = host.seated(people)
    ana.move("resign")
    host.do(route)
    assert list(Match.objects.all()) == [ana.match]
    assert (Result.objects.count(), Event.objects.count()) == (2, route == "finish/")
    assert ana.look()["phase"] == "match-over"
    assert "called off" in Page(marisol.get(marisol.url, follow=True)).text


def test_an_event_is_on_no_public_list_and_its_board_is_sent_only_when_it_changes():
    host = organiser()
    version = host.get(host.page + "news/").json()["version"]
    assert host.get(host.page + "news/", {"version": version}).json()["board"] is None
    host.seated([host.entered("Ana"), host.entered("Luis")])
    assert "Luis" in host.get(host.page + "news/", {"version": version}).json()["board"]
    assert "Luis" not in Page(Visitor().get("/tables/")).text


def test_a_player_at_an_event_is_not_said_to_face_a_friend():
    host, people = online(target=30, stages=1)
    ana, _luis = host.seated(people)
    assert "· Club event</small>" in ana.get("/").text
    play_until(people, finished)
    stats, history = ana.get("/stats/").text, ana.get("/history/").text
    assert '<th scope="row">People</th>' in stats
    assert "· People" in stats
    assert '<option value="friend">People</option>' in history
    assert "A friend" not in stats + history
