"""A level's settings in the admin."""

import re
from dataclasses import asdict

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from playwright.sync_api import expect

from game.arena.matches import Arena
from game.computer.levels import DEFAULTS, Level
from game.computer.settings import BOUNDS
from game.models import LevelSettings
from game.play.dealer import after_computers
from tests.computer.rounds import staged
from tests.matches import started

pytestmark = pytest.mark.django_db

HARD = "/admin/game/levelsettings/hard/change/"


def post(client, button="_save", **changes):
    return client.post(
        HARD, {**asdict(DEFAULTS[Level.HARD]), "game": "draw two", button: "", **changes}
    )


def stored():
    return LevelSettings.objects.get(pk="hard").overrides


def test_the_next_move_uses_what_was_saved(admin_client):
    match = started(level="hard")
    state = staged("block", "6-1 6-0 4-1 4-0 2-0 1-0 0-0", "6-5 5-4 5-3 4-3 3-2 2-1 1-1", leader=1)
    leads = []
    for weights in {"pips": 1000}, {"doubles": 1000}:
        post(admin_client, **weights)
        assert stored() == weights
        leads.append(str(after_computers(match, state).board.events[0].move))
    assert leads == ["6-5", "1-1"]
    post(admin_client, "_reset", pips="not even a number")
    assert stored() == {}


def test_values_out_of_bounds_are_refused(admin_client):
    for name, (least, most) in BOUNDS.items():
        for value in least - 1, most + 1, "nan", "inf", "", "many":
            assert list(post(admin_client, **{name: value}).context["form"].errors) == [name]
    assert stored() == {}


def test_a_trial_saves_nothing_and_holds_no_lock(admin_client, transactional_db, monkeypatch):
    def play_for(arena, seconds):
        assert not connection.in_atomic_block
        return arena.play(range(2))

    monkeypatch.setattr(Arena, "play_for", play_for)
    for game, matches, even, flags in [
        ("draw two", 4, 50, "draw"),
        ("american three", 6, 33, "american --rules players=3"),
        ("block partners", 4, 50, "block --rules players=4,partners=true"),
        ("jamaican partners", 4, 50, "jamaican"),
    ]:
        page = post(admin_client, "_try", casual=1, game=game).text
        assert f"of {matches} matches" in page
        assert f"An equal share is {even} %" in page
        assert f"dominoes arena hard:casual=1 hard --mode {flags}</code>" in page
    assert stored() == {}


def test_looking_is_not_changing(client, django_user_model):
    user = django_user_model.objects.create_user("viewer", is_staff=True)
    client.force_login(user)
    assert client.get(HARD).status_code == 403
    user.user_permissions.add(Permission.objects.get(codename="view_levelsettings"))
    assert 'name="_save"' not in client.get(HARD).text
    assert {post(client, button).status_code for button in ("_save", "_try", "_reset")} == {403}


def test_an_operator_tries_then_saves_then_resets(page, admin_client, site):
    cookies = [{"name": k, "value": v.value, "url": site} for k, v in admin_client.cookies.items()]
    page.context.add_cookies(cookies)
    page.goto("/admin/game/levelsettings/")
    page.get_by_role("link", name="Hard").click()
    page.get_by_label("Casual moves").fill("1")
    page.get_by_label("Casual moves").press("Enter")
    expect(page.locator("[data-trial]")).to_contain_text(re.compile(r"won \d+ of \d+ matches"))
    assert stored() == {}
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#result_list")).to_contain_text("Casual moves 1")
    assert stored() == {"casual": 1}
    page.get_by_role("link", name="Hard").first.click()
    page.get_by_role("link", name="Reset to defaults").click()
    expect(page.locator("#content")).to_contain_text("Casual moves 1")
    assert stored() == {"casual": 1}
    page.get_by_role("button", name="Yes, reset them").click()
    expect(page.locator("#result_list")).not_to_contain_text("Casual moves")
    assert stored() == {}
