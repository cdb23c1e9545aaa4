"""People at one table, over HTTP: a whole match, table talk, and word of it elsewhere."""

import re
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from game.engine.moves import Stuck
from game.live import presence
from game.models import Match, Reaction, Seat
from game.play.heartbeat import beat
from stats.models import Result
from tests.cases import both_ends, cases, moment
from tests.company import all_have_moved, company, invitation, joined, on_turn, play_until, wait
from tests.secrecy import check_secret
from tests.visitor import Page, Visitor, seated_at

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}


def test_a_friends_account_name_is_shown_as_text_to_the_other_seat_only(django_user_model):
    host, _ = seated_at(cases("matches")[0], friends=True)
    user = django_user_model.objects.create(username="<b>Zoë</b>")
    Seat.objects.filter(number=1).update(name=user.username, name_kind="account")
    page = host.look()
    assert "&lt;b&gt;Zoë&lt;/b&gt; played" in page.html
    assert "<b>Zoë" not in page.html
    assert "Zoë" not in Page(Visitor().get(host.url)).html


@pytest.mark.parametrize(
    ("seats", "fields"),
    [
        (["friend"], {"mode": "fives", "house_rules": "fives-draw", "target": 50}),
        (["friend", "friend"], {"mode": "american", "players": 3, "target": 25}),
        (["friend", "friend", "friend"], {"mode": "jamaican", "target": 1}),
        (["easy", "friend", "hard"], {"mode": "jamaican", "target": 1}),
    ],
)
def test_a_whole_match_keeps_each_hand_secret_and_counts_once_for_each(seats, fields):
    people, rng = company(*seats, **fields), Random(0)
    seated = {seat: person for seat, person in enumerate(people) if person}
    while not (current := people[0].round).match.finished:
        pages = {seat: Page(each.get(each.url, headers=HTMX)) for seat, each in seated.items()}
        for seat, page in pages.items():
            # The last round's hands are public, and may hold tiles that are hidden now.
            page.html = re.sub(r'<section class="previous".*?</section>', "", page.html, flags=re.S)
            check_secret(page, current, seat)
        seat = rng.choice([seat for seat in pages if pages[seat].moves])
        assert people[seat].move(rng.choice(pages[seat].moves))["seq"] != pages[seat]["seq"]
    match, level = current.match, "hard" if "hard" in seats else "friend"
    assert sorted(Result.objects.values_list("opponent", "won")) == sorted(
        (level, match.rules.side_of(seat) == match.winner) for seat in seated
    )


def test_no_moving_out_of_turn_and_no_hints_even_between_partners():
    host, friend = seated_at(*moment(both_ends), friends=True)
    assert "It is not your turn." in friend.move(host.look().moves[0]).html
    for visitor in [host, on_turn(company("easy", "friend", "easy"))]:
        assert "no hints at this table" in visitor.send("hint/").html
        assert 'id="hint"' not in visitor.look().html


def test_all_who_did_not_deal_can_still_read_the_result_and_reviews_wait():
    people = company("friend", "friend", "friend", target=500)
    play_until(people, lambda current: current.over)
    assert 'class="previous"' not in people[2].move("next").html
    assert ['class="previous"' in each.look().html for each in people] == [True, True, False, True]
    assert people[0].look("rounds/1/review/").response.status_code == 404
    for person in people:
        person.move("resign")
    assert people[0].look("rounds/1/review/?seat=1").response.status_code == 200


def test_a_forced_draw_or_pass_does_not_take_the_last_result_away():
    def just_stuck(state):
        events = state.board.events
        return any(state.board.start_scores) and len(events) == 2 and events[1].move in set(Stuck)

    players = seated_at(*moment(just_stuck), friends=True)
    leader = players[0].round.state.board.leader
    players[0].match.rounds.update(dealt_by=leader)
    assert 'class="previous"' in players[1 - leader].look().html


def test_a_poll_costs_two_queries_and_is_for_the_seated(client, django_assert_num_queries):
    host, friend = seated_at(*moment(both_ends), friends=True)
    seq = host.match.seq
    with django_assert_num_queries(2):
        assert friend.get(friend.url + "news/").json() == {"seq": seq}
    host.move(host.look().moves[0])
    assert friend.get(friend.url + "news/").json() == {"seq": seq + 1}
    assert client.get(friend.url + "news/").status_code == 404


def test_a_reaction_is_heard_for_a_moment_and_makes_no_move_stale():
    host, friend = seated_at(*moment(both_ends), friends=True)
    page = host.look()
    assert [each["value"] for each in page.having("data-reaction")] == Reaction.Phrase.values
    assert friend.send("react/", reaction="Ouch ").response.status_code == 204
    (said,) = host.get(host.url + "news/").json()["said"]
    assert (said["seat"], said["reaction"]) == (1, "ouch")
    assert int(host.move(page.moves[0], seq=page["seq"])["seq"]) == int(page["seq"]) + 1
    Reaction.objects.update(said_at=timezone.now() - timedelta(seconds=9))
    assert "said" not in host.get(host.url + "news/").json()


def test_only_set_reactions_are_said_by_the_seated_and_not_too_often():
    host, friend = seated_at(*moment(both_ends), friends=True)
    alone, stranger = seated_at(*moment(both_ends)), Visitor()
    stranger.url = host.url
    tries = [(host, "hello"), (alone, "ha"), (stranger, "ha"), (host, "ha"), (host, "ouch")]
    statuses = [
        visitor.send("react/", reaction=said).response.status_code
        for visitor, said in [*tries, (friend, "ouch")]
    ]
    assert statuses == [400, 400, 404, 204, 429, 204]
    heard = host.get(host.url + "news/").json()["said"]
    assert [each["reaction"] for each in heard] == ["ha", "ouch"]


def notices(visitor, *pages):
    """What the home page, another table and their poll say. They must agree."""
    found = [
        re.findall(r'class="table-notice">\s*<a href="(.*?)"><span>(.*?)<', visitor.get(page).text)
        for page in ["/", "/waiting/", *pages]
    ]
    assert all(each == found[0] for each in found)
    return found[0]


def test_the_home_page_and_a_running_match_say_that_a_friend_is_waiting():
    host = Visitor()
    assert "table-notices" not in host.start().html + host.get("/").text
    running = host.url
    link = host.start("block", "friend", players=3).having("data-invite")[0]["href"]
    assert notices(host, running) == []
    assert "table-notices" in host.get(running).text
    people = [host, joined(link)]
    assert notices(host, running) == [(host.url, "A friend is waiting at your table.")]
    people.append(joined(link))
    assert notices(host, running) == [(host.url, "A friend is waiting for you.")]
    assert 'class="table-notice"' not in host.look().html
    play_until(people, lambda current: all_have_moved(current) and current.state.turn == 1)
    assert [len(notices(person)) for person in people] == [0, 1, 0]
    Match.objects.update(moved_at=timezone.now() - timedelta(days=2))
    assert "table-notices" not in people[1].get("/").text


def test_a_rematch_has_a_notice_until_it_is_answered():
    host, link = invitation()
    friend = joined(link)
    friend.move("resign")
    host.send("rematch/")
    assert (notices(host), notices(friend)) == (
        [],
        [(host.url, "A friend is waiting for a rematch.")],
    )
    friend.send("rematch/", decline="")
    assert notices(friend) == []
    friend.send("rematch/")
    assert notices(host) == [
        (f"/play/{host.match.rematch.started_id}/", "A friend is waiting for you.")
    ]


def test_someone_who_resigned_early_is_waiting_only_once_they_ask_for_a_rematch():
    host, leaver, _ = company("friend", "easy", mode="block", players=3)
    leaver.move("resign")
    assert notices(host) == []
    host.move("resign")
    leaver.send("rematch/")
    assert notices(host) == [(host.url, "A friend is waiting for a rematch.")]


def test_a_friend_is_said_to_be_waiting_only_while_they_have_that_table_open():
    host, link = invitation()
    friend = joined(link)
    presence.seen.clear()
    wait(minutes=3)
    assert notices(host) == []
    friend.get(friend.url + "news/")
    beat()
    assert (notices(host), notices(friend)) == ([(host.url, "A friend is waiting for you.")], [])


def test_friends_who_have_started_another_table_are_not_called_to_the_first():
    host, link = invitation()
    friend = joined(link)
    link = host.start("block", "friend").having("data-invite")[0]["href"]
    friend.url = friend.post(link)["Location"]
    assert ['class="table-notice"' in person.look().html for person in (host, friend)] == [
        False,
        False,
    ]
