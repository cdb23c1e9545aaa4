from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.management import CommandError, call_command
from django.db.models import F
from django.test import Client

from dominoes_site.accounts.models import User
from stats.names import as_read
from tests.accounts.visitors import NEW_PASSWORD, PASSWORD, name_of, sign_in, sign_up, signed_up

pytestmark = pytest.mark.usefixtures("db")

SAME_NAMES = ["Zoë", "zoë", "ZOË", "  zOë\t", "Zoe\u0308", "Ｚoë"]


@pytest.mark.parametrize("typed", SAME_NAMES)
def test_a_name_is_the_same_however_it_is_typed(client, typed):
    signed_up("Zoë")
    refused = sign_up(client, typed)
    assert refused.context["form"].errors == {
        "username": ["Someone already has that name. Try another."]
    }
    assert name_of(client) == ""
    sign_in(client, typed)
    assert name_of(client) == "Zoë"


@pytest.mark.parametrize("name", ["राम", "สมศักดิ์", "கண்ணன்", "ශ්\u200dරී", "မြို့", "علی\u200cرضا"])
def test_a_name_may_be_in_any_script(client, name):
    signed_up(name)
    sign_in(client, name)
    assert name_of(client) == name


@pytest.mark.parametrize("unseen", ["\u200d", "\ufe0f", "\u034f"])
def test_what_cannot_be_seen_makes_no_other_name(client, unseen):
    signed_up("Zoë")
    assert "already has that name" in sign_up(client, f"Z{unseen}oë").text


@pytest.mark.parametrize("blank", "\u115f\u1160\u3164\uffa0\u2800\U00013441\U00016fe4", ids=ascii)
def test_blank_letters_are_dropped_from_a_new_name(client, blank):
    assert name_of(signed_up(f"Zo{blank}ë")) == "Zoë"
    assert "already has that name" in sign_up(client, f"Zoë{blank}").text
    assert "required" in sign_up(client, blank).context["form"].errors["username"][0]
    sign_in(client, f"Zo{blank}ë")
    assert name_of(client) == "Zoë"


def test_an_operator_cannot_make_a_name_with_blank_letters(admin_client):
    fields = {"username": "Zoë\u3164", "password1": PASSWORD, "password2": PASSWORD}
    assert "only letters" in admin_client.post("/admin/accounts/user/add/", fields).text


@pytest.mark.parametrize("typed", ["Zoë\u3164", "\u3164"], ids=ascii)
def test_an_older_account_with_blank_letters_signs_in_and_can_be_edited(admin_client, typed):
    signed_up("Zoë")
    older, client = User.objects.create_user(typed, password=PASSWORD), Client()
    sign_in(client, typed)
    assert name_of(client) == older.username
    admin_client.post(f"/admin/accounts/user/{older.pk}/change/", {"username": older.username})
    assert User.objects.get(is_active=False) == older


def test_blank_letters_neither_earn_more_guesses_nor_tell_two_names_apart(client):
    signed_up("Zoë")
    answers = [sign_in(client, "Zoë" + "\u3164" * count, "wrong") for count in range(5)]
    assert answers[-1].status_code == 429
    assert as_read("Zoë\u3164") == as_read("Zoë")


@pytest.mark.parametrize("name", ["Zoë", "Zoe"])
def test_an_operator_cannot_take_a_name_in_another_case_either(
    transactional_db, admin_client, name
):
    signed_up(name)
    fields = {"username": name.upper(), "password1": PASSWORD, "password2": PASSWORD}
    page = admin_client.post("/admin/accounts/user/add/", fields).text
    assert "already has that name" in page
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", "--noinput", username=name.upper(), email="")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": "<b>Zoë</b>"}, "only letters"),
        ({"name": "\u0e34a"}, "only letters"),
        ({"name": "\u200d"}, "only letters"),
        ({"name": "a\u202eb"}, "only letters"),
        ({"name": "x" + "\u0301" * 30}, "only letters"),
        ({"name": "Zo\0ë"}, "Null characters"),
        ({"name": "z" * 151}, "at most 150"),
        ({"name": " "}, "required"),
        ({"password": "six six"}, "too short"),
        ({"password": "password"}, "too common"),
        ({"password2": "something else"}, "didn’t match"),
        ({"email": "nowhere"}, "valid email"),
    ],
)
def test_a_bad_sign_up_is_refused_with_the_reason(client, fields, reason):
    page = sign_up(client, **fields).text
    assert reason in page
    assert "<b>Zoë" not in page
    assert not User.objects.exists()


@pytest.mark.parametrize("enter", [sign_up, sign_in])
@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/history/", "/history/"),
        ("https://example.org/", "/"),
        ("//example.org", "/"),
        ("/\\example.org", "/"),
        ("javascript:void(0)", "/"),
    ],
)
def test_next_leads_only_to_our_own_pages(client, enter, wanted, reached):
    signed_up("Zoë" if enter is sign_in else "other")
    assert enter(client, next=wanted).url == reached


@pytest.mark.parametrize("door", ["/accounts/login/", "/admin/login/"])
def test_wrong_passwords_hold_up_the_guesser_and_nobody_else(door):
    for name in ["Zoë", "classmate"]:
        User.objects.create_superuser(name, password=PASSWORD)
    guesser = Client(REMOTE_ADDR="192.0.2.1")
    answers = [sign_in(guesser, name, "wrong", door).status_code for name in SAME_NAMES]
    assert answers == [200, 200, 200, 200, 429, 429]
    assert "Wait five minutes" in sign_in(guesser, at=door).text
    assert name_of(guesser) == ""

    assert sign_in(Client(REMOTE_ADDR="192.0.2.2"), at=door).status_code == 302
    assert sign_in(Client(REMOTE_ADDR="192.0.2.1"), "classmate", at=door).status_code == 302
    assert sign_in(guesser, at=door).status_code == 429

    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=5))
    sign_in(guesser, at=door)
    assert name_of(guesser) == "Zoë"


def test_changing_the_password_signs_out_other_devices_only(client):
    phone = signed_up()
    sign_in(client)
    phone.post("/accounts/password_change/", {"old_password": PASSWORD, **NEW_PASSWORD})
    assert (name_of(phone), name_of(client)) == ("Zoë", "")
    assert sign_in(Client()).status_code == 200
    assert sign_in(Client(), password="a blocked round").status_code == 302


def test_changing_the_email_takes_the_password():
    client = signed_up()
    client.post("/accounts/email/", {"email": "zoe@example.org", "password": "wrong"})
    assert User.objects.get().email == ""
    client.post("/accounts/email/", {"email": " zoe@example.org ", "password": PASSWORD})
    assert User.objects.get().email == "zoe@example.org"


def test_without_email_there_is_no_reset_and_sign_up_says_so(client):
    assert "cannot be reset" in client.get("/accounts/signup/").text
    assert "password_reset" not in client.get("/accounts/login/").text
    assert client.get("/accounts/password_reset/").status_code == 404
