"""Whatever goes wrong, the true position is on screen and the next move can be made."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    TABLE,
    moved_on,
    press_a_move,
    settled,
    sit,
    stop_the_clock,
    switch_on,
    take_turn,
    try_is_judged,
)
from tests.cases import both_ends, moment
from tests.matches import latest_round

pytestmark = pytest.mark.slow

ONE_WAY = "[data-playable][name=move]"


@pytest.fixture
def page(new_page, site):
    return new_page(base_url=site, reduced_motion="no-preference", has_touch=True)


@pytest.fixture
def current(page):
    return sit(page, *moment(lambda state: both_ends(state) and len(state.hands[1]) > 4, "draw"))


def visible_tiles(page, within):
    tiles = page.locator(f"{within} [data-tile]:visible")
    return sorted(tiles.evaluate_all("(tiles) => tiles.map((tile) => tile.dataset.tile)"))


def in_mid_animation(page):
    """The stopped clock holds the show there, with the computer's reply still to come."""
    stop_the_clock(page)
    take_turn(page)
    expect(page.locator(TABLE)).to_have_attribute("data-showing", "moves")
    expect(page.locator("[data-line] .tile.to-come")).to_have_count(1)


def check_true_and_playable(page, current, moves):
    expect(page.locator(TABLE)).to_have_attribute("data-seq", str(current.match.seq + moves))
    settled(page)
    stored = latest_round(current.match_id)
    state = stored.state
    assert stored.match.seq == current.match.seq + moves
    assert visible_tiles(page, "[data-line]") == sorted(
        str(laid.tile) for laid in state.board.line.laid
    )
    assert visible_tiles(page, "[data-hand]") == sorted(map(str, state.hands[0]))
    assert page.locator(".side b").all_text_contents() == list(map(str, state.scores))
    assert page.locator(".boneyard b").text_content() == str(len(state.boneyard))
    assert page.locator("[data-player] .tile:visible").count() == len(state.hands[1])
    take_turn(page, "tap")


def test_fast_repeated_taps_play_one_tile(page, current):
    stop_the_clock(page)
    box = page.locator(ONE_WAY).first.bounding_box()
    for tap in range(5):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if tap == 2:
            moved_on(page, current.match.seq)
    page.clock.resume()
    check_true_and_playable(page, current, moves=1)


def test_the_hand_does_not_close_up_under_a_finger(page, current):
    stop_the_clock(page)
    page.locator(ONE_WAY).first.tap()
    moved_on(page, current.match.seq)
    tile = page.locator("[data-hand] [data-tile]").first
    held = tile.bounding_box()
    page.mouse.move(held["x"] + 10, held["y"] + 30)
    page.mouse.down()
    page.clock.run_for(1000)
    assert tile.bounding_box() == held
    assert tile.evaluate("(slot) => slot.getAnimations().length") == 0
    page.clock.resume()
    page.mouse.up()
    page.wait_for_function(
        "([slot, x]) => slot.getBoundingClientRect().x != x", arg=[tile.element_handle(), held["x"]]
    )


def test_a_double_tap_on_next_round_leads_no_tile(page):
    def went_out(state):
        return state.outcome and not state.hands[0] and state.match_winner is None

    current = sit(page, *moment(went_out, "draw"))
    stop_the_clock(page)
    box = page.locator("[data-action=next]").bounding_box()
    page.locator("[data-action=next]").tap()
    moved_on(page, current.match.seq)
    page.clock.run_for(200)
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.clock.resume()
    check_true_and_playable(page, current, moves=1)


def test_back_and_forward(page, current):
    take_turn(page)
    page.goto("/help/")
    page.go_back()
    page.go_forward()
    page.go_back()
    check_true_and_playable(page, current, moves=1)


def test_a_reload_in_mid_animation(page, current):
    in_mid_animation(page)
    page.reload()
    page.clock.resume()
    check_true_and_playable(page, current, moves=1)


def test_a_phone_turned_in_mid_animation(page, current):
    in_mid_animation(page)
    page.set_viewport_size({"width": 640, "height": 360})
    expect(page.locator(".to-come, [data-showing]")).to_have_count(0)
    page.clock.resume()
    check_true_and_playable(page, current, moves=1)


def test_a_dropped_connection(page, current):
    page.context.set_offline(True)
    page.locator(ONE_WAY).first.tap()
    expect(page.locator("#status .warning")).to_contain_text("No connection")
    page.context.set_offline(False)
    expect(page.locator("#status .warning")).to_be_empty()
    check_true_and_playable(page, current, moves=0)


@pytest.mark.parametrize("told", [True, False], ids=["browser knows", "server was away"])
def test_a_puzzle_carries_on_after_a_dropped_connection(page, told):
    page.goto("/puzzle/")
    page.context.set_offline(True) if told else page.route("**/*", lambda route: route.abort())
    with page.expect_event("requestfailed"):
        press_a_move(page)
    expect(page.locator("#status .warning")).to_contain_text("No connection")
    page.context.set_offline(False) if told else page.unroute("**/*")
    expect(page.locator("#status .warning")).to_be_empty()
    press_a_move(page)
    try_is_judged(page)


def test_a_move_that_hangs_says_so(page, current):
    held = []
    page.route("**/move/", lambda route: held.append(route), times=1)
    page.locator(ONE_WAY).first.tap()
    for told in (".commentary", "#announcer"):
        expect(page.locator(told)).to_have_text("Waiting for the server…")
    expect(page.locator(".commentary")).to_be_visible()
    held[0].continue_()
    check_true_and_playable(page, current, moves=1)


def test_a_refresh_that_is_overtaken_by_a_move_is_not_shown(page, current):
    held = []
    page.route("**/?seq=*", lambda route: held.append((route, route.fetch())), times=1)
    switch_on(page, "Blue")
    while not held:
        page.wait_for_timeout(50)
    take_turn(page)
    settled(page)
    log = page.locator(".log li").all_text_contents()
    route, old_table = held[0]
    with page.expect_response("**/?seq=*"):
        route.fulfill(response=old_table)
    assert page.locator(".log li").all_text_contents() == log
    check_true_and_playable(page, current, moves=1)


def test_a_move_whose_answer_is_lost(page, current):
    page.route("**/move/", lambda route: (route.fetch(), route.abort()), times=1)
    page.locator(ONE_WAY).first.tap()
    check_true_and_playable(page, current, moves=1)


@pytest.mark.parametrize(
    ("status", "kind", "shown"),
    [(500, "text/html", "Something went wrong"), (503, "text/plain", "<b>Back soon</b>")],
)
def test_a_server_error(page, current, status, kind, shown):
    answer = {"status": status, "content_type": kind, "body": "<b>Back soon</b>"}
    page.route("**/move/", lambda route: route.fulfill(**answer), times=1)
    with page.expect_response("**/?seq=*"):
        page.locator(ONE_WAY).first.tap()
    expect(page.locator("#status .warning")).to_contain_text(shown)
    check_true_and_playable(page, current, moves=0)
