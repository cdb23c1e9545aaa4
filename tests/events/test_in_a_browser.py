"""A club's evening in real browsers."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.engine.games import GAMES
from game.models import Event, Match
from tests.browser.company import sign_up_in_another_tab, slow_down
from tests.browser.table import TABLE, moved_on, press_a_move
from tests.events.clubs import NAMES
from tests.languages.test_in_a_browser import NARROWEST
from tests.matches import latest_round


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def play_out(match_id, phones):
    """The clock moves for whoever has no phone, and makes every pass."""
    while not (current := latest_round(match_id)).match.finished:
        match = current.match
        pages = [phones[seat.name] for seat in match.all_seats if seat.name in phones]
        mover = None if current.over else phones.get(match.all_seats[current.state.turn].name)
        if mover and current.state.legal != ("pass",):
            expect(mover.locator(TABLE)).to_have_attribute("data-seq", str(match.seq))
            press_a_move(mover)
        else:
            Match.objects.filter(pk=match_id, seq=match.seq).update(deadline=timezone.now())
        moved_on(pages[0], match.seq)
    return current.match


@pytest.mark.servers
def test_an_evening_of_eight_with_a_dropped_phone_a_no_show_and_time_running_out(new_page, site):
    host, screen = new_page(base_url=site), new_page(base_url=site)
    host.goto("/events/")
    host.get_by_label("The event’s name").fill("Friday")
    host.get_by_label("Game").select_option("block")
    for label, value in [("Stages", 2), ("Minutes", 20), ("Play to", 500), ("Seconds", 300)]:
        host.get_by_role("spinbutton", name=label).fill(str(value))
    press(host, "Make the event")
    link = host.locator("[data-invite]").get_attribute("href")
    event = Event.objects.get()
    Event.objects.update(stored_rules=event.stored_rules | {"hand": 5})
    screen.goto(link + "screen/")
    phones = {name: new_page(base_url=site, viewport=NARROWEST) for name in NAMES}
    for name, phone in phones.items():
        phone.goto(link)
        phone.get_by_label("Your name").fill(name)
        phone.keyboard.press("Enter")
        expect(phone.get_by_text(f"You have entered as {name}")).to_be_visible()
    expect(host.get_by_role("heading", name="Entered: 8")).to_be_visible()
    phones.pop("João").close()
    press(host, "Start stage 1")
    for phone in phones.values():
        expect(phone.get_by_label("Your hand")).to_be_visible()

    phones["Ana"].close()
    follow(host, "Scores and players")
    follow(host, "New phone")
    phones["Ana"] = new_page(base_url=site, viewport=NARROWEST)
    phones["Ana"].goto(host.locator("[data-invite]").get_attribute("href"))
    press(phones["Ana"], "Yes")
    Match.objects.update(stop_at=timezone.now())
    expect(screen.get_by_text("Time is up: finish the round")).to_be_visible()
    *_others, last = tables = event.tables.all()
    Match.objects.filter(pk=last.match_id).update(stop_at=None)
    played = [play_out(table.match_id, phones) for table in tables]
    assert [match.ending for match in played] == ["time-up"] * 3 + ["timed-out"]
    expect(screen.locator(".standings tbody tr").first).to_contain_text("Nia")

    for phone in phones.values():
        phone.wait_for_url(link, timeout=60_000)
    host.goto(link)
    press(host, "Start stage 2")
    for phone in phones.values():
        expect(phone.get_by_label("Your hand")).to_be_visible()
    follow(host, "Scores and players")
    follow(host, "Finish early")
    press(host, "Yes")
    expect(screen.get_by_label("The winners")).to_contain_text("Nia")
    expect(phones["Ana"].get_by_text("called off")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_real_tiles_by_double_taps_on_a_slow_link_with_a_sign_up_between(new_page, site, scripts):
    page = new_page(base_url=site, java_script_enabled=scripts)

    def tap_twice(name):
        with page.expect_event("load"):
            page.get_by_role("button", name=name, exact=True).dblclick(delay=30)

    page.goto("/events/")
    slow_down(page, 150)
    page.get_by_label("The event’s name").fill("Friday")
    page.get_by_label("Real tiles").check()
    tap_twice("Make the event")
    follow(page, "Scores and players")
    page.get_by_label("Type or paste").fill("1. Ana\tLuis\n2. Nia & Dev\n")
    if scripts:
        sign_up_in_another_tab(page)
    tap_twice("Add them")
    expect(page.get_by_role("alert")).to_have_count(0)
    tap_twice("Start stage 1")
    follow(page, "Scores and players")
    page.get_by_label("Ana & Luis").fill("104")
    page.get_by_label("Nia & Dev").first.fill("60")
    tap_twice("Save")
    page.reload()
    event = Event.objects.get()
    assert (event.stage, event.tables.get().scores, event.acts.count()) == (1, [104, 60], 0)


@pytest.mark.parametrize(
    ("mode", "seating", "changes"),
    [
        ("draw", "Partners", {"partners": True, "draw": False, "opening_pass": 25}),
        ("latin", "Two", {"partners": False, "players": 2, "hand": 9, "award": "all"}),
    ],
)
def test_the_form_changes_any_rule_and_running_it_again_keeps_them(
    new_page, site, mode, seating, changes
):
    page = new_page(base_url=site, java_script_enabled=False)
    page.goto("/events/")
    page.get_by_label("The event’s name").fill("Friday")
    page.get_by_label("Game", exact=True).select_option(mode)
    page.get_by_label("Real tiles").check()
    page.get_by_label("Minutes").fill("25")
    page.get_by_label("Play to").fill("150")
    page.get_by_text("Change the rules").click()
    page.get_by_label("Players", exact=True).select_option(label=seating)
    for key in changes.keys() & {"draw", "hand", "award"}:
        page.locator(f"#{key}").select_option(str(changes[key]).lower())
    page.get_by_label("Opening-pass bonus").fill(str(changes.get("opening_pass", "")))
    press(page, "Make the event")
    expect(page.get_by_role("heading", name="Friday")).to_be_visible()
    first = Event.objects.get()
    assert first.rules == GAMES[mode].changed(**changes, target=150)

    page.goto(f"/events/?like={first.pk}")
    expect(page.get_by_label("Players", exact=True)).to_be_visible()
    press(page, "Make the event")
    expect(page.get_by_role("heading", name="Friday")).to_be_visible()
    again = Event.objects.exclude(pk=first.pk).get()
    kept = "rules", "pairing", "tiles", "minutes", "stage_count"
    assert [getattr(again, key) for key in kept] == [getattr(first, key) for key in kept]
