"""Whole matches, played as people play them."""

import pytest
from playwright.sync_api import expect

from game.engine import referee
from game.engine.games import GAMES, PLAIN
from game.models import Match
from tests.browser.table import guest, moved_on, phase, seq, settled, skip_the_moment, take_turn
from tests.matches import started


def start(page, mode, level="Easy"):
    page.goto("/")
    for choice in (mode, level, "50"):
        page.get_by_label(choice, exact=True).check()
    page.get_by_role("button", name="Play", exact=True).click()


def sit_for_a_short_match(page, mode, level="easy", **changes):
    page.goto(started(guest(page), mode, level, **changes).get_absolute_url())


def check_counted(page):
    match = Match.objects.get()
    assert referee(match.record()).winner == match.winner
    won = int(match.winner == 0)
    expect(page.locator(".result")).to_contain_text(f"{won} won, {1 - won} lost")
    if match.rules not in PLAIN:
        return
    page.goto("/stats/")
    record = page.locator(f'[data-record="{match.mode} {match.opponent}"]')
    assert (record.get_attribute("data-won"), record.get_attribute("data-lost")) == (
        str(won),
        str(1 - won),
    )


@pytest.mark.parametrize("game", ["All Fives", "dominican", "american"])
def test_a_match_by_touch_leaves_the_console_empty(new_page, site, game):
    page = new_page(base_url=site, has_touch=True, is_mobile=True)
    page.clock.install()
    console = []
    page.on("console", lambda message: console.append(message.text))
    if game in GAMES:
        sit_for_a_short_match(page, game, "hard", players=4, target=30)
    else:
        start(page, game, "Expert")
    while phase(page) != "match-over":
        skip_the_moment(page)
        take_turn(page, "tap")
    check_counted(page)
    assert console == []


def test_a_match_by_keyboard_alone_with_every_animation_skipped(new_page, site):
    page = new_page(base_url=site, reduced_motion="no-preference")
    page.clock.install()
    sit_for_a_short_match(page, "american", partners=True, target=40)
    page.keyboard.press("Shift")
    page.keyboard.press("ArrowRight")
    while phase(page) != "match-over":
        before = seq(page)
        page.keyboard.press("Shift")
        skip_the_moment(page)
        settled(page)
        focused = page.locator("[data-playable]:focus-visible, [data-action]:focus-visible")
        asks = focused.get_attribute("name") == "tile"
        page.keyboard.press("Enter")
        if asks:
            page.keyboard.press("ArrowRight")
            skip_the_moment(page)
            page.keyboard.press("Enter")
        moved_on(page, before)
    check_counted(page)


def test_a_match_with_javascript_off(new_page, site):
    page = new_page(base_url=site, java_script_enabled=False)
    sit_for_a_short_match(page, "american", players=3, target=40)
    # A tap would wait out each page's first moment, and no clock can hurry a style.
    while phase(page) != "match-over":
        before = seq(page)
        control = page.locator("[data-playable], [data-action]").first
        asks = control.get_attribute("name") == "tile"
        control.press("Enter")
        if asks:
            page.locator("[data-end]").last.press("Enter")
        moved_on(page, before)
    check_counted(page)
    page.get_by_role("link", name="Scores", exact=True).click()
    expect(page.locator("tbody tr")).to_have_count(Match.objects.get().rounds.count())
