"""An invitation, from the link to the start of the match."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from game.models import Match, Seat
from stats.models import Player, Result
from tests.accounts.racing import other_tab, races
from tests.accounts.visitors import delete_everything, sign_up
from tests.company import followed, in_the_room, invitation, joined
from tests.secrecy import tiles_shown
from tests.visitor import Page, Visitor

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}


@pytest.fixture
def many_matches(settings):
    settings.LIMITS = settings.LIMITS._replace(matches=1000, signups=1000)


def kinds(visitor):
    return [seat.level or seat.kind for seat in visitor.match.all_seats]


def test_opening_the_link_takes_no_seat_and_nobody_sees_a_tile_yet(client):
    host, link = invitation("dominican")
    friend = joined(link)
    assert host.post(link, {"seat": 3})["Location"] == host.url
    pages = [Page(client.get(link)), host.look(), friend.look(), host.move("resign")]
    assert [tiles_shown(page.html) for page in pages] == [set()] * 4
    assert (kinds(host), Player.objects.count()) == (["person", "person", "open", "open"], 2)
    assert (pages[2]["phase"], pages[2]["seat"], pages[2]["scores"]) == ("waiting", "1", "0 0")
    assert "starts when every seat is taken" in pages[3].html
    assert "capicúa" in pages[0].html
    assert host.get(host.url + "record.json").json()["rounds"] == []
    assert not tiles_shown(host.look("rounds/1/deal/").html)


def test_the_tables_address_leads_to_the_invitation_while_a_seat_is_open(client):
    host, link = invitation()
    assert link.endswith(client.get(host.url)["Location"])
    joined(link)
    assert client.get(host.url).status_code == 404


def test_a_friend_picks_a_partner_moves_and_leaves():
    host, link = invitation("latin")
    friend = joined(link, seat=2)
    assert kinds(host) == ["person", "open", "person", "open"]
    for _ in range(2):
        assert in_the_room(friend, seat=3)["seat"] == "3"
        assert friend.post(link)["Location"] == host.url
    assert kinds(host) == ["person", "open", "open", "person"]
    for _ in range(2):
        assert "no longer have a seat" in followed(friend, friend.post(host.url + "cancel/")).html
    assert kinds(host) == ["person", "open", "open", "open"]


@pytest.mark.parametrize(
    ("seat", "status", "words"),
    [
        ("0", 409, "has just taken that seat"),
        ("4", 400, "no such seat"),
        ("-1", 400, "no such seat"),
        ("left", 400, "no such seat"),
    ],
)
def test_a_seat_that_cannot_be_had_says_why_and_keeps_the_name(client, seat, status, words):
    host, link = invitation("latin")
    answer = client.post(link, {"seat": seat, "nickname": "Ana"})
    assert (answer.status_code, kinds(host).count("open")) == (status, 3)
    assert words in answer.text
    assert 'value="Ana"' in answer.text


def test_the_host_seats_computers_frees_seats_and_starts():
    host, link = invitation("latin")
    friend = joined(link, seat=2)
    for _ in range(2):
        assert "just taken" not in in_the_room(host, computer=1, level="expert").html
    assert kinds(host) == ["person", "expert", "person", "open"]
    in_the_room(host, free=1)
    in_the_room(host, computer=3, level="easy")
    for _ in range(2):
        started = in_the_room(host, computer="", level=" Hard ").response
        assert started["HX-Redirect"] == host.url
    assert kinds(host) == ["person", "hard", "person", "easy"]
    assert (host.match.state, host.match.opponent) == ("playing", "hard")
    assert host.round.state.turn in {0, 2}
    assert len(tiles_shown(friend.look().html)) >= 7


def test_only_the_host_arranges_others_and_never_removes_someone_unseen():
    host, link = invitation("latin")
    friend, seen = joined(link), host.match.seq
    for asked in [{"computer": 2}, {"computer": ""}, {"free": 1}]:
        assert "Only the host" in in_the_room(friend, **asked).html
    assert "just taken that seat" in in_the_room(host, computer=1).html
    assert "Unknown level" in in_the_room(host, computer=2, level="friend").html
    in_the_room(friend, seat=2)
    joined(link, seat=1)
    assert "nobody was removed" in in_the_room(host, free=1, seq=seen).html
    in_the_room(host, free=2)
    told = friend.get(f"{host.url}seats/?seated&seq=0", headers=HTMX)
    assert "no longer have a seat" in followed(friend, told).html
    assert kinds(host) == ["person", "person", "open", "open"]


@pytest.mark.parametrize("deleting", [False, True])
def test_when_the_host_leaves_every_tab_is_told(client, deleting):
    host, link = invitation("latin")
    friend = joined(link)
    if deleting:
        delete_everything(host)
    else:
        answers = [host.post(host.url + "cancel/"), host.post(host.url + "cancel/")]
        answers += [host.get(host.url), host.get(host.url + "seats/?seated", headers=HTMX)]
        for answer in answers:
            assert "The invitation is cancelled." in followed(host, answer).html
    told = friend.get(host.url + "seats/?seated", headers=HTMX)
    assert "The host has left" in followed(friend, told).html
    assert "It was cancelled" in client.post(link).text
    assert (Match.objects.count(), Result.objects.count()) == (0, 0)


def test_a_host_who_cancels_and_then_signs_up_is_not_told_that_the_host_left():
    host, _ = invitation()
    host.post(host.url + "cancel/")
    sign_up(host)
    assert "The invitation is cancelled." in followed(host, host.get(host.url)).html


def test_a_friend_who_deletes_everything_frees_the_seat():
    host, link = invitation("latin")
    delete_everything(joined(link, nickname="Ana"))
    assert kinds(host) == ["person", "open", "open", "open"]
    assert "Ana" not in host.look().html


def test_a_match_that_has_started_can_be_neither_cancelled_nor_joined(client):
    host, link = invitation()
    joined(link)
    assert "already started" in host.post(host.url + "cancel/", follow=True).text
    assert (client.post(link).status_code, host.match.state) == (409, "playing")
    alone = Visitor()
    alone.start()
    assert client.post(f"/join/{alone.match.pk}/").status_code == 404


def test_a_friend_who_comes_after_computers_took_every_seat_is_told_so(client):
    host, link = invitation("latin")
    in_the_room(host, computer="")
    answer = client.post(link)
    assert (answer.status_code, "Every seat is taken" in answer.text) == (409, True)
    assert host.get(link)["Location"] == host.url


def test_someone_with_no_seat_is_not_told_that_they_have_given_one_up(client):
    host, link = invitation()
    joined(link)
    assert client.post(host.url + "cancel/").status_code == 404
    host.move("resign")
    assert client.post(host.url + "cancel/").status_code == 404
    assert client.post("/play/nosuchmatch/cancel/").status_code == 404


def test_a_cancel_that_crosses_with_signing_in_asks_for_another_try():
    host, _ = invitation()
    late = other_tab(host)
    sign_up(host)
    assert "Please try again" in late.post(host.url + "cancel/", follow=True).text
    assert host.match.state == "invited"


def test_a_form_sent_again_does_not_reopen_the_invitation_that_was_cancelled(client):
    host, link = invitation("latin", token="same")
    host.post(host.url + "cancel/")
    new_link = host.start("latin", "friend", token="same").having("data-invite")[0]["href"]
    friend = joined(new_link)
    assert "no longer have a seat" in followed(friend, friend.post(host.url + "cancel/")).html
    assert "It was cancelled" in client.get(link).text


@pytest.mark.usefixtures("transactional_db", "many_matches")
@pytest.mark.parametrize("fields", [{"seat": 2}, {}])
def test_of_two_who_want_one_seat_at_once_one_gets_it_and_the_other_is_told(fields):
    for race in races():
        host, link = invitation("latin" if fields else "draw")
        answers = race.run(*[lambda link=link: Visitor().post(link, fields)] * 2)
        assert sorted(answer.status_code for answer in answers) == [302, 409]
        assert kinds(host).count("person") == 2


@pytest.mark.usefixtures("transactional_db", "many_matches")
def test_a_newcomer_who_taps_join_twice_has_one_seat_whichever_answer_arrives():
    for race in races():
        (host, link), friend = invitation("latin"), Visitor()
        friend.get(link)
        taps = [friend, other_tab(friend)]
        race.run(*(lambda tap=tap, link=link: tap.post(link) for tap in taps))
        assert [Page(tap.get(host.url))["seat"] for tap in taps] == ["1", "1"]
        assert Seat.objects.filter(match=host.match, kind="person").count() == 2


def test_the_link_leads_where_the_friends_device_can_reach(settings):
    host, _ = invitation()

    def link():
        page = Page(host.get(host.url, headers={"Host": "localhost:8000"}))
        return page.having("data-invite")[0]["href"]

    assert link() == f"http://localhost:8000/join/{host.match.pk}/"
    settings.NETWORK_URL = "http://parlour.test:8000"
    assert link().startswith("http://parlour.test:8000/join/")
    settings.PUBLIC_URL = "https://dominoes.example.org"
    assert link().startswith("https://dominoes.example.org/join/")


@pytest.mark.usefixtures("transactional_db", "many_matches")
def test_a_second_tap_on_the_last_seat_finds_the_match_that_the_first_began():
    for race in races():
        (host, link), friend = invitation(), Visitor()
        friend.get(link)
        taps = [friend, other_tab(friend)]
        answers = race.run(*(lambda tap=tap, link=link: tap.post(link) for tap in taps))
        assert [answer["Location"] for answer in answers] == [host.url] * 2
        assert [Page(tap.get(host.url))["seat"] for tap in taps] == ["1", "1"]


def test_the_link_finds_the_seat_of_a_newcomer_who_never_had_an_answer(client):
    (host, link), friend = invitation(), Visitor()
    friend.get(link)
    other_tab(friend).post(link)
    Player.objects.update(created_at=timezone.now() - timedelta(hours=1))
    assert Page(friend.get(link, follow=True))["seat"] == "1"
    assert "Every seat is taken" in client.get(link).text
    assert host.match.state == "playing"


@pytest.mark.usefixtures("transactional_db", "many_matches")
@pytest.mark.parametrize(
    "ask",
    [
        lambda tab, table: tab.get(table),
        lambda tab, table: tab.get(table + "seats/?seated", headers=HTMX),
        lambda tab, table: tab.post(table + "seats/", {"seated": "", "seat": 2}),
        lambda tab, table: tab.post(table + "cancel/"),
    ],
    ids=["look", "poll", "move", "leave"],
)
def test_signing_in_is_never_taken_for_losing_the_seat(ask):
    for number, race in enumerate(races()):
        host, link = invitation("latin")
        friend = joined(link)
        tab = other_tab(friend)
        answer, _ = race.run(partial(ask, tab, host.url), partial(sign_up, friend, f"Ana{number}"))
        friend.cookies.update(answer.cookies)
        address = answer.get("Location") or answer.get("HX-Redirect") or host.url
        told = "no longer have a seat" in friend.get(address, follow=True).text
        assert told == (kinds(host).count("person") == 1)
        assert not address.startswith("/join/")


def test_signing_out_is_not_taken_for_losing_the_seat():
    host, link = invitation("latin")
    sign_up(friend := joined(link))
    friend.post("/accounts/logout/")
    page = followed(friend, friend.get(host.url + "seats/?seated", headers=HTMX))
    assert ("invites you" in page.text, "no longer have a seat" in page.text) == (True, False)


def test_two_friends_swap_seats_once_however_often_it_is_tapped():
    host, link = invitation("latin")
    ana, _luis = joined(link, nickname="Ana"), joined(link, nickname="Luis")
    seen = host.match.seq
    for _tap in range(2):
        in_the_room(ana, swap=2, seq=seen)
    assert [seat.name for seat in host.match.all_seats] == ["", "Luis", "Ana", ""]
    assert "cannot be swapped" in in_the_room(ana, swap=0).text
