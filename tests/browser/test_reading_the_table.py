"""What helps a player follow a round: moments, faces, the list of moves and sizes."""

from random import Random

import pytest
from playwright.sync_api import expect

from game.engine.deal import shuffled
from game.models import Match
from game.play import dealer, rematch
from game.puzzles import bank
from tests.browser.company import gathered, open_table, played_until
from tests.browser.table import (
    SCENES,
    TABLE_SCENES,
    moved_on,
    prefer,
    press_a_move,
    seq,
    settled,
    sit_at,
)
from tests.browser.test_coach import choose
from tests.browser.test_fit import MEASURE, narrowest
from tests.moments import last_tile

MOVING = {"reduced_motion": "no-preference"}
TABLET, SMALLEST = {"width": 820, "height": 1180}, {"width": 320, "height": 568}
TOO_SMALL = """() => [
  ...document.querySelectorAll("button, .button, select, summary, [type=radio]")
]
  .filter((each) => each.checkVisibility() && !each.matches(".end, .hand *"))
  .filter((each) => each.getBoundingClientRect().height < 43.9).map((each) => each.outerHTML)"""
BROKEN_NAMES = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), loose = [];
  while (texts.nextNode()) {
    const {data, parentElement: parent} = texts.currentNode;
    const inASentence = /\\b\\d-\\d\\b/.test(data) && data.trim().length > 3;
    if (inASentence && !parent.closest(".unseen-text, script")) loose.push(data);
  }
  return loose;
}"""


def test_going_out_gets_a_banner_that_leaves_by_itself(new_page, site):
    page = new_page(base_url=site, **MOVING)
    sit_at(page, last_tile, "draw")
    page.evaluate("""() => new MutationObserver(() => {
      window.called ??= document.querySelector(".banner")?.textContent;
    }).observe(document.body, {childList: true, subtree: true})""")
    page.wait_for_load_state("networkidle")
    page.evaluate("import(document.getElementById('stage').dataset.ceremony).then(() => {})")
    press_a_move(page)
    expect(page.locator(".sum-up")).to_be_visible()
    settled(page)
    assert (page.evaluate("window.called"), page.locator(".banner").count()) == ("Domino!", 0)


@pytest.mark.parametrize(("muted", "wince"), [("false", "1"), ("true", "")])
def test_a_computer_that_loses_a_round_winces_unless_muted(page, muted, wince):
    prefer(page, still_faces=muted)
    sit_at(page, lambda state: state.outcome and state.outcome.winner == 0, "draw")
    mood = "face => getComputedStyle(face).getPropertyValue('--wince')"
    assert page.locator(".seat .face").evaluate(mood) == wince


def test_the_list_of_moves_never_runs_ahead_of_the_table(new_page, site):
    page = new_page(base_url=site, viewport={"width": 1366, "height": 768}, **MOVING)
    prefer(page, counting="true")
    sit_at(page, lambda state: state.turn == 0 and len(state.board.events) == 4, "latin")
    page.evaluate("""() => new MutationObserver(() => {
      const told = document.querySelectorAll("#log li:not(.stuck, .to-come)").length;
      const laid = document.querySelectorAll("[data-line] .tile:not(.to-come)").length;
      window.ahead = Math.max(window.ahead ?? 0, told - laid);
    }).observe(document.body, {childList: true, subtree: true, attributes: true})""")
    before = seq(page)
    press_a_move(page)
    moved_on(page, before)
    settled(page)
    assert page.evaluate("ahead") == 0


@pytest.mark.parametrize("scripts", [True, False])
def test_the_list_of_moves_opens_at_the_newest(new_page, site, scripts):
    page = new_page(base_url=site, java_script_enabled=scripts)
    TABLE_SCENES["longest-line"](page)
    page.get_by_role("button", name="Moves").click()
    expect(page.locator("#log li").last).to_be_in_viewport()
    expect(page.locator("#log li").first).not_to_be_in_viewport()
    expect(page.get_by_role("heading", name="This round’s moves")).to_be_in_viewport()


def test_enter_works_on_a_table_that_has_just_opened(page):
    for scene, presses in [("stuck", 1), ("first-move", 2)]:
        TABLE_SCENES[scene](page)
        before = seq(page)
        for _ in range(presses):
            settled(page)
            assert seq(page) == before
            page.keyboard.press("Enter")
        moved_on(page, before)


def test_text_grows_with_the_screen_and_with_the_setting(new_page, site):
    def target_size(large="false", **options):
        page = new_page(base_url=site, **options)
        prefer(page, large_text=large)
        TABLE_SCENES["stuck"](page)
        return page.locator(".caption").evaluate(
            "each => parseFloat(getComputedStyle(each).fontSize)"
        )

    assert target_size() == 12
    assert target_size(large="true") > 14
    assert target_size(viewport=TABLET) > 15


@pytest.mark.parametrize(("seed", "cloth"), [(1, 140), (4, 120)], ids=["usual", "tight"])
def test_a_verdict_and_a_rematch_offer_leave_the_smallest_phone_its_line(
    new_page, site, monkeypatch, seed, cloth
):
    rng = Random(seed)
    monkeypatch.setattr(dealer, "fresh_deal", lambda: shuffled(rng))
    page = new_page(base_url=site, viewport=SMALLEST, locale="es")
    page.goto("/puzzle/2026-12-24/")
    choose(page, bank.puzzle(24).answer)
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.locator("[data-hand] .tile").first).to_be_in_viewport(ratio=1)
    assert page.locator(".cloth").bounding_box()["height"] > 150

    match = gathered([page], others=["friend"] * 3, target=1)
    played_until(match, lambda current: current.match.finished)
    rematch.ask(Match.load(match.pk).all_seats[1])
    open_table(match, page)
    expect(page.locator("#decline")).to_be_visible()
    assert page.locator(".cloth").bounding_box()["height"] > cloth
    assert narrowest(page.evaluate(MEASURE), "line") >= 8


@pytest.mark.slow
def test_every_button_is_44_pixels_and_no_tiles_name_can_break(page):
    for scene in ["home", "invitation", "help", "review", "settings", "hint", "match-end", "moves"]:
        SCENES[scene](page)
        assert (page.evaluate(TOO_SMALL), page.evaluate(BROKEN_NAMES)) == ([], []), scene
    for path in ["/games/dominican/", "/stats/", "/history/", "/emblem/", "/learn/2/", "/puzzle/"]:
        page.goto(path)
        assert (page.evaluate(TOO_SMALL), page.evaluate(BROKEN_NAMES)) == ([], []), path
