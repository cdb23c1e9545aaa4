"""No tap or key acts on a control that the player has had no time to see."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from game.engine.moves import Play
from game.models import Match
from tests.browser.table import (
    MOMENT,
    TABLE,
    middle,
    moved_on,
    posts_of,
    settled,
    sit,
    sit_at,
    stop_the_clock,
)
from tests.browser.test_fit import MEASURE, overlapping
from tests.browser.test_show import going_out
from tests.cases import both_ends, moment

ONE_WAY = "[data-playable][name=move]"


@pytest.fixture
def page(new_page, site):
    return new_page(base_url=site, has_touch=True)


def ignored_for_a_moment(page, control, press, part=TABLE):
    """With the clock stopped, `press` does nothing for as long as `part` is busy."""
    posts = posts_of(page)
    page.clock.run_for(MOMENT - 1)
    press(control)
    assert page.locator(part).get_attribute("aria-busy") == "true"
    page.clock.run_for(1)
    assert page.locator(part).get_attribute("aria-busy") == "false"
    assert posts == []
    with page.expect_response(lambda response: response.request.method == "POST"):
        press(control)


def tap(control):
    control.page.touchscreen.tap(*middle(control))


def enter(control):
    control.press("Enter")


def draws_one_that_fits(state):
    if state.turn != 0 or state.legal != ("draw",):
        return False
    return isinstance(state.after(state.legal[0]).legal[0], Play)


def just_drawn(page):
    current = sit_at(page, draws_one_that_fits, "draw")
    stop_the_clock(page)
    page.locator("[data-action=draw]").tap()
    moved_on(page, current.match.seq)


@pytest.mark.parametrize("press", [tap, enter])
def test_a_double_press_on_draw_spends_no_hint(page, press):
    just_drawn(page)
    ignored_for_a_moment(page, page.locator("#hint"), press)


def test_with_reduced_motion_a_drawn_tile_lies_over_no_other(page):
    just_drawn(page)
    held = [box for box in page.evaluate(MEASURE) if box["kind"] == "hand"]
    assert len(held) > 1
    assert not any(overlapping(*pair) for pair in combinations(held, 2))


def test_a_finger_that_comes_down_too_soon_does_nothing_as_it_lifts(page):
    just_drawn(page)
    posts, screen = posts_of(page), page.context.new_cdp_session(page)
    x, y = middle(page.locator("#hint"))
    touch = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    screen.send("Input.dispatchTouchEvent", touch)
    page.clock.run_for(MOMENT)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.clock.resume()
    settled(page)
    expect(page.locator("#hint")).to_be_visible()
    assert posts == []


def test_a_tap_that_skips_to_a_rounds_result_does_not_deal_past_it(page):
    page.emulate_media(reduced_motion="no-preference")
    current = sit_at(page, lambda state: going_out(state, ends_match=False), "block")
    stop_the_clock(page)
    page.locator(ONE_WAY).tap()
    moved_on(page, current.match.seq)
    tap(page.locator(".cloth"))
    ignored_for_a_moment(page, page.locator("[data-action=next]"), tap)


def test_a_key_held_down_makes_one_move(page):
    current = sit_at(page, draws_one_that_fits, "draw")
    posts = posts_of(page)
    page.locator("[data-action=draw]").focus()
    page.keyboard.down("Enter")
    moved_on(page, current.match.seq)
    settled(page)
    expect(page.locator("[data-playable]")).to_be_focused()
    for _ in range(3):
        page.keyboard.down("Enter")
    settled(page)
    assert (len(posts), page.locator("[data-end]").count()) == (1, 0)


def test_a_double_enter_on_a_tile_chooses_no_end(page):
    sit(page, *moment(both_ends))
    stop_the_clock(page)
    enter(page.locator("[data-playable][name=tile]").first)
    ignored_for_a_moment(page, page.locator("[data-end]:focus"), enter)


def ask_to_resign(page):
    sit(page, *moment(both_ends))
    stop_the_clock(page)
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Resign", exact=True).tap()


def test_a_double_tap_on_resign_does_not_confirm_it(page):
    ask_to_resign(page)
    ignored_for_a_moment(page, page.get_by_role("button", name="Yes, resign"), tap, "#resign")
    assert Match.objects.get().finished


def test_a_double_tap_that_closes_a_sheet_plays_no_tile_beneath_it(page):
    ask_to_resign(page)
    page.get_by_role("button", name="Keep playing").tap()
    expect(page.locator(":popover-open")).to_have_count(0)
    ignored_for_a_moment(page, page.locator(ONE_WAY).first, tap)


def test_without_javascript_a_new_page_lets_taps_through_for_a_moment(new_page, site):
    page = new_page(base_url=site, java_script_enabled=False)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    sit(page, *moment(both_ends))
    posts, tile = posts_of(page), page.locator(ONE_WAY).first
    page.mouse.click(*middle(tile))
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    expect(tile).to_have_css("pointer-events", "auto")
    assert posts == []


@pytest.fixture
def late_scripts(page):
    """Opens the lesson on a link so slow that the table is seen first. Returns what ends that."""

    def open_lesson():
        held = []
        page.route("**/table/table.*.js", lambda route: held.append(route))
        page.goto("/learn/", wait_until="commit")
        expect(page.locator("[data-playable]")).to_be_visible()
        page.wait_for_function("""() => {
          const sheets = document.querySelectorAll("link[rel=stylesheet]:not([disabled])");
          const styled = document.readyState !== "loading" && [...sheets].every((s) => s.sheet);
          return styled && !document.getAnimations().length;
        }""")

        def arrive():
            page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
            held[0].continue_()
            page.wait_for_load_state()

        return arrive

    page.clock.install()
    return open_lesson


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_table_seen_before_its_scripts_takes_a_key_as_they_start(page, late_scripts, motion):
    page.emulate_media(reduced_motion=motion)
    scripts_arrive = late_scripts()
    page.locator("[data-playable]").focus()
    scripts_arrive()
    page.keyboard.press("Enter")
    expect(page.locator(TABLE)).to_have_attribute("data-seq", "2")


def test_a_setting_changed_before_the_scripts_start_is_applied(page, late_scripts):
    scripts_arrive = late_scripts()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Blue").check()
    scripts_arrive()
    expect(page.locator("html")).to_have_attribute("data-felt", "blue")
