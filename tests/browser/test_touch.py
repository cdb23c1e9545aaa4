"""Taps, drags and what is seen between them."""

import pytest
from playwright.sync_api import expect

from game.engine.moves import Play
from game.models import Round
from tests.browser.table import (
    TABLE,
    middle,
    moved_on,
    prefer,
    seq,
    settled,
    sit,
    sit_at,
    switch_on,
)
from tests.browser.test_show import LISTEN
from tests.cases import both_ends, moment
from tests.moments import four_ways, laid, last_tile

TWO_WAYS = "[data-playable][data-left][data-right]"
ONE_WAY = "[data-playable][name=move]"


@pytest.fixture
def lively(new_page, site):
    return new_page(base_url=site, reduced_motion="no-preference", has_touch=True)


def move_after(current):
    return Round.objects.get(pk=current.pk).events[len(current.events)]["move"]


def test_a_tile_that_fits_both_ends_lights_both_with_their_points(page):
    def scores_on_one(state):
        points = {(m.tile, state.after(m).board.events[-1].points) for m in state.legal}
        return len(points) > len({tile for tile, _ in points})

    current = sit(page, *moment(lambda s: both_ends(s) and scores_on_one(s), "fives"))
    expect(page.locator("[data-end]")).to_have_count(0)
    tile = page.locator(TWO_WAYS).first
    name = tile.get_attribute("data-tile")
    tile.click()
    for move in (move for move in current.state.legal if str(move.tile) == name):
        points = current.state.after(move).board.events[-1].points
        expect(page.locator(f"[data-end={move.end}] i")).to_have_text(
            f"+{points}" if points else ""
        )
    page.locator(".who").click()
    expect(page.locator("[data-end]")).to_have_count(0)
    tile.click()
    page.keyboard.press("Escape")
    expect(page.locator("[data-end]")).to_have_count(0)
    expect(tile).to_be_focused()
    tile.click()
    page.locator("[data-end=right]").click()
    moved_on(page, current.match.seq)
    assert move_after(current) == f"{name} right"


def test_the_first_tile_never_asks_for_an_end(page):
    current = sit(
        page, *moment(lambda s: s.turn == 0 and not s.board.events and not s.board.forced_lead)
    )
    page.locator("[data-playable]").last.click()
    moved_on(page, current.match.seq)
    assert move_after(current) == str(max(current.state.hands[0]))


def test_a_tile_that_does_not_fit_says_why(page):
    current = sit(page, *moment(both_ends))
    page.locator("[data-hand] [data-tile]:not([data-playable])").first.click()
    left, right = sorted(current.state.board.line.ends)
    why = f"That tile does not fit: it needs a {left} or a {right}."
    expect(page.locator("#status .warning")).to_have_text(why)
    expect(page.locator("#announcer")).to_have_text(why)


def test_a_dragged_tile_stays_visible_returns_from_nowhere_and_plays_on_an_end(lively):
    page = lively
    current = sit(page, *moment(both_ends))
    slot = page.locator(TWO_WAYS).first
    name, tile = slot.get_attribute("data-tile"), slot.locator(".tile")
    home = middle(tile)

    page.mouse.move(*middle(slot))
    page.mouse.down()
    page.mouse.move(180, 70, steps=4)
    assert middle(tile) == pytest.approx((180, 70), abs=2)
    on_top = "document.elementFromPoint(180, 70).closest('[data-tile]').dataset.tile"
    assert page.evaluate(on_top) == name
    page.mouse.up()
    tile.element_handle().wait_for_element_state("stable")
    page.wait_for_function("() => !document.getAnimations().length")
    assert middle(tile) == pytest.approx(home, abs=1)
    assert seq(page) == current.match.seq

    page.mouse.move(*middle(slot))
    page.mouse.down()
    page.mouse.move(*middle(page.locator("[data-arm=left]")), steps=4)
    page.mouse.up()
    moved_on(page, current.match.seq)
    assert move_after(current) == f"{name} left"


def test_a_large_tile_is_dropped_on_the_half_that_it_matches_or_says_why_not(page):
    def lone_tile(state):
        return (
            laid(state) == 1
            and len(set(state.board.line.ends)) == 2
            and state.turn == 0
            and len(state.legal) > 1
        )

    def drop(slot, end):
        box = page.locator("[data-line] .tile").bounding_box()
        page.mouse.move(*middle(slot))
        page.mouse.down()
        across = {"left": 0.25, "right": 0.75}[end]
        page.mouse.move(box["x"] + box["width"] * across, box["y"] + box["height"] / 2, steps=3)
        page.mouse.up()

    page.set_viewport_size({"width": 1920, "height": 1080})
    current = sit_at(page, lone_tile, "block")
    slot, warning = page.locator(ONE_WAY).first, page.locator("#status .warning")
    move = slot.get_attribute("value")
    drop(page.locator("[data-hand] button:not([data-playable])").first, "left")
    expect(warning).to_contain_text("That tile does not fit")
    drop(slot, "left" if "right" in move else "right")
    expect(warning).to_have_text("That tile fits, but not on that end.")
    drop(slot, move.split()[1])
    moved_on(page, current.match.seq)
    assert move_after(current) == move


def test_each_of_four_lit_ends_takes_a_tap_at_320_pixels(page):
    page.set_viewport_size({"width": 320, "height": 568})
    for end in ("up", "down"):
        current = sit_at(page, lambda s: four_ways(s) and laid(s) > 9, "american", players=4)
        page.locator("[data-left][data-right][data-up][data-down]").first.click()
        expect(page.locator("[data-end]")).to_have_count(4)
        page.locator(f"[data-end={end}]").click(position={"x": 6, "y": 22})
        moved_on(page, current.match.seq)
        assert move_after(current).endswith(end)


def one_play_that_scores(state):
    only = state.turn == 0 and laid(state) and len(state.legal) == 1 and state.legal[0]
    return isinstance(only, Play) and state.board.points(only)


def test_a_finger_drags_too_with_sound_and_vibration(lively):
    page = lively
    page.add_init_script(LISTEN)
    current = sit_at(page, one_play_that_scores, "fives")
    slot = page.locator(ONE_WAY).first
    move = slot.get_attribute("value")
    start, end = middle(slot), middle(page.locator(f"[data-arm={move.split()[1]}]"))
    screen = page.context.new_cdp_session(page)
    for kind, at in [("Start", start), ("Move", (180, 400)), ("Move", end), ("End", None)]:
        points = [{"x": at[0], "y": at[1]}] if at else []
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    moved_on(page, current.match.seq)
    settled(page)
    assert set(page.evaluate("heard")) == {"rap", "tone", "vibration"}
    assert move_after(current) == move


def test_a_tap_responds_before_the_server_answers(lively):
    page, held = lively, []
    sit(page, *moment(both_ends))
    page.route("**/move/", lambda route: held.append(route))
    slot = page.locator(ONE_WAY).first
    resting = middle(slot)
    slot.tap()
    expect(page.locator(TABLE)).to_have_attribute("aria-busy", "true")
    page.wait_for_function("() => document.getAnimations().every((a) => a.playState != 'running')")
    assert middle(slot.locator(".tile"))[1] < resting[1] - 80
    held[0].continue_()
    settled(page)


def test_the_winning_tile_lands_before_the_result_appears(lively):
    page = lively
    sit(page, *moment(lambda state: last_tile(state) and len(state.legal) == 1, "draw"))
    page.evaluate("""() => {
      window.seen = [];
      const look = () => {
        const visible = (part) => part?.checkVisibility({visibilityProperty: true});
        const tile = document.querySelector("[data-phase$=over] [data-last]");
        const now = visible(document.querySelector(".result")) ? "result"
          : !visible(tile) ? null : tile.getAnimations().length ? "flying" : "landed";
        if (now && seen.at(-1) !== now) seen.push(now);
        requestAnimationFrame(look);
      };
      look();
    }""")
    page.locator("[data-playable]").tap()
    page.wait_for_function("() => seen.includes('result')")
    assert page.evaluate("seen") == ["flying", "landed", "result"]


def test_each_event_is_announced_once_and_keys_read_the_position(page):
    current = sit(page, *moment(both_ends, "block"))
    logged = page.locator(".log li").count()
    page.locator(ONE_WAY).first.click()
    moved_on(page, current.match.seq)
    assert page.locator(".log li").count() > logged
    events, heard = page.locator(".log li").all_text_contents(), page.locator("#announcer")
    assert heard.text_content().startswith(" ".join(events[logged:]))
    assert page.locator("[aria-live], [role=status], [role=alert]").count() == 1

    current = sit(page, *moment(both_ends, "draw"))
    state = current.state
    page.keyboard.press("e")
    for told in (heard, page.locator("#status .warning")):
        expect(told).to_have_text("Left end: {}. Right end: {}.".format(*state.board.line.ends))
    page.keyboard.press("s")
    expect(heard).to_have_text("You {}, Fox {}".format(*state.scores))
    page.keyboard.press("h")
    assert heard.text_content().replace(", playable", "") == "; ".join(
        map(str, sorted(state.hands[0]))
    )
    page.keyboard.press("?")
    expect(page.get_by_role("heading", name="Keyboard")).to_be_visible()


def test_settings_apply_at_once_and_are_remembered(page):
    current = sit(page, *moment(both_ends))
    for label in ("Blue", "Coloured pips", "List the tiles not yet seen"):
        switch_on(page, label)
    for _ in range(2):
        expect(page.locator("html")).to_have_attribute("data-felt", "blue")
        assert (
            page.locator("#p3").evaluate("(pips) => getComputedStyle(pips).fill")
            == "rgb(204, 34, 34)"
        )
        expect(page.locator("#moves .tile")).to_have_count(len(current.state.position(0).unseen))
        page.reload()


def test_settings_changed_offline_or_in_two_tabs_are_all_kept(page):
    sit(page, *moment(both_ends))
    other = page.context.new_page()
    other.goto(page.url)
    switch_on(other, "Blue")
    switch_on(page, "Coloured pips")
    page.context.set_offline(True)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Settings").click()
    with page.expect_event("requestfailed"):
        page.get_by_label("Sound").uncheck()
    page.context.set_offline(False)
    other.reload()
    expect(other.locator("html")).to_have_attribute("data-felt", "blue")
    expect(other.locator("html")).to_have_attribute("data-switches", "coloured_pips letter_keys")


def test_draw_and_pass_for_me_leaves_an_open_sheet_open(page):
    current = sit(page, *moment(lambda state: state.turn == 0 and state.legal == ("draw",)))
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Draw and pass for me").check()
    moved_on(page, current.match.seq)
    expect(page.locator("#settings")).to_be_visible()
    assert move_after(current) == "draw"


def test_an_end_that_makes_no_difference_is_asked_for_only_until_told(page):
    def same_ends(state):
        return state.turn == 0 and len(set(state.board.line.ends)) == 1 and len(state.legal) > 1

    current = sit(page, *moment(same_ends, "draw"))
    page.locator(TWO_WAYS).first.click()
    expect(page.locator("[data-end]")).to_have_count(2)
    switch_on(page, "Don’t ask which end")
    page.locator(TWO_WAYS).first.click()
    moved_on(page, current.match.seq)


def test_a_last_tile_that_fits_two_ends_is_played_without_asking(page):
    prefer(page, auto_end="true")
    current = sit_at(
        page, lambda s: last_tile(s) and len(set(s.board.line.ends)) == len(s.legal) == 2, "draw"
    )
    page.locator(TWO_WAYS).click()
    moved_on(page, current.match.seq)


def test_resigning_asks_first_and_the_focus_comes_back_from_every_sheet(page):
    current = sit(page, *moment(both_ends))
    menu = page.get_by_role("button", name="Menu")
    for sheet, leave in [("Settings", "Escape"), ("Rules", "Enter"), ("Resign", "Escape")]:
        menu.press("Enter")
        page.get_by_role("button", name=sheet, exact=True).press("Enter")
        page.locator("section:popover-open .close").press(leave)
        expect(page.locator(":popover-open")).to_have_count(0)
        expect(menu).to_be_focused()
    assert seq(page) == current.match.seq
    menu.press("Enter")
    page.get_by_role("button", name="Resign", exact=True).press("Enter")
    expect(page.locator("#resign")).to_have_attribute("aria-busy", "false")
    page.get_by_role("button", name="Yes, resign").press("Enter")
    expect(page.locator(".result")).to_contain_text("You resigned.")
    expect(menu).to_be_focused()
    page.get_by_role("button", name="Play again").click()
    expect(page.locator(TABLE)).to_have_attribute("data-phase", "your-turn")


def test_a_replay_is_stepped_by_buttons_and_arrow_keys(page):
    current = sit(
        page, *moment(lambda s: s.match_winner is not None and any(s.board.start_scores), "block")
    )
    page.goto(f"/play/{current.match_id}/replay/")
    line = page.locator("[data-line] [data-tile]")
    expect(page.locator(".shown .tile, .hand .tile")).to_have_count(14)
    page.get_by_label("Next move").click()
    expect(line).to_have_count(1)
    page.keyboard.press("ArrowLeft")
    expect(line).to_have_count(0)
    page.keyboard.press("ArrowDown")
    expect(line).to_have_count(len(current.match.rounds.first().state.board.line.laid))
    page.keyboard.press("ArrowRight")
    expect(page.locator(".caption")).to_contain_text("Round 2")
    page.keyboard.press("ArrowRight")
    expect(line).to_have_count(1)
    page.reload()
    page.get_by_role("link", name="Review").click()
    page.go_back()
    expect(page.locator(".caption")).to_contain_text("Round 2")
    expect(page.locator(".status")).to_contain_text(f"led {line.get_attribute('data-tile')}")
    page.locator("#history").click()
    page.wait_for_url("**/history/")


def test_sheets_open_and_close_in_the_oldest_browsers_that_have_popovers(page):
    page.add_init_script("delete HTMLElement.prototype.togglePopover")
    sit(page, *moment(both_ends))
    page.locator("#scoreboard").click()
    expect(page.locator("#scores tbody tr").first).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Resign", exact=True).click()
    page.get_by_role("button", name="Yes, resign").click()
    expect(page.locator(".result")).to_contain_text("You resigned.")
    expect(page.locator(":popover-open")).to_have_count(0)
