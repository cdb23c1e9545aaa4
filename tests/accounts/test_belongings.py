"""What happens to results and seats on signing in, signing out and deleting."""

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.test import Client

from dominoes_site.accounts.models import User
from game.models import Match, Round
from game.play import absence, leaving
from game.play.errors import StaleError
from stats.models import Player, Result
from tests.accounts.visitors import (
    PASSWORD,
    delete_everything,
    enrol,
    listed,
    name_of,
    sign_in,
    sign_up,
    signed_up,
    totals,
)
from tests.matches import played_out, started

pytestmark = pytest.mark.usefixtures("db")


def resign(match, seat):
    absence.resign(match.all_seats[seat])


def players_at(match):
    return tuple(seat.player_id for seat in match.all_seats)


def lose(player, **options):
    match = started(player, **options)
    resign(match, 0)
    return match.pk


def between(host, friend):
    return started(host, level="friend", friend=friend)


def test_signing_up_keeps_the_guests_results_and_their_match_goes_on(client):
    guest = enrol(client)
    lost, under_way = lose(guest), started(guest).pk
    sign_up(client)
    assert (totals(client), listed(client)) == ((0, 1), [under_way, lost])
    played_out(Match.load(under_way))
    assert sum(totals(client)) == 2
    assert [str(player) for player in Player.objects.all()] == ["Zoë"]


@pytest.mark.parametrize("door", ["/accounts/login/", "/admin/login/"])
def test_signing_in_adds_the_guests_results_once(client, door):
    phone = signed_up()
    User.objects.update(is_staff=True)
    lose(enrol(phone))
    lose(enrol(client))
    for _ in range(2):
        sign_in(client, at=door)
        assert totals(client) == totals(phone) == (0, 2)
    assert len(listed(phone)) == 2


def test_the_friends_table_hears_that_a_seat_changed_hands(client, monkeypatch):
    match_id = between(Player.objects.create(), enrol(client)).pk
    heard = []
    monkeypatch.setattr(leaving, "announce", lambda *news: heard.append(news))
    sign_up(client)
    assert heard == [(match_id, Match.objects.get().seq)]


def test_a_move_read_before_signing_in_cannot_count_for_the_guest_after(client):
    match = started(enrol(client))
    sign_up(client)
    with pytest.raises(StaleError):
        resign(match, 0)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_guest_who_signs_in_as_their_opponent_gives_that_match_up(client, seat):
    account, guest = enrol(signed_up()), enrol(client)
    players = [account, guest] if seat else [guest, account]
    resign(between(*players), 1 - seat)
    under_way = between(*players).pk
    sign_in(client)
    assert totals(client) == (1, 1)
    assert {players_at(match)[seat] for match in Match.objects.all()} == {None}
    assert Match.objects.get(pk=under_way).resigned == seat


def test_a_guest_is_kept_where_a_deleted_account_was_once_signed_in(client):
    phone = signed_up("first")
    sign_in(client, "first")
    delete_everything(phone)
    lose(enrol(client))
    sign_up(client, "second")
    assert totals(client) == (0, 1)


def test_signing_in_as_someone_else_takes_nothing_from_the_first_account():
    signed_up("second")
    client = signed_up("first")
    lose(enrol(client))
    sign_in(client, "second")
    assert (name_of(client), totals(client)) == ("second", (0, 0))
    assert Result.objects.get().player.user.username == "first"


def test_after_signing_out_the_browser_is_a_new_guest(client):
    lose(enrol(client))
    old_cookie = Client()
    old_cookie.cookies["sessionid"] = client.session.session_key
    sign_up(client)
    client.post("/accounts/logout/")
    for browser in [client, old_cookie]:
        assert (totals(browser), listed(browser)) == ((0, 0), [])
    guest = enrol(client)
    assert (guest.user, guest.session_key) == (None, client.session.session_key)


@pytest.mark.parametrize("path", ["/stats/", "/history/", "/history/records.jsonl", "/accounts/"])
def test_the_back_button_keeps_no_private_page(path):
    assert "no-store" in signed_up().get(path)["Cache-Control"]


@pytest.mark.parametrize("with_account", [False, True])
@pytest.mark.parametrize("seat", [0, 1])
def test_deleting_leaves_only_the_friends_side(with_account, seat):
    leaver, friend = signed_up() if with_account else Client(), Client()
    leaving, staying = enrol(leaver), enrol(friend)
    players = [staying, leaving] if seat else [leaving, staying]
    resign(between(*players), 1 - seat)
    between(*players)
    lose(leaving), started(leaving), started(leaving, level="friend")
    if with_account:
        sign_in(Client(), password="wrong")

    assert "cannot be undone" in leaver.get("/accounts/delete/").text
    assert Match.objects.count() == 5
    delete_everything(leaver)

    assert (totals(friend), len(listed(friend))) == ((1, 1), 2)
    assert [(each.finished, players_at(each)[seat]) for each in Match.objects.all()] == [
        (True, None)
    ] * 2
    assert list(Player.objects.all()) == [staying]
    assert Session.objects.get().pk == friend.session.session_key
    assert not User.objects.exists()
    assert not AccessAttempt.objects.exists()

    delete_everything(friend)
    assert not any(model.objects.exists() for model in [Match, Round, Player, Result])


def test_an_operator_deleting_an_account_resigns_its_matches_too(client):
    leaving, staying = enrol(signed_up()), Player.objects.create()
    lose(leaving)
    between(leaving, staying)
    client.force_login(User.objects.create_superuser("operator", password=PASSWORD))
    client.post(f"/admin/accounts/user/{leaving.user_id}/delete/", {"post": "yes"})
    assert [(players_at(match), match.winner) for match in Match.objects.all()] == [
        ((None, staying.pk), 1)
    ]
    assert User.objects.get().username == "operator"
