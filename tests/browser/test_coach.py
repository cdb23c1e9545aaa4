"""Puzzles, Try again and the report, in a browser."""

from datetime import timedelta, timezone

import pytest
from django.utils.timezone import now
from playwright.sync_api import expect

from game.puzzles import bank
from game.reviews.judging import ROUNDS_AT_ONCE
from stats.models import PuzzleTry
from tests.browser.axe import check_axe
from tests.browser.table import TABLE, not_busy, settled, sit
from tests.coach.matches import careless
from tests.visitor import Visitor, seated_at


def todays(hours_ahead=0):
    day = now().astimezone(timezone(timedelta(hours=hours_ahead))).date()
    return day, bank.puzzle(bank.number_for(day))


def choose(page, play, press="click"):
    tile = page.locator(f'[data-hand] [data-tile="{play.tile}"]')
    asks = tile.get_attribute("name") == "tile"
    for control in [tile, *[page.locator(f'[data-end="{play.end}"]')] * asks]:
        not_busy(page)
        control.press("Enter") if press == "key" else control.click()


def test_a_puzzle_is_solved_by_keyboard_and_its_verdict_fits_every_screen(new_page, site):
    page = new_page(base_url=site, timezone_id="UTC", reduced_motion="no-preference")
    page.goto("/")
    page.get_by_role("link", name="Today’s puzzle").press("Enter")
    settled(page)
    choose(page, todays()[1].answer, "key")
    expect(page.locator("#status")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("Solved!")
    settled(page)
    for width, height in [(320, 568), (640, 300), (1280, 800)]:
        page.set_viewport_size({"width": width, "height": height})
        for part in ("#another", "#again", "#verdict-title", ".cloth"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
    check_axe(page)
    page.locator("#open-sharing").press("Enter")
    expect(page.locator("#sharing")).to_have_attribute("aria-busy", "false")
    page.get_by_role("button", name="Copy").press("Enter")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()


def test_a_puzzle_needs_no_scripts(new_page, site):
    page = new_page(base_url=site, java_script_enabled=False)
    page.goto("/puzzle/")
    choose(page, todays()[1].answer)
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()
    page.get_by_role("button", name="Share").click()
    expect(page.locator("[data-shared-result]")).to_be_visible()


def test_a_first_visit_gets_the_puzzle_of_the_browsers_own_date(new_page, site):
    # At any hour, one of these two has another date than UTC.
    zone, hours = ("Etc/GMT-14", 14) if now().hour >= 11 else ("Etc/GMT+12", -12)
    page = new_page(base_url=site, timezone_id=zone)
    page.goto("/puzzle/")
    expect(page.locator("#move")).to_have_attribute("action", f"/puzzle/{todays(hours)[0]}/")


@pytest.mark.parametrize("second", ["tab", "try"])
def test_a_try_counts_once_after_a_lost_request_or_from_two_tabs(new_page, site, second):
    page, (_, puzzle) = new_page(base_url=site, timezone_id="UTC"), todays()
    page.goto("/puzzle/")
    if second == "tab":
        other = page.context.new_page()
        other.goto("/puzzle/")
        choose(other, next(p for p in puzzle.position.legal if p.tile != puzzle.answer.tile))
        expect(other.locator("#status")).to_contain_text("Try once more")
    else:
        page.route("**/puzzle/*/", lambda route: route.abort(), times=1)
        choose(page, puzzle.answer)
        expect(page.locator(".warning")).to_contain_text("No connection")
    choose(page, puzzle.answer)
    expect(page.locator(".standing")).to_contain_text("first try" if second == "tab" else "1 of 1")
    assert PuzzleTry.objects.get().solved == (second == "try")


def test_a_report_leads_to_trying_again_and_to_the_stats(page):
    sit(page, careless(target=50))
    page.get_by_role("link", name="Review", exact=True).click()
    page.set_viewport_size({"width": 320, "height": 568})
    expect(page.locator("[data-reviewed-play]").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    check_axe(page)
    page.get_by_role("link", name="Try them again").click()
    page.locator("[data-playable]").first.click()
    page.locator("[data-end], .verdict").first.click()
    expect(page.locator(TABLE)).not_to_have_attribute("data-drill", "asking")
    page.emulate_media(color_scheme="dark")
    for address in ("/stats/", "/puzzle/days/"):
        page.goto(address)
        check_axe(page)


def test_a_long_report_fills_in_without_scripts(new_page, site):
    record = careless("brazilian", target=ROUNDS_AT_ONCE)
    assert len(record["rounds"]) > ROUNDS_AT_ONCE
    page = new_page(base_url=site, java_script_enabled=False)
    page.goto(f"{seated_at(record).url}report/")
    expect(page.get_by_role("progressbar")).to_have_attribute("value", str(ROUNDS_AT_ONCE))
    expect(page.locator("[data-points-lost]")).to_be_visible()


@pytest.mark.parametrize("address", ["/", "/stats/"])
def test_a_new_device_shows_the_streak_as_of_its_own_date(new_page, site, address):
    # At any hour one of these has another date than UTC. West of it a streak lives on; east, ends.
    zone, hours, streak = ("Etc/GMT-14", 14, 0) if now().hour >= 11 else ("Etc/GMT+12", -12, 1)
    visitor, day = Visitor(), todays(hours)[0] - timedelta(2 - streak)
    visitor.become_guest().puzzle_tries.create(number=1, day=day, on_the_day=True, solved=True)
    page = new_page(base_url=site, timezone_id=zone)
    cookie = {"name": "sessionid", "value": visitor.session.session_key, "url": site}
    page.context.add_cookies([cookie])
    page.goto(address)
    expect(page.locator("[data-streak]")).to_have_attribute("data-streak", str(streak))
