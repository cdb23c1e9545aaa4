"""Muting, blocking and reporting, and what staff can then do."""

import pytest

from game.models import Objection, Report, Sanction
from tests.accounts.visitors import delete_everything, sign_in, sign_up
from tests.company import followed
from tests.public.strangers import ask, asking, listed, strangers
from tests.visitor import Page, Visitor

pytestmark = pytest.mark.django_db


def object_to(visitor, seat, **fields):
    return followed(visitor, visitor.post(visitor.url + "object/", {"seat": seat, **fields}))


def speakers(visitor):
    return [each["data-speaker"] for each in visitor.look().having("data-speaker")]


def test_muting_silences_one_player_until_it_is_undone():
    ana, luis, *_others = strangers(4, "latin")
    for _tap in range(2):
        object_to(ana, 1, add="mute")
    assert (speakers(ana), speakers(luis)) == (list("023"), list("0123"))
    object_to(ana, 1, undo="mute")
    assert speakers(ana) == list("0123")


@pytest.mark.parametrize("fields", [{"seat": 0}, {"seat": 9}, {"seat": "x"}, {"add": "ban"}])
def test_an_objection_to_nobody_is_refused(fields):
    ana, _luis = strangers()
    assert "not at this table" in object_to(ana, **{"seat": 1, "add": "mute", **fields}).text
    assert Visitor().post(ana.url + "object/", {"seat": 1, "add": "mute"}).status_code == 404
    assert not Objection.objects.exists()


@pytest.mark.parametrize("first", [0, 1])
def test_a_block_keeps_two_apart_either_way_follows_accounts_and_can_be_undone(first):
    people = ana, luis = strangers()
    ana.move("resign")
    object_to(ana, 1, add="block")
    assert "A block keeps you" in luis.send("rematch/").text
    sign_up(ana, "ana")
    sign_up(luis, "luis")
    waiting, other = people[first], people[1 - first]
    ask(waiting)
    assert listed(visitor=other) == []
    assert other.post(waiting.url.replace("play", "join")).status_code == 409
    ask(other)
    assert other.url != waiting.url

    elsewhere = Visitor()
    sign_in(elsewhere, "ana")
    (undo,) = (
        each
        for each in Page(elsewhere.get("/blocked/")).having("value")
        if "aria-describedby" in each
    )
    luis.post("/blocked/", {"undo": undo["value"]})
    assert Objection.objects.exists()
    elsewhere.post("/blocked/", {"undo": undo["value"]})
    assert other.post(waiting.url.replace("play", "join"))["Location"] == waiting.url


def test_a_guests_block_joins_the_same_one_of_their_account():
    account, luis = strangers()
    object_to(account, 1, add="block")
    account.move("resign")
    sign_up(account, "ana")
    guest = asking()
    ask(luis)
    object_to(guest, 1, add="block")
    object_to(guest, 1, add="mute")
    sign_in(guest, "ana")
    kept = Objection.objects.order_by("kind").values_list("player__user__username", "kind")
    assert list(kept) == [("ana", "block"), ("ana", "mute")]


def test_nobody_learns_who_blocked_them_and_deleting_everything_takes_the_block():
    ana, luis = strangers()
    object_to(ana, 1, add="block")
    files = [each.get("/history/everything.jsonl").getvalue() for each in (ana, luis)]
    assert [b'"objection"' in file for file in files] == [True, False]
    delete_everything(luis)
    assert not Objection.objects.exists()


def test_a_reported_name_is_hidden_from_the_reporter_everywhere():
    ana, luis = strangers()
    object_to(ana, 1, add="report")
    live = [ana.url + route for route in ("", "scores/", "watch/")] + ["/tables/", "/history/"]
    assert not any("Luis" in Page(ana.get(page)).html for page in [*live, "/blocked/"])
    assert "Luis" not in ana.move("resign").html
    over = ["replay/", "report/", "rounds/1/deal/", "rounds/1/review/"]
    assert not any("Luis" in ana.look(route).html for route in over)
    ask(luis)
    waiting = ["/", "/tables/", luis.url.replace("play", "join")]
    assert not any("Luis" in Page(ana.get(page)).html for page in waiting)
    assert all("Luis" in Page(Visitor().get(page)).html for page in waiting)


def test_staff_replace_a_name_and_bar_a_player_and_can_lift_the_bar(admin_client):
    ana, luis = strangers()
    object_to(ana, 1, add="report")
    object_to(luis, 0, add="mute")
    queue = Page(admin_client.get("/admin/game/report/")).text
    assert "1 reported name" in queue
    page, seq = f"/admin/game/report/{Report.objects.get(kind='report').pk}/change/", ana.match.seq
    assert "Luis" in Page(admin_client.get(page)).text
    admin_client.post(page, {"replacement": "Player 7"})
    assert Report.objects.get(kind="report").settled
    assert ana.match.seq > seq
    assert "Player 7" in Page(Visitor().get(ana.url + "watch/")).text
    luis.move("resign")
    ask(luis, nickname="LUÍS")
    assert luis.match.all_seats[0].name == "Player 7"

    admin_client.post(page, {"bar": "on"})
    assert listed() == []
    sign_up(luis, "fresh")
    refused = ask(luis)
    assert (refused.status_code, "barred" in Page(refused).text) == (409, True)
    admin_client.post(f"/admin/game/sanction/{Sanction.objects.get().pk}/change/", {})
    assert ask(luis).status_code == 302
