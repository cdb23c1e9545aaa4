"""Playing again with the same people."""

import pytest

from game.models import Match, Rematch
from game.play import rematch
from game.play.errors import StaleError
from tests.accounts.visitors import delete_everything
from tests.cases import cases
from tests.company import company, finished, play_until
from tests.visitor import seated_at

pytestmark = pytest.mark.django_db


@pytest.fixture
def two():
    return seated_at(cases("matches")[0], friends=True)


@pytest.fixture
def four():
    people = company("friend", "friend", "friend", mode="jamaican", target=1)
    play_until(people, finished)
    return people


def seats_next_time(visitor):
    """For each seat of the rematch, the seat that its person had, or its computer's level."""
    old = visitor.match
    new = Match.objects.get(pk=old.rematch.started_id)
    assert (new.rules, new.state) == (old.rules, "playing")
    return [seat.level or old.seat_of(seat.player_id).number for seat in new.all_seats]


def test_a_rematch_takes_one_tap_each(two):
    host, friend = two
    for _ in range(2):
        assert "to accept" in host.send("rematch/").html
    assert "wants a rematch" in friend.look().html
    for _ in range(2):
        assert "already" not in friend.send("rematch/", seq=0).html
    assert (seats_next_time(host), Match.objects.count()) == ([0, 1], 2)
    assert (
        host.look().having("data-rematch")[0]["href"] == f"/play/{host.match.rematch.started_id}/"
    )
    assert "already started" in host.send("rematch/", decline="").html


def test_an_offer_can_be_withdrawn_or_declined(two):
    host, friend = two
    host.send("rematch/")
    host.send("rematch/", decline="")
    assert "wants a rematch" not in friend.look().html
    friend.send("rematch/")
    assert "wants a rematch" not in host.send("rematch/", decline="").html
    page = friend.send("rematch/", start="")
    assert "has said no" in page.html
    assert "Play again" in page.html
    assert Match.objects.count() == 1


def test_a_rematch_that_is_gone_leaves_play_again(two):
    for person in two:
        person.send("rematch/")
    Match.objects.filter(pk=two[0].match.rematch.started_id).delete()
    assert "Play again" in two[0].look().html


def test_an_offer_goes_with_the_friend_who_made_it(two):
    host, friend = two
    friend.send("rematch/")
    delete_everything(friend)
    page = host.send("rematch/")
    assert "Play again" in page.html
    assert "wants a rematch" not in page.html
    assert Match.objects.count() == 1


def test_four_keep_their_seats(four):
    for person in four:
        assert not Rematch.of(person.match).started_id
        person.send("rematch/")
    assert seats_next_time(four[0]) == [0, 1, 2, 3]


def test_new_partners_need_everyones_word_afresh(four):
    four[0].send("rematch/")
    assert "cannot be changed that way" in four[3].send("rematch/", partner=0).html
    for person in four[1:]:
        person.send("rematch/", partner=3)
    assert not four[0].match.rematch.started_id
    assert "Partners change: yours would be Friend 4." in four[0].look().html
    four[0].send("rematch/", partner=3)
    assert seats_next_time(four[0]) == [0, 1, 3, 2]


def test_those_who_want_it_start_with_computers_for_the_rest(four):
    host, keen, gone, also_keen = four
    assert "Ask for the rematch first" in keen.send("rematch/", start="").html
    for person in (gone, keen, also_keen):
        person.send("rematch/")
    delete_everything(gone)
    for person in (keen, also_keen):
        assert person.send("rematch/", start="").having("data-rematch")
    assert seats_next_time(keen) == [1, "hard", 3, "hard"]
    page = host.send("rematch/")
    assert not page.having("data-rematch")
    assert "already started" in page.html


def test_someone_who_said_no_is_asked_again_when_partners_are_to_change(four):
    four[0].send("rematch/")
    four[1].send("rematch/", decline="")
    assert "said no" not in four[0].send("rematch/", partner=1).html
    assert "Host wants a rematch" in four[1].look().html


def test_a_change_of_partners_goes_with_the_friend_who_offered_it(four):
    four[3].send("rematch/", partner=3)
    delete_everything(four[3])
    assert four[0].match.rematch.host_partner is None
    four[0].send("rematch/")
    four[0].send("rematch/", decline="")
    assert "said no" not in four[1].send("rematch/").html


def test_a_visitor_reads_the_report_of_a_rematch_with_a_computer_in_the_first_seat(four, client):
    keen = four[1:3]
    for person in keen:
        person.send("rematch/")
    keen[0].send("rematch/", start="")
    assert seats_next_time(four[0]) == ["hard", 1, 2, "hard"]
    for person in keen:
        person.url = f"/play/{four[0].match.rematch.started_id}/"
        person.move("resign")
    for route in ("report/", "rounds/1/review/"):
        assert client.get(keen[0].url + route).context["seat"] == 1


def test_an_answer_that_crosses_with_the_matchs_deletion_is_stale(two):
    match = two[0].round.match
    for person in two:
        delete_everything(person)
    with pytest.raises(StaleError):
        rematch.ask(match.all_seats[0])
