"""Deleting, resetting and downloading are for the person that the page named."""

import pytest
from django.test import Client

from dominoes_site.accounts.models import User
from stats.models import Result
from tests.accounts.visitors import (
    NEW_PASSWORD,
    PASSWORD,
    delete_everything,
    form_at,
    name_of,
    sign_in,
    sign_up,
    signed_up,
)
from tests.visitor import Page, Visitor

pytestmark = pytest.mark.usefixtures("db")

FORMS = ["/accounts/delete/", "/stats/reset/"]


def lose(visitor):
    visitor.start(level="easy")
    visitor.move("resign")
    return visitor


@pytest.fixture
def phone():
    phone = lose(Visitor())
    sign_up(phone)
    return phone


def change_the_password_elsewhere():
    laptop = Client()
    sign_in(laptop)
    laptop.post("/accounts/password_change/", {"old_password": PASSWORD, **NEW_PASSWORD})


@pytest.mark.parametrize("path", FORMS)
@pytest.mark.parametrize("played_since", [False, True])
def test_a_form_whose_sign_in_has_ended_asks_for_another(phone, path, played_since):
    assert "for the account <b>Zoë</b>" in phone.get(path).text
    fields = form_at(phone, path, password=PASSWORD)
    change_the_password_elsewhere()
    if played_since:
        lose(phone)
    answer = phone.post(path, fields, follow=True)
    assert answer.redirect_chain == [(f"/accounts/login/?next={path}", 302)]
    assert "nothing was done. Sign in again" in answer.text
    assert (User.objects.count(), Result.objects.count()) == (1, 1 + played_since)


def test_so_does_a_download(phone):
    links = [each["href"] for each in Page(phone.get("/accounts/")).having("href")]
    (named,) = (link for link in links if "records" in link)
    assert phone.get(named).status_code == 200
    change_the_password_elsewhere()
    for link in ["/history/records.jsonl", named]:
        assert phone.get(link).url == "/accounts/login/?next=/history/"


@pytest.mark.parametrize("path", FORMS)
def test_a_guests_form_does_nothing_to_the_account_they_have_since_signed_in_to(phone, path):
    guest = lose(Visitor())
    assert "for the guest" in guest.get(path).text
    fields = form_at(guest, path, password=PASSWORD)
    sign_in(guest)
    assert "nothing was done" in guest.post(path, fields, follow=True).text
    assert (User.objects.count(), Result.objects.count()) == (1, 2)


def test_deleting_an_account_takes_its_password_and_a_second_tap_hears_that_it_is_gone(phone):
    fields = form_at(phone, "/accounts/delete/")
    for password, reason in [("", "required"), ("wrong", "not your password")]:
        assert reason in phone.post("/accounts/delete/", fields | {"password": password}).text
    assert name_of(phone) == "Zoë"
    for notice in ["Everything we held of you is deleted", "That account has been deleted"]:
        answer = phone.post("/accounts/delete/", fields | {"password": PASSWORD}, follow=True)
        assert notice in answer.text
    assert not User.objects.exists()


def test_the_last_superuser_cannot_leave():
    first, last = signed_up("first"), signed_up("last")
    User.objects.update(is_superuser=True, is_staff=True)
    delete_everything(first)
    in_the_admin = f"/admin/accounts/user/{User.objects.get().pk}/delete/"
    for answer in [delete_everything(last), last.post(in_the_admin, {"post": "yes"})]:
        assert "no superuser" in answer.text
    assert name_of(last) == "last"
