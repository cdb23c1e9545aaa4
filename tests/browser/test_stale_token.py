"""Signing up changes the CSRF token, and pages that are already open carry on."""

import pytest
from playwright.sync_api import expect

from game.models import Match
from game.play.absence import resign
from tests.browser.company import gathered, open_table, sign_up_in_another_tab
from tests.browser.table import TABLE, guest, press_a_move, sit, switch_on, try_is_judged
from tests.coach.matches import careless
from tests.matches import started


@pytest.fixture(autouse=True)
def _nothing_is_refused(page):
    refused = []
    page.on("response", lambda response: response.status == 403 and refused.append(response.url))
    yield
    assert refused == []


def test_a_puzzle(page):
    page.goto("/puzzle/")
    sign_up_in_another_tab(page)
    press_a_move(page)
    try_is_judged(page)


@pytest.mark.slow
def test_trying_a_mistake_again(page):
    sit(page, careless(target=50))
    page.get_by_role("link", name="Review", exact=True).click()
    page.get_by_role("link", name="Try them again").click()
    expect(page.locator(TABLE)).to_have_attribute("data-drill", "asking")
    sign_up_in_another_tab(page)
    press_a_move(page)
    expect(page.locator(".verdict")).to_be_visible()


def test_a_reaction(page):
    open_table(gathered([page], "block", ["friend"]), page)
    sign_up_in_another_tab(page)
    page.get_by_role("button", name="Say something").click()
    page.get_by_role("button", name="Ouch").click()
    expect(page.locator(".bubbles .own")).to_have_text("Ouch")


def test_a_setting_and_playing_again(page):
    current = started(guest(page)).round
    resign(current.match.all_seats[0])
    open_table(current.match, page)
    other = page.context.new_page()
    open_table(current.match, other)
    sign_up_in_another_tab(page)
    switch_on(page, "Blue")
    other.get_by_role("button", name="Play again").click()
    expect(other.locator("[data-hand] button").first).to_be_visible()
    assert Match.objects.count() == 2


def test_the_room(page):
    open_table(started(guest(page), "latin", "friend"), page)
    sign_up_in_another_tab(page)
    page.locator("#computer-2").click()
    expect(page.locator('[data-room-seat="2"]')).to_contain_text("Normal")
    page.get_by_role("button", name="Cancel the invitation").click()
    expect(page.get_by_text("The invitation is cancelled.")).to_be_visible()


@pytest.mark.parametrize("address", ["/", "/games/dominican/"])
def test_play(page, address):
    page.goto(address)
    sign_up_in_another_tab(page)
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(TABLE)).to_be_visible()
