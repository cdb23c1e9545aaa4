"""Friends at a table: talk, taps that cross, and someone going quiet."""

import pytest
from django.db import transaction
from playwright.sync_api import expect

from game.models import ClosedMatch, Match, Seat
from game.play import moves
from game.play.ending import close
from game.play.timeouts import TimeoutAction, time_out
from tests.browser.company import (
    gathered,
    in_step,
    open_table,
    played_until,
    sign_up_in_another_tab,
    slow_down,
    turn_of,
    without_news,
    without_sockets,
)
from tests.browser.table import TABLE, moved_on, seq, settled, take_turn
from tests.browser.test_fit import faults_at
from tests.company import wait
from tests.matches import latest_round

pytestmark = pytest.mark.slow


@pytest.fixture
def pair(page, new_page, site):
    return page, new_page(base_url=site)


def friend_does(match, move):
    current = latest_round(match.pk)
    moves.move(current.match.all_seats[1], move or str(current.state.legal[0]))


def for_two(page, until, prepare=without_news):
    match = gathered([page], "block", ["friend"], target=500)
    played_until(match, until)
    prepare(page)
    open_table(match, page)
    slow_down(page)
    return match


def say(page, words):
    page.get_by_role("button", name="Say something").click()
    page.get_by_role("button", name=words).click()


def test_reactions_arrive_by_socket_and_by_polling_and_can_be_muted(pair):
    ana, luis = pair
    match = gathered(pair, others=["easy", "easy"])
    without_sockets(luis)
    open_table(match, *pair)
    for speaker, listener, sentence in [
        (ana, luis, "Ana says: Ouch"),
        (luis, ana, "Luis says: Ouch"),
    ]:
        say(speaker, "Ouch")
        expect(listener.locator("#heard")).to_contain_text(sentence)
        expect(listener.locator(".bubbles p:not(.own)")).to_have_text("Ouch")
    ana.get_by_role("button", name="Say something").click()
    ana.get_by_label("Mute the others").check()
    with ana.expect_websocket() as opened:
        ana.reload()
    with opened.value.expect_event("framereceived", lambda frame: "one-more" in frame):
        say(luis, "One more?")
    assert ana.locator(".bubbles p").count() == 0


def test_with_a_dead_socket_a_resignation_shows_on_your_own_turn(page):
    match = for_two(page, turn_of(0), without_sockets)
    friend_does(match, "resign")
    expect(page.locator(".result")).to_contain_text("Luis resigned")


def test_when_both_tap_next_round_the_new_round_is_simply_news(page):
    match = for_two(page, lambda current: current.over)
    friend_does(match, "next")
    take_turn(page)
    settled(page)
    expect(page.locator(TABLE)).to_have_attribute("data-round", "2")
    assert (page.locator(".warning").text_content(), match.rounds.count()) == ("", 2)


def test_a_resignation_that_crosses_a_move_is_sent_again(page):
    match = for_two(page, turn_of(1))
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Resign").click()
    friend_does(match, None)
    page.get_by_role("button", name="Yes, resign").click()
    expect(page.locator(".result")).to_contain_text("You resigned")
    assert page.locator(".warning").text_content() == ""


def test_a_proxys_error_clears_when_the_server_is_back(page):
    match = for_two(page, turn_of(1), without_sockets)
    page.route(f"**/{match.pk}/**", lambda route: route.fulfill(status=502, body="<h1>502</h1>"))
    expect(page.locator(".warning")).to_contain_text("Something went wrong")
    page.unroute(f"**/{match.pk}/**")
    expect(page.locator(".warning")).to_be_empty()


def test_a_table_carries_on_through_a_sign_up_in_another_tab(page):
    match = for_two(page, turn_of(1), without_sockets)
    sign_up_in_another_tab(page)
    friend_does(match, None)
    in_step(page)
    take_turn(page)
    assert page.context.request.get("/accounts/").url.endswith("/accounts/")


def test_both_see_the_clock_and_the_claim_appears_when_its_time_comes(pair):
    mover, watcher = pair
    match = gathered(pair, "block", target=500)
    played_until(match, turn_of(0))
    wait(minutes=4)
    open_table(match, *pair)
    expect(mover.locator(".note")).to_contain_text("Move within 0:")
    expect(watcher.locator(".note")).to_contain_text("You can claim the win in 0:")
    wait(minutes=5, seconds=-2)
    open_table(match, *pair)
    expect(mover.get_by_text("Move now").first).to_be_visible()
    watcher.get_by_role("button", name="Claim the win").click()
    expect(mover.locator(".result")).to_contain_text("Luis claimed the win")


def test_calling_it_off_takes_both_home(pair):
    match = gathered(pair, "block")
    waiter = pair[1 - latest_round(match.pk).state.turn]
    wait(minutes=1)
    open_table(match, *pair)
    slow_down(waiter)
    waiter.get_by_role("button", name="Call it off").dblclick()
    for page in pair:
        expect(page.locator(".notice")).to_contain_text("called off, with no result")


def test_a_computer_stands_in_until_its_player_is_back(pair):
    quiet, waiter = pair
    match = gathered(pair, others=["easy", "easy"], target=500)
    played_until(match, turn_of(0))
    wait(minutes=1)
    open_table(match, *pair)
    waiter.get_by_role("button", name="Let a computer play").click()
    expect(waiter.locator('[data-player="0"]')).to_contain_text("Computer")
    quiet.get_by_role("button", name="I’m back").click()
    expect(waiter.locator('[data-player="0"]')).not_to_contain_text("Computer")
    assert Match.objects.get().all_seats[0].absence == ""


def kept_waiting(page, quiet):
    """At a table for four, that seat has let its minute go by."""
    match = gathered([page], others=["friend", "easy", "easy"], names=["Ana", "Guadalupe"])

    def on_turn_with_a_tile_that_does_not_fit(current):
        state = current.state
        return turn_of(quiet)(current) and len(state.legal) < len(state.hands[quiet])

    played_until(match, on_turn_with_a_tile_that_does_not_fit)
    wait(minutes=1)
    open_table(match, page)
    return match


def stand_in_for_me(match):
    current = latest_round(match.pk)
    time_out(current.match.all_seats[1], TimeoutAction.STAND_IN)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_tap_on_your_own_tile_takes_your_seat_back(new_page, site, scripts):
    page = new_page(base_url=site, java_script_enabled=scripts)
    match = kept_waiting(page, quiet=0)
    stand_in_for_me(match)
    if scripts:
        expect(page.locator("#come-back")).to_be_visible()
    shown = seq(page)
    page.locator("[data-hand] [name=tile]").first.click()
    moved_on(page, shown)
    assert Seat.objects.get(match=match, number=0).absence == ""
    assert page.locator(".warning").text_content() == ""


SPLIT_WORDS = """(note) => [...note.querySelectorAll("p:not([hidden])")].flatMap(({firstChild}) =>
  [...firstChild.data.matchAll(/\\S+/g)].filter(({0: word, index}) => {
    const range = new Range();
    range.setStart(firstChild, index);
    range.setEnd(firstChild, index + word.length);
    return range.getClientRects().length > 1;
  }).map(([word]) => word))"""


@pytest.mark.parametrize("language", ["en", "es", "pt-BR"])
@pytest.mark.parametrize("quiet", [0, 1], ids=["stood in for", "kept waiting"])
def test_a_note_beside_buttons_is_readable_at_320_pixels(new_page, site, language, quiet):
    page = new_page(base_url=site, locale=language)
    match = kept_waiting(page, quiet)
    if quiet == 0:
        stand_in_for_me(match)
        expect(page.locator("#come-back")).to_be_visible()
    for width in (320, 360):
        assert list(faults_at(page, width, 640)) == []
        assert page.locator(".note").evaluate(SPLIT_WORDS) == []
        assert page.locator(".note").bounding_box()["width"] > 120


@pytest.mark.parametrize(
    ("remove", "words"),
    [
        (lambda match: close(match, ClosedMatch.Reason.CALLED_OFF, by=None), "called off"),
        (Match.delete, "no page at this address"),
    ],
    ids=["redirected", "reloaded"],
)
def test_a_table_that_is_gone_lets_a_slow_next_page_arrive(page, remove, words):
    match = gathered([page], mode="block", others=["friend"])
    without_sockets(page)
    open_table(match, page)
    settled(page)
    held, refreshes = [], []
    page.on("request", lambda sent: "?seq=" in sent.url and refreshes.append(sent))
    page.route(
        "**", lambda to: held.append(to) if to.request.is_navigation_request() else to.fallback()
    )
    with transaction.atomic():
        remove(Match.load(match.pk))
    while not held:
        page.wait_for_timeout(50)
    refreshes.clear()
    # Two turns of the poll, each of which could start the navigation afresh.
    page.wait_for_timeout(2200)
    assert (len(held), refreshes) == (1, [])
    held[0].fallback()
    expect(page.get_by_text(words)).to_be_visible()
