"""Sitting down, signing in and leaving at the same moment."""

# ruff: noqa: B023 (each race is over before the loop goes on)

import logging
from datetime import timedelta
from itertools import count

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from dominoes_site.accounts.models import User
from tests.accounts.racing import other_tab, races
from tests.accounts.visitors import delete_everything, listed, name_of, sign_in, sign_up, totals
from tests.visitor import Page, Visitor

pytestmark = pytest.mark.usefixtures("transactional_db", "no_limits")

PLAY = {"mode": "draw", "level": "easy", "target": 50}
HTMX = {"HX-Request": "true"}
names = (f"player{number}" for number in count())


def receive(visitor, *answers):
    for answer in answers:
        assert answer.status_code < 400
        visitor.cookies.update(answer.cookies)


def guest():
    visitor = Visitor()
    visitor.start(level="easy")
    return visitor


def member():
    visitor = Visitor()
    visitor.name = next(names)
    sign_up(visitor, visitor.name)
    return visitor


def inviting():
    host = Visitor()
    (invitation,) = host.start(level="friend").having("data-invite")
    return host, invitation["data-invite"]


def phases(visitor):
    return [Page(visitor.get(f"/play/{match}/"))["phase"] for match in listed(visitor)]


def test_accepting_the_rematch_of_someone_who_is_leaving_starts_no_match_against_nobody():
    for race in races():
        (host, link), leaver = inviting(), Visitor()
        leaver.url = leaver.post(link).url
        leaver.move("resign")
        leaver.send("rematch/")
        accepted, deleted = race.run(
            lambda: host.send("rematch/").response, lambda: delete_everything(leaver)
        )
        assert (accepted.status_code, deleted.status_code) == (200, 302)
        assert set(phases(host)) == {"match-over"}


@pytest.mark.parametrize("somebody", [guest, member])
def test_joining_while_leaving_starts_no_match_against_nobody(somebody):
    for race in races():
        (host, link), leaver = inviting(), somebody()
        tab = other_tab(leaver)
        receive(leaver, *race.run(lambda: tab.post(link), lambda: delete_everything(leaver))[::-1])
        table = host.look()
        seated_anew = listed(leaver) == listed(host)
        assert table.having("data-invite") or table["phase"] == "match-over" or seated_anew


@pytest.mark.parametrize("somebody", [guest, member])
def test_play_during_a_deletion_is_no_error(somebody):
    for race in races():
        leaver = somebody()
        tab = other_tab(leaver)
        receive(tab, *race.run(lambda: tab.post("/play/", PLAY), lambda: delete_everything(leaver)))
        assert name_of(tab) == ""


@pytest.mark.parametrize("joining", [False, True])
def test_play_or_join_during_a_sign_in_goes_to_the_account_or_says_that_it_did_not(joining):
    for race in races():
        name, visitor = member().name, guest()
        tab, route = other_tab(visitor), inviting()[1] if joining else "/play/"
        played, signed_in = race.run(lambda: tab.post(route, PLAY), lambda: sign_in(visitor, name))
        receive(visitor, signed_in, played)
        page = visitor.get(played.url)
        assert name_of(visitor) == name
        seated = bool(Page(page).having("data-table"))
        assert seated or "Please try again" in page.text
        assert len(listed(visitor)) == 1 + seated


def test_a_guest_who_signs_in_while_deleting_is_told_deleted_only_if_it_is_so():
    for race in races():
        name, visitor = member().name, guest()
        tab = other_tab(visitor)
        deleted, _ = race.run(lambda: delete_everything(tab), lambda: sign_in(visitor, name))
        assert ("is deleted" in tab.get(deleted.url).text) == (listed(visitor) == [])


def test_signing_in_to_an_account_that_is_being_deleted_is_no_error():
    for race in races():
        leaver, visitor = member(), guest()
        answers = race.run(lambda: sign_in(visitor, leaver.name), lambda: delete_everything(leaver))
        assert [answer.status_code for answer in answers] in ([200, 302], [302, 302])
        assert name_of(visitor) == ""


def test_two_superusers_who_delete_each_other_from_the_admins_list_leave_one():
    def deleting(by, whom):
        client = Client()
        client.force_login(by)
        fields = {"action": "delete_selected", "_selected_action": whom.pk, "post": "yes"}
        return lambda: client.post(reverse("admin:accounts_user_changelist"), fields)

    for race in races():
        User.objects.update(is_superuser=False)
        one, other = (User.objects.create_superuser(next(names)) for _ in range(2))
        race.run(deleting(one, other), deleting(other, one))
        assert User.objects.filter(is_superuser=True).count() == 1


def test_two_superusers_who_demote_each_other_leave_one():
    def demoting(by, whom):
        client = Client()
        client.force_login(by)
        fields = {"username": whom.username, "is_active": "on", "is_staff": "on"}
        return lambda: client.post(reverse("admin:accounts_user_change", args=[whom.pk]), fields)

    for race in races():
        User.objects.update(is_superuser=False)
        one, other = (User.objects.create_superuser(next(names)) for _ in range(2))
        race.run(demoting(one, other), demoting(other, one))
        assert User.objects.filter(is_superuser=True).count() == 1


def test_being_told_to_ask_again_is_not_logged_as_a_fault(caplog):
    visitor = guest()
    late = other_tab(visitor)
    sign_up(visitor)
    answers = [late.get(visitor.url, headers=headers) for headers in (HTMX, {})]
    assert [answer.status_code for answer in answers] == [503, 404]
    assert [record for record in caplog.records if record.levelno >= logging.WARNING] == []


def test_a_late_move_without_scripts_goes_back_to_its_table():
    visitor = guest()
    late = other_tab(visitor)
    sign_up(visitor)
    resignation = {"move": "resign", "seq": visitor.match.seq}
    answer = late.post(visitor.url + "move/", resignation, headers={"Referer": visitor.url})
    receive(visitor, answer)
    assert (answer.url, visitor.match.state) == (visitor.url, "playing")
    assert "Please try again" in visitor.get(answer.url).text


def test_a_table_that_asks_during_a_sign_in_is_told_to_ask_again():
    for race in races():
        name, visitor = member().name, guest()
        tab = other_tab(visitor)
        table, _ = race.run(
            lambda: tab.get(visitor.url, headers=HTMX), lambda: sign_in(visitor, name)
        )
        assert table.status_code in {200, 503}
        visitor.cookies.update(table.cookies)
        assert name_of(visitor) == name
        assert visitor.look().having("data-table")


def test_the_old_cookie_opens_nothing_and_is_a_stranger_once_the_moment_has_passed():
    visitor = guest()
    late = other_tab(visitor)
    sign_up(visitor)
    page = late.get(visitor.url)
    assert (page.status_code, page["Refresh"], name_of(late)) == (404, "2", "")
    Session.objects.filter(expire_date__lt=timezone.now() + timedelta(minutes=1)).delete()
    assert "Refresh" not in late.get(visitor.url)
    assert late.start().having("data-table")


def cut_at_the_session_save(execute, sql, params, many, context):
    if sql.startswith('UPDATE "django_session"'):
        if connection.vendor == "postgresql":
            execute("SELECT pg_terminate_backend(pg_backend_pid())", None, False, context)
        raise OperationalError("server closed the connection unexpectedly")
    return execute(sql, params, many, context)


def test_a_session_that_cannot_be_renewed_does_not_deny_what_was_done():
    visitor = guest()
    with connection.execute_wrapper(cut_at_the_session_save):
        assert visitor.move("resign")["phase"] == "match-over"
        assert visitor.start().having("data-table")
    assert totals(visitor) == (0, 1)


def test_a_session_that_cannot_be_begun_is_a_503():
    name, visitor = member().name, Visitor(raise_request_exception=False)
    with connection.execute_wrapper(cut_at_the_session_save):
        assert visitor.post("/play/", PLAY).status_code == 503
        assert sign_in(visitor, name).status_code == 503
