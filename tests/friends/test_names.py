"""What friends call each other."""

import re
from html import unescape

import pytest

from game.models import Seat
from stats import names
from stats.models import Player
from tests.accounts.visitors import delete_everything, sign_up
from tests.company import in_the_room, invitation, joined
from tests.visitor import Page, Visitor

pytestmark = pytest.mark.django_db


def names_in_the_room(visitor):
    return [unescape(name) for name in re.findall('<b dir="auto">(.*?)</b>', visitor.look().html)]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ana \r\n María ", "Ana María"),
        ("Zoe\u0308", "Zoë"),
        ("\u202eanA\u200b\0", "anA"),
        ("\u3164\u200d \u0301", ""),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("王小明", "王小明"),
        ("👩\u200d🔬", "👩\u200d🔬"),
    ],
)
def test_a_name_is_one_line_of_visible_text(typed, kept):
    assert names.tidy(typed) == kept


@pytest.mark.parametrize(
    ("nickname", "marked"),
    [
        *((name, True) for name in ["expert", "Hard 2", "Computer", "YOU", "Еxpеrt", "Ｅasy"]),
        *((name, True) for name in ["zoë", "Zоë", "Rосk", "ro\u200dck"]),
        *((name, False) for name in ["Ana", "Richard", "Youssef", "Rocky"]),
    ],
)
def test_a_nickname_never_passes_for_a_computer_or_an_account(django_user_model, nickname, marked):
    for account in ["Zoë", "Rock"]:
        django_user_model.objects.create(username=account)
    host, link = invitation("latin")
    joined(link, nickname=nickname)
    assert names_in_the_room(host)[1] == (f"{nickname} (guest)" if marked else nickname)


def test_a_remembered_nickname_is_marked_once_an_account_has_taken_the_name(django_user_model):
    host, _ = invitation()
    in_the_room(host, nickname="Ana")
    django_user_model.objects.create(username="ana")
    host.start("draw", "friend")
    assert names_in_the_room(host)[0] == "Ana (guest)"


def test_an_account_keeps_its_own_name_and_does_not_pass_for_a_computer(django_user_model):
    (host, link), member = invitation("latin"), Visitor()
    member.force_login(django_user_model.objects.create(username="Expert"))
    member.post(link, {"nickname": "Ana"})
    assert names_in_the_room(host)[1] == "Expert (person)"


def test_an_older_account_whose_name_cannot_be_seen_goes_by_its_seat(django_user_model):
    (host, link), member = invitation("latin"), Visitor()
    member.force_login(
        django_user_model.objects.bulk_create([django_user_model(username="\u3164")])[0]
    )
    member.post(link)
    assert names_in_the_room(host) == ["Host", "Friend 2"]


def test_joining_again_under_another_name_renames_the_seat():
    host, link = invitation("latin")
    joined(link, nickname="Ana").post(link, {"nickname": "Bea"})
    assert names_in_the_room(host) == ["Host", "Bea"]


@pytest.mark.parametrize("nicknames", [["", ""], ["Ana", "ana"], ["Friend 3", ""], ["Аna", "Ana"]])
def test_seats_have_different_names(nicknames):
    host, link = invitation("latin")
    for nickname in nicknames:
        joined(link, nickname=nickname)
    assert len(set(map(names.as_read, names_in_the_room(host)[:3]))) == 3


def test_a_name_of_more_than_twenty_characters_is_refused(client):
    host, link = invitation("latin")
    answer = client.post(link, {"nickname": "王" * 21})
    assert (answer.status_code, Player.objects.count()) == (400, 1)
    assert "20 characters at most" in answer.text
    assert "20 characters at most" in in_the_room(host, nickname="a" * 21).html
    assert "王" * 20 in in_the_room(host, nickname="王" * 20).html


def test_a_name_is_text_is_remembered_and_goes_with_its_player():
    host, link = invitation()
    in_the_room(host, nickname="Luis")
    assert "Luis</bdi> invites you" in Visitor().get(link).text
    friend = joined(link, nickname='<b>"Zoë %(x)s')
    assert "Luis" in friend.look().html
    friend.move("resign")
    pages = [host.look().html, host.get("/history/").text, friend.get(invitation()[1]).text]
    for html in pages:
        assert "&lt;b&gt;&#34;Zoë %(x)s" in html
        assert '<b>"Zoë' not in html
    assert "Zoë" not in Page(Visitor().get(host.url)).html
    delete_everything(friend)
    assert "Zoë" not in host.look().html + host.get("/history/").text
    assert sorted(Seat.objects.values_list("name", flat=True)) == ["", "", "", "Luis"]


def test_a_match_keeps_the_names_it_was_played_under():
    host, link = invitation()
    friend = joined(link, nickname="Ana")
    friend.move("resign")
    in_the_room(friend, nickname="Bea")
    friend.post(invitation()[1], {"nickname": "Carla"})
    sign_up(friend, "Dora")
    assert "Ana resigned." in host.look().text
    assert "<b>Ana</b>" in host.get("/history/").text
    delete_everything(friend)
    assert "Friend resigned." in host.look().text


def test_a_name_typed_as_the_last_seat_fills_is_kept():
    host, link = invitation()
    friend = joined(link)
    in_the_room(host, nickname="Luis")
    assert "Luis" in friend.look().text


def test_saving_the_same_name_makes_nobodys_move_stale():
    host, link = invitation()
    friend = joined(link, nickname="Ana")
    seq = host.match.seq
    in_the_room(friend, nickname="Ana")
    assert host.match.seq == seq


def test_someone_who_signs_in_before_playing_sits_under_the_accounts_name():
    host, link = invitation("latin")
    sign_up(joined(link, nickname="Ana"), "Dora")
    assert names_in_the_room(host) == ["Host", "Dora"]
