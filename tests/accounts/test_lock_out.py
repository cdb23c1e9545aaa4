"""Every form that asks for the password counts wrong ones, as signing in does."""

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.hashers import get_hasher
from django.test import Client

from dominoes_site.accounts.models import User
from tests.accounts.visitors import NEW_PASSWORD, PASSWORD, sign_in, signed_up

pytestmark = pytest.mark.usefixtures("db")

FORMS = [
    "/accounts/delete/",
    "/accounts/email/",
    "/accounts/password_change/",
    "/admin/password_change/",
]


@pytest.fixture
def zoe():
    client = signed_up()
    User.objects.update(is_staff=True)
    return client


def send(client, path, password):
    asked = "old_password" if "password_change" in path else "password"
    return client.post(path, {asked: password, "email": "zoe@example.org", **NEW_PASSWORD})


@pytest.mark.parametrize("path", FORMS)
def test_after_five_wrong_passwords_even_the_right_one_does_nothing(zoe, path):
    before = list(User.objects.values())
    answers = [send(zoe, path, "a wild guess").status_code for _ in range(5)]
    assert answers == [200, 200, 200, 200, 429]
    refusal = send(zoe, path, PASSWORD)
    assert refusal.status_code == 429
    assert "Wait five minutes" in refusal.text
    assert "as a guest" not in refusal.text
    assert list(User.objects.values()) == before
    assert sign_in(Client()).status_code == 429

    kept = AccessAttempt.objects.get().post_data
    assert "a wild guess" not in kept
    assert NEW_PASSWORD["new_password1"] not in kept


def test_the_right_password_starts_the_count_again(zoe):
    tries = (["wrong"] * 4 + [PASSWORD]) * 2
    answers = [send(zoe, "/accounts/email/", password).status_code for password in tries]
    assert answers == [200, 200, 200, 200, 302] * 2


def test_a_password_that_is_hashed_anew_as_it_is_checked_can_be_changed(client):
    user = User.objects.create(username="Zoë", password=get_hasher().encode(PASSWORD, "short"))
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    send(client, "/accounts/password_change/", PASSWORD)
    assert User.objects.get().check_password(NEW_PASSWORD["new_password1"])
