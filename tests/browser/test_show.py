"""What is played out between one table and the next, and what a tap does meanwhile."""

from itertools import groupby

import pytest
from playwright.sync_api import expect

from game.engine.moves import Play
from tests.browser.table import (
    TABLE,
    guest,
    middle,
    moved_on,
    prefer,
    seq,
    settled,
    sit_at,
    stop_the_clock,
)
from tests.matches import latest_round, started
from tests.moments import laid, last_tile

# Notes, after every change to the page, what can be seen of it.
WATCH = """() => {
  window.seen = [];
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((part) => part.checkVisibility({visibilityProperty: true}));
  const look = () => seen.push({
    line: shown("[data-line] .tile").length,
    hand: shown(".hand .tile").length,
    turn: shown("[data-turn]")[0]?.dataset.player,
    pips: shown("[data-player] .pips")[0]?.textContent,
    score: shown(".side b")[0]?.textContent,
    result: shown(".result").length,
    heap: shown(".heap").length,
    confetti: shown(".confetti").length,
  });
  new MutationObserver(look).observe(document, {subtree: true, childList: true, attributes: true});
}"""

LISTEN = """
  window.heard = [];
  navigator.vibrate = () => heard.push("vibration");
  for (const [source, name] of [[AudioBufferSourceNode, "rap"], [OscillatorNode, "tone"]]) {
    const start = source.prototype.start;
    source.prototype.start = function (...times) { heard.push(name); start.apply(this, times); };
  }
"""


@pytest.fixture
def page(new_page, site):
    page = new_page(base_url=site, reduced_motion="no-preference", has_touch=True)
    prefer(page, speed="fast", auto_end="true")
    return page


def changes(page, what):
    return [value for value, _ in groupby(each.get(what) for each in page.evaluate("seen"))]


def forced_round_of_plays(state):
    """Seat 0 and the three after it each have just one move, a play; then seat 0 can play."""
    for _ in range(4):
        if len(state.legal) != 1 or not isinstance(state.legal[0], Play):
            return False
        state = state.after(state.legal[0])
    return state.turn == 0 and state.legal and isinstance(state.legal[0], Play)


def test_three_replies_come_in_turn_each_from_its_own_seat(page):
    current = sit_at(page, forced_round_of_plays, "latin")
    page.evaluate(WATCH)
    page.locator("[data-playable]").tap()
    moved_on(page, current.match.seq)
    settled(page)
    assert changes(page, "line") == [laid(current.state) + count for count in range(5)]
    assert changes(page, "turn") == [None, "1", "2", "3", None]


def test_a_double_tap_on_a_tile_while_replies_are_shown_only_skips_them(page):
    current = sit_at(page, forced_round_of_plays, "latin")
    stop_the_clock(page)
    page.locator("[data-playable]").tap()
    moved_on(page, current.match.seq)
    expect(page.locator("[data-line] .tile:visible")).to_have_count(laid(current.state) + 1)
    page.touchscreen.tap(*middle(page.locator("[data-playable]").first))
    expect(page.locator("[data-line] .tile:visible")).to_have_count(laid(current.state) + 4)
    page.clock.run_for(200)
    page.touchscreen.tap(*middle(page.locator("[data-playable]").first))
    expect(page.locator(TABLE)).to_have_attribute("aria-busy", "true")
    page.clock.resume()
    settled(page)
    assert seq(page) == latest_round(current.match_id).match.seq == current.match.seq + 1
    expect(page.locator("[data-end]")).to_have_count(0)


def test_the_line_glides_to_the_spinners_layout_and_ends_as_a_reload_draws_it(page):
    def spinner_next(state):
        only = state.turn == 0 and len(state.legal) == 1 and state.legal[0]
        return (
            laid(state) > 3
            and not state.board.line.spinner
            and only
            and state.after(only).board.line.spinner
        )

    current = sit_at(page, spinner_next, "american")
    page.locator("[data-playable]").tap()
    moved_on(page, current.match.seq)
    settled(page)
    page.wait_for_function("() => !document.getAnimations().length")
    boxes = "(tiles) => tiles.map((tile) => tile.getBoundingClientRect().toJSON())"
    after_show = page.locator("[data-line] .tile").evaluate_all(boxes)
    page.reload()
    assert page.locator("[data-line] .tile").evaluate_all(boxes) == after_show


def going_out(state, *, ends_match):
    if not (last_tile(state) and len(state.legal) == 1):
        return False
    after = state.after(state.legal[0])
    return 5 < after.outcome.pips < 15 and (after.match_winner == 0) == ends_match


def test_a_round_is_counted_pip_by_pip_before_its_result_and_then_shuffled(page):
    current = sit_at(page, lambda state: going_out(state, ends_match=False), "block")
    after = current.state.after(current.state.legal[0])
    page.evaluate("import(stage.dataset.ceremony)")
    page.evaluate(WATCH)
    page.locator("[data-playable]").tap()
    expect(page.locator(".result")).to_be_visible()
    assert changes(page, "pips") == [None, *map(str, range(after.outcome.pips + 1))]
    for look in page.evaluate("seen"):
        assert look["score"] == str((after if look["result"] else current.state).scores[0])
    page.locator("[data-action=next]").tap()
    expect(page.locator(TABLE)).to_have_attribute("data-round", str(current.number + 1))
    settled(page)
    assert changes(page, "heap") == [0, 1, 0]
    assert changes(page, "hand")[-8:] == list(range(8))
    assert changes(page, "confetti") == [0]


@pytest.mark.parametrize(
    ("sound", "motion", "heard", "confetti"),
    [
        ("true", "no-preference", {"rap", "tone", "vibration"}, True),
        ("false", "no-preference", set(), True),
        ("true", "reduce", {"rap", "tone"}, False),
    ],
)
def test_a_won_match_is_celebrated_as_the_settings_allow(page, sound, motion, heard, confetti):
    prefer(page, sound=sound)
    page.emulate_media(reduced_motion=motion)
    page.add_init_script(LISTEN)
    sit_at(page, lambda state: going_out(state, ends_match=True), "block")
    page.evaluate("import(stage.dataset.ceremony)")
    page.evaluate(WATCH)
    page.locator("[data-playable]").tap()
    page.get_by_role("button", name="Try Expert").wait_for()
    assert set(page.evaluate("heard")) == heard
    assert any(changes(page, "confetti")) == confetti


def test_the_first_deal_is_shown_tile_by_tile(page):
    # Scripts that come after the styles have given up waiting show no deal.
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.add_init_script(f"({WATCH})()")
    page.goto(started(guest(page), "latin").get_absolute_url())
    page.wait_for_function("() => 'scripted' in document.documentElement.dataset")
    settled(page)
    assert changes(page, "hand")[-7:] == list(range(1, 8))
