"""A person's shape and colour."""

import pytest

from tests.accounts.visitors import sign_up
from tests.company import company
from tests.visitor import Page, Visitor

pytestmark = pytest.mark.django_db


def test_an_emblem_shows_to_the_others_and_follows_a_guest_into_an_account():
    host, friend = company("friend", mode="block")
    chosen = friend.post(f"/emblem/?next={friend.url}", {"shape": " Moon", "colour": "purple"})
    assert chosen["Location"] == friend.url
    assert all(each in host.look().html for each in ("face purple", "#moon"))
    sign_up(friend)
    assert "#moon" in friend.start(level="friend").html


def test_an_unknown_shape_is_refused_and_nobody_is_sent_off_the_site():
    visitor = Visitor()
    refused = visitor.post("/emblem/", {"shape": "skull", "colour": "red"})
    assert (refused.status_code, "one of these shapes" in Page(refused).text) == (400, True)
    saved = visitor.post("/emblem/?next=//example.org", {"shape": "star", "colour": "red"})
    assert saved["Location"] == "/stats/"
