"""“Learn in two minutes”."""

import pytest
from playwright.sync_api import expect

from game.engine.moves import Stuck
from game.engine.tiles import total_pips
from game.lesson.script import MOMENTS
from game.models import Match
from stats.models import Player
from tests.browser.axe import check_axe
from tests.browser.table import TABLE, settled
from tests.visitor import Page

FIVE = len(MOMENTS) - 1


def test_the_deals_do_what_the_sentences_say():
    *draw, out, stuck, unstuck, blocked, five, last = MOMENTS
    assert all(
        each.state.turn == 0 and each.state.legal == (each.move,)
        for each in [*draw, stuck, unstuck]
    )
    assert (draw[0].state.board.line.ends, draw[1].move.tile.is_double) == ((6, 3), True)
    assert (draw[2].state.board.line.ends, draw[2].move) == ((2, 4), Stuck.DRAW)
    assert (out.state.outcome.ending, out.state.scores) == ("out", (12, 0))
    assert (stuck.move, blocked.state.outcome.ending) == (Stuck.PASS, "blocked")
    assert (list(map(total_pips, blocked.state.hands)), blocked.state.scores) == ([13, 27], (27, 0))
    assert {play.tile for play in five.state.legal} == {five.move.tile}
    assert (last.state.scores, last.state.outcome) == ((10, 0), None)


def test_it_can_be_played_without_scripts_or_a_database(client):
    address = "/learn/"
    for moment in MOMENTS[:-1]:
        assert str(moment.sentence) in Page(client.get(address)).text
        move = {"move": str(moment.move or "next")}
        first, second = client.post(address, move), client.post(address, move)
        address = first["Location"]
        assert second["Location"] == address
    assert "Play a match" in client.get(address).text
    assert "sessionid" not in client.cookies


@pytest.mark.parametrize(("step", "move"), [(FIVE, "5-3 left"), (1, "<b>"), (FIVE + 1, "next")])
def test_another_move_stays_on_the_same_step(client, step, move):
    assert f'data-seq="{step}"' in client.post(f"/learn/{step}/", {"move": move}).text
    assert client.get(f"/learn/{len(MOMENTS) + 1}/").status_code == 404


def test_a_change_of_language_stays_on_the_same_step(page):
    page.goto("/learn/2/")
    expect(page.locator("[data-seq='2'][aria-busy=false]")).to_be_visible()
    page.locator("[data-playable]").click()
    page.wait_for_url("**/learn/3/")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("link", name="Español").click()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(page.locator("[data-table]")).to_have_attribute("data-seq", "3")


def test_so_does_one_after_a_wrong_move_without_scripts(client):
    page = client.post(f"/learn/{FIVE}/", {"move": "5-3 left"}).text
    assert f'href="/language/es/?next=/learn/{FIVE}/"' in page


def test_a_newcomer_learns_by_keyboard_and_goes_on_to_a_match(page):
    def at(step):
        expect(page.locator(TABLE)).to_have_attribute("data-seq", str(step))
        settled(page)

    page.goto("/")
    page.get_by_role("link", name="Learn in two minutes").press("Enter")
    at(1)
    check_axe(page)
    page.locator("[data-playable]").focus()
    for step, moment in enumerate(MOMENTS[: FIVE - 1], 1):
        expect(page.locator("#status")).to_contain_text(str(moment.sentence))
        page.keyboard.press("Enter")
        at(step + 1)
    page.reload()
    at(FIVE)
    for end, step, said in [("left", FIVE, "Try the marked move."), ("right", FIVE + 1, "scores")]:
        page.locator("[data-playable]").press("Enter")
        settled(page)
        page.locator(f"[data-end={end}]").press("Enter")
        expect(page.locator("#status")).to_contain_text(said)
        at(step)
    assert not Player.objects.exists()
    page.keyboard.press("Enter")
    page.wait_for_url("**/play/*/")
    assert Match.objects.get().opponent == "easy"
