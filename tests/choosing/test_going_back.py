"""Back, a reload and a change of language lead to the page as it was left."""

import pytest
from playwright.sync_api import expect

from game.models import Match
from tests.cases import rules_of
from tests.choosing.test_in_a_browser import play


@pytest.fixture(params=[True, False], ids=["scripts", "no scripts"])
def any_page(request, new_page, site):
    return new_page(base_url=site, java_script_enabled=request.param)


def read_the_guide_and_go_back(page):
    page.get_by_role("link", name="How to play").click()
    page.wait_for_url("**/help/")
    page.go_back()


def have_play_refused(page, address):
    with page.expect_response(lambda response: response.status == 400):
        # Not a click, at which the home page's script would put the form right.
        page.locator("main form").first.evaluate("form => form.requestSubmit()")
    page.wait_for_url(address)
    expect(page.get_by_role("alert")).to_be_visible()


def test_the_home_page_keeps_its_picks(any_page):
    page = any_page
    page.goto("/")
    for label in ["All Fives", "Draw when stuck", "Easy", "150"]:
        page.get_by_label(label).check()
    read_the_guide_and_go_back(page)
    assert play(page) == (rules_of("fives", draw=True, target=150), ["easy"])


def test_a_games_page_keeps_its_picks(any_page):
    page = any_page
    page.goto("/games/draw/")
    page.get_by_label("Three").check()
    page.get_by_role("combobox", name="Player 3").select_option("easy")
    page.get_by_role("radio", name="Other").check()
    page.get_by_label("Points to win").fill("75")
    page.get_by_text("Change the rules").click()
    page.get_by_label("Draw when stuck").uncheck()
    read_the_guide_and_go_back(page)
    assert play(page) == (rules_of("draw", players=3, draw=False, target=75), ["normal", "easy"])


def test_back_to_a_games_page_that_refused_play(any_page):
    page = any_page
    page.goto("/games/block/")
    page.get_by_role("radio", name="Other").check()
    page.get_by_label("Points to win").fill("750")
    have_play_refused(page, "**/*capicua=*")
    page.get_by_label("Points to win").fill("75")
    play(page)
    page.go_back()
    expect(page.get_by_label("Points to win")).to_have_value("75")


def test_back_to_a_home_page_that_refused_play_starts_another_match(any_page):
    page = any_page
    page.goto("/?mode=block&target=50")
    page.get_by_label("Easy").check()
    page.get_by_label("Draw when stuck").evaluate(
        "box => Object.assign(box, {disabled: false, checked: true})"
    )
    have_play_refused(page, "**/?mode=block&level=easy&target=50&house_rules=fives-draw")
    page.get_by_label("All Fives").check()
    page.get_by_label("150").check()
    play(page)
    page.go_back()
    assert play(page) == (rules_of("fives", draw=True, target=150), ["easy"])
    assert Match.objects.count() == 2


def test_a_change_of_language_keeps_the_picks(page):
    page.goto("/en/")
    page.get_by_label("Hard").check()
    page.get_by_role("link", name="Español").click()
    expect(page.get_by_label("Difícil")).to_be_checked()
    page.goto("/games/dominican/?capicua=30")
    page.locator("[name=all_pass]").fill("10")
    page.get_by_role("link", name="English").click()
    expect(page.get_by_label("Capicúa bonus")).to_have_value("30")
    expect(page.get_by_label("All-pass bonus")).to_have_value("10")
    expect(page.locator("#in-words")).to_contain_text("score 10 points")
