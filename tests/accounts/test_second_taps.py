"""A form sent twice, whether or not the first answer's cookies have arrived."""

# ruff: noqa: B023 (each race is over before the loop goes on)

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

from dominoes_site.accounts.models import User
from tests.accounts.racing import other_tab, races
from tests.accounts.visitors import NEW_PASSWORD, PASSWORD, form_at, name_of
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("no_limits", "with_mail")


@pytest.fixture(params=["reset", "change"])
def open_form(request):
    """Gives a browser that shows Zoë's form, its address, and its fields filled in."""

    def open_it():
        user, _created = User.objects.get_or_create(username="Zoë")
        user.set_password(PASSWORD)
        user.save()
        browser, path = Visitor(enforce_csrf_checks=True), "/accounts/password_change/"
        if request.param == "reset":
            uid = urlsafe_base64_encode(str(user.pk).encode())
            token = default_token_generator.make_token(user)
            path = browser.get(f"/accounts/reset/{uid}/{token}/").url
        else:
            browser.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return browser, path, form_at(browser, path, old_password=PASSWORD, **NEW_PASSWORD)

    return open_it


def assert_confirmed(browser, answer):
    assert browser.get(answer.url).text.count("Your password is changed") == 1
    assert name_of(browser) == "Zoë"
    assert User.objects.get().check_password("a blocked round")


def test_whichever_answer_to_a_double_save_is_shown_confirms_it(transactional_db, open_form):
    for race in races():
        browser, path, fields = open_form()
        tab = other_tab(browser)
        first, second = race.run(lambda: browser.post(path, fields), lambda: tab.post(path, fields))
        assert_confirmed(browser, first)
        assert_confirmed(tab, second)


def test_so_does_a_save_sent_after_the_first_answers_cookies_came(db, open_form):
    browser, path, fields = open_form()
    browser.post(path, fields)
    assert_confirmed(browser, browser.post(path, fields))


def test_no_other_browser_and_no_other_password_is_let_in(db, open_form):
    browser, path, fields = open_form()
    tab, stranger = other_tab(browser), Visitor(enforce_csrf_checks=True)
    browser.post(path, fields)
    tab.post(path, fields | dict.fromkeys(NEW_PASSWORD, "another password"))
    assert stranger.post(path, fields).status_code == 403
    stranger.post(path, fields | form_at(stranger, "/accounts/login/", **NEW_PASSWORD))
    assert (name_of(tab), name_of(stranger)) == ("", "")
    assert User.objects.get().check_password("a blocked round")


@pytest.mark.parametrize("path", ["/accounts/signup/", "/accounts/login/"])
def test_a_second_tap_after_signing_in_goes_where_the_first_did(db, path):
    if "login" in path:
        User.objects.create_user("Zoë", password=PASSWORD)
    browser = Visitor(enforce_csrf_checks=True)
    passwords = dict.fromkeys(["password", "password1", "password2"], PASSWORD)
    fields = form_at(browser, path, username="Zoë", next="/stats/", **passwords)
    assert [browser.post(path, fields).url for _ in range(2)] == ["/stats/"] * 2
    assert browser.post(path, fields | {"username": "other"}).status_code == 403
