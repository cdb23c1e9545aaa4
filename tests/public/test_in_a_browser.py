"""Strangers and watchers in real browsers, with the server's own timekeeper running."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.models import Match, Objection
from game.play.waits import Awaited
from stats.models import Result
from tests.browser.company import in_step, played_until, sign_up_in_another_tab, slow_down
from tests.browser.table import (
    TABLE,
    guest,
    moved_on,
    not_busy,
    phase,
    press_a_move,
    seq,
    settled,
)
from tests.matches import latest_round
from tests.public.scenes import others, seat
from tests.public.strangers import awaiting

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_NOTES = """
  window.notes = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
"""


def ends_in(seconds):
    Match.objects.update(deadline=timezone.now() + timedelta(seconds=seconds))


def on_turn(page, **fields):
    match = seat([guest(page), *others(1)], target=500, **fields)
    current = played_until(match, awaiting(Awaited.PLAY, 0))
    page.goto(match.get_absolute_url())
    settled(page)
    return current


def clock(page):
    return int(page.locator(TABLE).get_attribute("data-clock"))


@pytest.mark.servers
@pytest.mark.parametrize("host", ["workers", "gunicorn"])
def test_two_strangers_meet_and_play_a_whole_match_before_a_watcher(launch, new_page, host):
    url = launch(host).url
    ana, luis, watcher = (new_page(base_url=url) for _ in range(3))
    ana.goto("/games/block/?level=anyone&target=other&other_target=1&hand=5&clock=120")
    ana.get_by_label("Others will see this name").fill("Ana")
    ana.get_by_role("button", name="Play", exact=True).dblclick()
    expect(ana.get_by_role("heading", name="Waiting for players")).to_be_visible()
    watcher.goto("/tables/")
    expect(watcher.locator("[data-open-table]")).to_contain_text("Ana")
    luis.goto("/")
    luis.get_by_role("button", name="Join").click()
    watcher.locator("[data-live-table]").click()
    expect(ana.locator(".watchers")).to_have_text("1")

    while not (current := latest_round(Match.objects.get().pk)).match.finished:
        in_step(ana, luis)
        for page in (ana, luis) if current.over else [(ana, luis)[current.state.turn]]:
            # The clock passes for a player, so pressing Pass would race with it.
            if current.state.legal == ("pass",):
                ends_in(0)
            else:
                press_a_move(page)
        moved_on(ana, current.match.seq)
    in_step(ana, luis, watcher)
    assert [phase(page) for page in (ana, luis, watcher)] == ["match-over"] * 2 + ["watching"]
    assert sorted(Result.objects.values_list("won", flat=True)) == [False, True]
    not_busy(ana)
    ana.get_by_role("button", name="New opponent").click()
    expect(watcher.get_by_role("link", name="Replay this match")).to_be_visible()
    expect(ana.get_by_role("heading", name="Waiting for players")).to_be_visible()


def test_a_player_who_plays_meanwhile_is_called_and_their_match_keeps(page):
    page.add_init_script(COUNT_NOTES)
    table = seat([guest(page)])
    page.goto(table.get_absolute_url())
    page.get_by_role("button", name="Play the computer").click()
    expect(page.get_by_text("You are waiting for players")).to_be_visible()
    solo = page.url
    page.evaluate(HIDE, True)
    seat(others(1))
    expect(page).to_have_title(re.compile("^Your table is ready!"))
    assert page.evaluate("notes") == 3
    page.get_by_role("link", name="Your table is ready!").click()
    page.wait_for_url(f"**{table.get_absolute_url()}")
    page.goto(solo)
    assert phase(page) == "your-turn"


def test_a_room_out_of_view_rings_and_opens_the_table_when_it_is_looked_at(page):
    page.add_init_script(COUNT_NOTES)
    page.goto(seat([guest(page)]).get_absolute_url())
    page.wait_for_load_state("networkidle")
    page.evaluate(HIDE, True)
    seat(others(1))
    expect(page).to_have_title("Your table is ready!")
    assert page.evaluate("notes") == 3
    page.evaluate(HIDE, False)
    expect(page.get_by_label("Your hand")).to_be_visible()


def test_computers_are_offered_after_the_wait_on_a_slow_link_after_a_sign_up(page):
    table = seat([guest(page)])
    page.clock.install()
    page.goto(table.get_absolute_url())
    fill = page.get_by_role("button", name="Start with computers")
    expect(fill).to_be_disabled()
    sign_up_in_another_tab(page)
    Match.objects.update(created_at=timezone.now() - timedelta(seconds=15))
    page.clock.fast_forward(15_000)
    slow_down(page)
    fill.dblclick(delay=50)
    expect(page.get_by_label("Your hand")).to_be_visible()
    assert page.url.endswith(table.get_absolute_url())


def test_the_clock_is_right_on_a_device_ten_minutes_wrong_and_after_it_sleeps(page):
    page.clock.install(time=timezone.now() + timedelta(minutes=10))
    on_turn(page, clock=100)
    assert 380 <= clock(page) <= 400
    page.evaluate(HIDE, True)
    ends_in(101)
    page.evaluate(HIDE, False)
    expect(page.locator(".clock.in-reserve")).to_be_visible()
    assert 80 <= clock(page) <= 100


def test_the_last_five_seconds_are_announced_once(page):
    page.clock.install()
    on_turn(page)
    page.evaluate("""() => {
      window.said = [];
      const heard = document.getElementById("heard");
      new MutationObserver(() => said.push(heard.textContent)).observe(heard, {childList: true});
    }""")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 20"))
    page.clock.fast_forward((clock(page) - 7) * 1000)
    assert page.locator(".last-seconds").count() == 0
    page.clock.run_for(7000)
    expect(page.locator(".last-seconds")).to_be_visible()
    assert page.evaluate("said") == ["Five seconds left."]


def test_time_that_runs_out_while_an_end_is_being_chosen_makes_one_move(page):
    match = seat([guest(page), *others(1)], target=500)
    ready = awaiting(Awaited.PLAY, 0)

    def has_a_choice(current):
        return ready(current) and len({play.tile for play in current.state.legal}) < len(
            current.state.legal
        )

    before = played_until(match, has_a_choice)
    page.goto(match.get_absolute_url())
    settled(page)
    page.locator("[data-playable][data-left][data-right]").first.click()
    expect(page.locator("[data-end]")).to_have_count(2)
    ends_in(0)
    expect(page.locator("#log")).to_contain_text("Time ran out. Your stand-in played")
    expect(page.locator("[data-end]")).to_have_count(0)
    assert latest_round(match.pk).timed_out_moves == {len(before.events)}


def test_without_scripts_a_waiting_page_follows_the_table(new_page, site):
    page = new_page(base_url=site, java_script_enabled=False)
    match = seat([guest(page), *others(1)], target=500)
    played_until(match, awaiting(Awaited.PLAY, 1))
    page.goto(match.get_absolute_url())
    before = seq(page)
    ends_in(0)
    moved_on(page, before)


def test_a_muted_player_is_not_heard_and_the_rest_are(new_page, site):
    ana, *speakers = pages = [new_page(base_url=site) for _ in range(3)]
    match = seat(list(map(guest, pages)), players=3)
    for page in pages:
        page.goto(match.get_absolute_url())
    ana.get_by_role("button", name="Menu").click()
    ana.get_by_role("button", name="Mute, block or report").click()
    slow_down(ana)
    ana.get_by_role("form", name="Luis").get_by_role("button", name="Mute").dblclick(delay=50)
    expect(ana.locator(".warning")).to_contain_text("You will not see what that player says")
    ana.wait_for_load_state("networkidle")
    for page in speakers:
        page.get_by_role("button", name="Say something").click()
        with page.expect_response("**/react/"):
            page.get_by_role("button", name="Good luck").click()
    expect(ana.locator("#heard")).to_have_text("Marisol says: Good luck")
    assert Objection.objects.get().kind == "mute"
