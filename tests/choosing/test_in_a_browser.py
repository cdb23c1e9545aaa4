"""Choosing a game as a player does, with scripts and without."""

import re

from playwright.sync_api import expect

from game.models import Match
from game.play.absence import resign
from tests.browser.axe import check_axe
from tests.browser.table import guest, settled
from tests.cases import rules_of
from tests.matches import started

PAGES = {"/": "light", "/games/": "light", "/games/dominican/": "dark", "/help/": "dark"}


def play(page):
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_url("**/play/*/")
    match = Match.objects.get(pk=page.url.split("/")[-2])
    return match.rules, [seat.level or seat.kind for seat in match.all_seats[1:]]


def test_picks_follow_the_player_from_the_home_page_to_a_partners_table(page):
    page.goto("/")
    page.get_by_label("All Fives").check()
    expect(page.get_by_label("100")).to_be_checked()
    page.get_by_label("100").click()
    page.get_by_label("Block").check()
    expect(page.get_by_label("100")).to_be_checked()
    page.get_by_label("Hard").check()
    page.get_by_role("link", name="More games").click()
    page.get_by_role("link", name="Dominican").click()
    expect(page.get_by_role("combobox", name="Partner")).to_have_value("hard")
    page.get_by_role("combobox", name="Partner").select_option("normal")
    page.get_by_role("combobox", name="Player 2").select_option("easy")
    expect(page.locator(".seat3 use")).to_have_attribute("href", re.compile("#koala$"))
    assert play(page) == (rules_of("dominican", target=100), ["easy", "normal", "easy"])


def test_a_refused_mix_says_why_at_once_even_when_an_older_answer_comes_late(page):
    page.goto("/games/dominican/")
    page.get_by_text("Change the rules").click()
    page.get_by_label("Spinner").check()
    expect(page.get_by_role("alert")).to_contain_text("A spinner makes four ends")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    held = []
    page.route("**/check/*", lambda route: held.append(route), times=1)
    with page.expect_request("**/check/*"):
        page.get_by_label("Score fives").check()
    page.get_by_label("Spinner").uncheck()
    expect(page.locator("#in-words")).to_contain_text("rounded to the nearest five")
    for route in held:
        route.continue_()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert play(page)[0] == rules_of("dominican", fives=True)


def test_play_stays_under_the_finger_after_a_number_is_put_right(new_page, site):
    page = new_page(base_url=site, viewport={"width": 400, "height": 900})
    page.goto("/games/draw/")
    page.get_by_role("radio", name="Other").check()
    page.get_by_label("Points to win").fill("750")
    page.get_by_label("Points to win").blur()
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 500")
    page.get_by_label("Points to win").fill("75")
    assert play(page)[0].target == 75


def test_every_choice_can_be_made_without_scripts(new_page, site):
    page = new_page(base_url=site, java_script_enabled=False)
    page.goto("/games/block/")
    page.get_by_label("Three").check()
    page.get_by_role("combobox", name="Player 3").select_option("friend")
    expect(page.get_by_role("combobox", name="Player 4")).to_be_hidden()
    page.get_by_role("radio", name="Other").check()
    page.get_by_label("Points to win").fill("75")
    page.get_by_text("Change the rules").click()
    page.get_by_label("A blocked round").select_option("blocker")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("needs two players, or partners")
    page.get_by_label("A blocked round").select_option("hand")
    rules = rules_of("block", players=3, block="hand", target=75)
    assert play(page) == (rules, ["normal", "open"])


def test_a_double_tap_starts_one_match_and_going_back_starts_another(page):
    page.goto("/")
    # The first tap reaches the server, and its answer never reaches the browser.
    form = page.evaluate("Object.fromEntries(new FormData(document.forms[0]))")
    cookies = page.context.cookies()
    assert page.request.post("/play/", form=form, max_redirects=0).status == 302
    page.context.clear_cookies()
    page.context.add_cookies(cookies)
    play(page)
    assert Match.objects.count() == 1
    page.go_back()
    play(page)
    assert Match.objects.count() == 2


def test_a_double_tap_on_play_again_over_a_slow_link_starts_one_match(page):
    current = started(guest(page), mode="latin", level="easy").round
    resign(current.match.all_seats[0])
    page.goto(current.match.get_absolute_url())
    settled(page)
    link = page.context.new_cdp_session(page)
    link.send("Network.enable")
    speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
    link.send("Network.emulateNetworkConditions", {"offline": False, "latency": 1000, **speeds})
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    page.locator("#again").evaluate("tap => { tap.click(); setTimeout(() => tap.click(), 200) }")
    expect(page.locator("[data-phase=your-turn]")).to_be_visible()
    assert (len(posts), Match.objects.count()) == (2, 2)


def test_a_page_restored_from_memory_has_a_new_token(page):
    page.goto("/")
    token = page.locator("[name=token]")
    before = token.input_value()
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(token).not_to_have_value(before)


def test_the_pages_suit_everyone_on_a_small_phone_with_large_text(new_page, site):
    page = new_page(base_url=site, viewport={"width": 320, "height": 568})
    for address, scheme in PAGES.items():
        page.emulate_media(color_scheme=scheme)
        page.goto(address)
        page.evaluate("for (const each of document.querySelectorAll('details')) each.open = true")
        check_axe(page)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth") == 320, address
        spilling = """[...document.querySelectorAll(".choice > div, .choice span")]
            .filter((each) => each.scrollWidth > each.clientWidth).length"""
        assert page.evaluate(spilling) == 0, address
