"""Players and accounts as staff see them."""

from urllib.parse import urljoin

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from dominoes_site.accounts.models import User
from game.models import LevelSettings
from stats.models import Player
from tests.accounts.visitors import delete_everything, signed_up
from tests.matches import started
from tests.visitor import Page

pytestmark = pytest.mark.usefixtures("db")


def player_named(name, email=""):
    return Player.objects.create(user=User.objects.create_user(name, email))


def rows(client, path, **query):
    return {str(row) for row in client.get(path, query or None).context["cl"].result_list}


def links(client, path):
    page = Page(client.get(path))
    return {urljoin(path, each["href"]) for each in page.having("href") if "rel" not in each}


@pytest.mark.parametrize("path", ["/admin/stats/player/", "/admin/accounts/user/"])
def test_someone_is_found_by_email_or_part_of_a_name(admin_client, path):
    player_named("Zoë", "zoe@example.org"), player_named("Chloë"), Player.objects.create()
    for typed, wanted in {
        " OË": {"Zoë", "Chloë"},
        "chl": {"Chloë"},
        "ZOE@example.org ": {"Zoë"},
        "%": set(),
    }.items():
        assert rows(admin_client, path, q=typed) == wanted, typed


def test_a_players_number_is_never_an_accounts_name(admin_client):
    guest = Player.objects.create()
    number = str(guest.pk)
    theirs, namesakes = started(guest).pk, started(player_named(number)).pk
    assert rows(admin_client, "/admin/stats/player/", q=number) == {number}
    assert rows(admin_client, "/admin/stats/player/", q=str(guest)) == {str(guest)}
    assert rows(admin_client, "/admin/game/match/", q=number) == {namesakes}
    page = links(admin_client, f"/admin/stats/player/{number}/change/")
    (their_matches,) = (link for link in page if "/match/?q=" in link)
    assert rows(admin_client, their_matches) == {theirs}


@pytest.mark.parametrize("allowed", ["view_player", "view_user", "change_user"])
def test_staff_may_follow_every_link_they_see(client, allowed):
    zoe, staff = player_named("Zoë"), User.objects.create_user("staff", is_staff=True)
    staff.user_permissions.add(Permission.objects.get(codename=allowed))
    client.force_login(staff, "django.contrib.auth.backends.ModelBackend")
    listing, pk = "/admin/accounts/user/", zoe.user_id
    if allowed == "view_player":
        listing, pk = "/admin/stats/player/", zoe.pk
    seen = links(client, listing) | links(client, f"{listing}{pk}/change/")
    assert f"{listing}{pk}/change/" in seen
    for link in {each.partition("#")[0] for each in seen if "?" not in each or "?q=" in each}:
        assert client.get(link).status_code == 200, link


@pytest.mark.parametrize("by_an_operator", [False, True])
def test_a_deleted_name_leaves_the_log_and_the_tuning_stays(admin_client, by_an_operator):
    tuner = signed_up("Zoë")
    User.objects.update(is_staff=True, is_superuser=True)
    account = f"/admin/accounts/user/{User.objects.get(username='Zoë').pk}"
    LevelSettings.objects.get_or_create(level="easy")
    tuner.post("/admin/game/levelsettings/easy/change/", {"_reset": "yes"})
    fields = {"username": "Zoë", "is_active": "on"}
    admin_client.post(f"{account}/change/", fields, follow=True)
    assert LogEntry.objects.count() == 2

    if by_an_operator:
        admin_client.post(f"{account}/delete/", {"post": "yes"}, follow=True)
    else:
        delete_everything(tuner)

    assert LogEntry.objects.count() == 2 + by_an_operator
    history = admin_client.get("/admin/game/levelsettings/easy/history/").text
    assert "The defaults" in history
    assert "Zoë" not in history + admin_client.get("/admin/").text
    assert not LogEntry.objects.filter(object_repr="Zoë").exists()
    assert rows(admin_client, "/admin/accounts/user/") == {"admin"}


RIGHTS = ["is_active", "is_staff", "is_superuser"]


@pytest.mark.parametrize("unticked", RIGHTS)
@pytest.mark.parametrize("the_other_lacks", [*RIGHTS, None])
def test_the_last_superuser_keeps_their_rights(admin_client, admin_user, unticked, the_other_lacks):
    User.objects.create_user("other", **{right: right != the_other_lacks for right in RIGHTS})
    fields = {"username": "admin", **{right: "on" for right in RIGHTS if right != unticked}}
    answer = admin_client.post(f"/admin/accounts/user/{admin_user.pk}/change/", fields)
    admin_user.refresh_from_db()
    is_last = the_other_lacks is not None
    assert getattr(admin_user, unticked) == is_last
    assert ("left with no superuser" in answer.text) == is_last


def test_a_superusers_password_cannot_be_switched_off(admin_client, admin_user):
    zoe = User.objects.create_user("Zoë", password="double six leads")
    for user in (admin_user, zoe):
        fields = {"usable_password": "false", "unset-password": "yes"}
        admin_client.post(f"/admin/accounts/user/{user.pk}/password/", fields)
        user.refresh_from_db()
    assert (admin_user.has_usable_password(), zoe.has_usable_password()) == (True, False)
