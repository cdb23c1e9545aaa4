"""Two people at one table, over HTTP."""

import re
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from game import play
from game.engine.moves import Stuck
from game.models import Match
from stats.models import Player, Result
from tests.cases import both_ends, cases, moment
from tests.site.secrecy import check_secret, tiles_shown
from tests.site.visitor import Page, Visitor, seated_at

pytestmark = pytest.mark.django_db


def invitation(**options):
    host = Visitor()
    return host, host.start(level="friend", **options).having("data-invite")[0]["href"]


def joined(link):
    friend = Visitor()
    friend.url = friend.post(link)["Location"]
    return friend


def wait(minutes):
    Match.objects.update(moved_at=timezone.now() - timedelta(minutes=minutes))


def test_opening_the_link_takes_no_seat_and_the_host_sees_no_tile_yet(client):
    host, link = invitation()
    assert "Join" in Page(client.get(link)).html
    assert host.post(link)["Location"] == host.url
    assert host.match.players[1] is None
    assert Player.objects.count() == 1
    page = host.look()
    assert (page["phase"], tiles_shown(page.html)) == ("waiting", set())
    assert "has not joined yet" in host.move("resign").html
    assert host.get(host.url + "record.json").json()["rounds"] == []


def test_of_two_who_join_at_once_one_is_seated_and_the_other_is_told(client):
    host, link = invitation()
    read_earlier = host.match
    friend = joined(link)
    with pytest.raises(play.StaleError):
        play.join(read_earlier, Player.objects.create().pk)
    late = client.post(link)
    assert late.status_code == 409
    assert "Someone else has already joined" in late.content.decode()
    assert friend.post(link)["Location"] == host.url


def test_a_newcomer_who_taps_join_twice_keeps_the_seat():
    host, link = invitation()
    friend = Visitor()
    friend.get(link)
    friend.post(link)
    del friend.cookies["sessionid"]
    friend.url = friend.post(link)["Location"]
    assert friend.look()["seat"] == "1"
    assert (friend.url, Player.objects.count()) == (host.url, 2)


def test_a_friends_account_name_is_shown_as_text_to_the_other_seat_only(django_user_model):
    host, _ = seated_at(cases("matches")[0], friends=True)
    user = django_user_model.objects.create(username="<b>Zoë</b>")
    Player.objects.filter(pk=host.match.player1_id).update(user=user)
    page = host.look()
    assert "&lt;b&gt;Zoë&lt;/b&gt; played" in page.html
    assert "<b>Zoë" not in page.html
    assert "Zoë" not in Page(Visitor().get(host.url)).html


def test_only_an_open_invitation_can_be_cancelled(client):
    host, link = invitation()
    host.post(host.url + "cancel/")
    assert "It was cancelled" in client.post(link).content.decode()
    host, link = invitation()
    joined(link)
    assert "already joined" in host.post(host.url + "cancel/", follow=True).content.decode()
    assert host.match.state == "playing"


def test_a_match_against_the_computer_cannot_be_joined(client):
    visitor = Visitor()
    visitor.start()
    assert client.post(f"/join/{visitor.match.pk}/").status_code == 404


def test_the_link_leads_where_the_friends_device_can_reach(settings):
    host, _ = invitation()

    def link():
        return Page(host.get(host.url, headers={"Host": "localhost:8000"})).having("data-invite")[
            0
        ]["href"]

    assert link() == f"http://localhost:8000/join/{host.match.pk}/"
    settings.NETWORK_URL = "http://parlour.test:8000"
    assert link().startswith("http://parlour.test:8000/join/")
    settings.PUBLIC_URL = "https://dominoes.example.org"
    assert link().startswith("https://dominoes.example.org/join/")


def test_a_whole_match_keeps_each_hand_secret_and_counts_for_both():
    host, link = invitation(mode="fives", house_rules="fives-draw", target=100)
    players, rng = [host, joined(link)], Random(0)
    while not host.match.finished:
        pages = [player.look() for player in players]
        for seat, page in enumerate(pages):
            # The last round's hands are public, and may hold tiles that are hidden now.
            page.html = re.sub(r'<section class="previous".*?</section>', "", page.html, flags=re.S)
            check_secret(page, host.round, seat)
        seat = rng.choice([seat for seat in (0, 1) if pages[seat].moves])
        players[seat].move(rng.choice(pages[seat].moves))
    assert sorted(Result.objects.values_list("level", "won")) == [
        ("friend", False),
        ("friend", True),
    ]


def test_no_moving_out_of_turn_and_no_hints():
    host, friend = seated_at(*moment(both_ends), friends=True)
    assert "It is not your turn." in friend.move(host.look().moves[0]).html
    assert "no hints against a friend" in host.send("hint/").html
    assert 'id="hint"' not in host.look().html


def test_the_player_who_did_not_deal_can_still_read_the_result_and_reviews_wait():
    host, friend = seated_at(*moment(lambda s: s.outcome and s.match_winner is None), friends=True)
    detail = re.search(r"</h2>\s*<p>(.*?)</p>", host.look().html)[1]
    assert 'class="previous"' not in friend.move("next").html
    assert detail in host.look().html
    assert host.look("rounds/1/review/").response.status_code == 404
    host.move("resign")
    assert host.look("rounds/1/review/?seat=1").response.status_code == 200


def test_the_win_can_be_claimed_after_five_minutes_on_the_others_turn():
    host, friend = seated_at(*moment(lambda s: both_ends(s) and len(s.events) > 2), friends=True)
    wait(4.9)
    page = friend.send("claim/")
    assert "gone quiet" in page.html
    assert 'id="claim"' not in page.html
    assert 0 < int(page["changes-in"]) <= 7
    wait(5)
    host.send("claim/")
    assert not host.match.finished
    assert 'id="claim"' in friend.look().html
    assert friend.send("claim/")["phase"] == "match-over"
    assert host.get(host.url + "record.json").json()["resigned"] == 0
    assert "Friend claimed the win" in host.look().html


def test_no_claim_before_both_have_moved():
    record, moves = moment(
        lambda s: s.forced_lead and s.start_scores == (0, 0) and len(s.events) == 1
    )
    players = seated_at(record, moves, friends=True)
    wait(60)
    assert "once you have both moved" in players[players[0].round.state.leader].send("claim/").html
    assert not players[0].match.finished


def test_a_rematch_takes_one_tap_each():
    host, friend = seated_at(cases("matches")[0], friends=True)
    for _ in range(2):
        assert "Waiting for your friend to accept" in host.send("rematch/").html
    assert "wants a rematch" in friend.look().html
    for _ in range(2):
        friend.send("rematch/", seq=0)
    rematch = Match.objects.exclude(pk=host.match.pk).get()
    assert (rematch.players, rematch.rules) == (host.match.players, host.match.rules)
    assert host.look().having("data-rematch")[0]["href"] == rematch.get_absolute_url()


def test_a_rematch_that_cannot_happen_or_is_gone_leaves_play_again():
    host, friend = seated_at(cases("matches")[0], friends=True)
    host.send("rematch/")
    friend.send("rematch/")
    Match.objects.filter(pk=host.match.rematch_id).delete()
    assert "Play again" in host.look().html
    host, friend = seated_at(cases("matches")[0], friends=True)
    friend.send("rematch/")
    play.leave(host.match.player1_id)
    assert "Play again" in host.look().html
    assert "wants a rematch" not in host.look().html


def test_a_forced_draw_or_pass_does_not_take_the_last_result_away():
    def just_stuck(state):
        return (
            any(state.start_scores)
            and len(state.events) == 2
            and state.events[1].move in set(Stuck)
        )

    players = seated_at(*moment(just_stuck), friends=True)
    leader = players[0].round.state.leader
    players[0].match.rounds.update(dealt_by=leader)
    assert 'class="previous"' in players[1 - leader].look().html


def test_a_poll_costs_two_queries_and_no_body_while_nothing_changes(django_assert_num_queries):
    host, friend = seated_at(*moment(both_ends), friends=True)
    poll = f"{friend.url}?seq={friend.match.seq}"
    with django_assert_num_queries(2):
        assert friend.get(poll, headers={"HX-Request": "true"}).status_code == 204
    host.move(host.look().moves[0])
    assert Page(friend.get(poll, headers={"HX-Request": "true"}))["seq"] == str(host.match.seq)
