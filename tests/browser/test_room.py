"""An invitation in real browsers, over a slow link."""

from playwright.sync_api import expect

from game.models import Match, Seat
from game.play.invitations import join
from stats.models import Player
from tests.browser.company import open_table, slow_down
from tests.browser.table import guest, middle, not_busy, posts_of
from tests.browser.test_fit import SIZES, SQUAT_SIZES, faults_at
from tests.matches import started


def hosting(page, mode="draw", **changes):
    match = started(guest(page), mode, "friend", **changes)
    open_table(match, page)
    return match


def room_seat(page, number):
    return page.locator(f'[data-room-seat="{number}"]')


def test_the_room_follows_everyone_until_the_match_starts(page, new_page, site):
    hosting(page, "latin")
    friend = new_page(base_url=site)
    friend.goto(page.url)
    friend.get_by_label("Your name").fill("Luis")
    page.get_by_label("Your name").fill("Ana")
    page.keyboard.press("Enter")
    expect(room_seat(friend, 0)).to_contain_text("Ana")
    slow_down(friend)
    room_seat(friend, 1).get_by_role("button", name="Sit here").dblclick()
    expect(room_seat(page, 1)).to_contain_text("Luis")
    expect(page.locator("#announcer")).to_contain_text("Luis")
    expect(friend.get_by_role("heading", name="You have a seat")).to_be_visible()
    room_seat(friend, 2).get_by_role("button", name="Sit here").click()
    expect(room_seat(page, 2)).to_contain_text("Luis")

    page.get_by_role("button", name="Free the seat of Luis").click()
    expect(friend.locator(".warning")).to_contain_text("no longer have a seat")
    friend.get_by_role("button", name="Join").click()
    expect(room_seat(page, 1)).to_contain_text("Luis")

    page.get_by_label("Easy").check()
    room_seat(page, 2).get_by_role("button", name="Add computer").click()
    expect(room_seat(friend, 2)).to_contain_text("Easy")
    page.get_by_label("Normal").check()
    page.get_by_role("button", name="Start now").dblclick()
    for each in (page, friend):
        expect(each.locator("[data-hand] [data-tile]")).to_have_count(7)
    assert [seat.level for seat in Match.objects.get().all_seats] == ["", "", "easy", "normal"]


def test_a_double_tap_on_add_computer_does_not_free_the_seat_again(page):
    match = hosting(page, "latin")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    room_seat(page, 2).get_by_role("button", name="Add computer").click()
    free = page.locator("#free-2")
    expect(free).to_be_visible()
    posts = posts_of(page)
    page.clock.run_for(200)
    page.mouse.click(*middle(free))
    free.press("Enter")
    page.clock.resume()
    not_busy(page)
    assert (posts, Seat.objects.get(match=match, number=2).level) == ([], "normal")


def test_a_name_being_typed_as_the_last_seat_fills_is_kept(page):
    match = hosting(page)
    page.get_by_label("Your name").press_sequentially("Ana")
    join(match.pk, Player.objects.create().pk)
    expect(page.locator("[data-hand] [data-tile]")).to_have_count(7)
    assert Seat.objects.get(match=match, number=0).player.nickname == "Ana"


def test_cancelling_leads_every_tab_home_with_the_reason(page):
    hosting(page)
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    slow_down(page)
    page.get_by_role("button", name="Cancel the invitation").dblclick(delay=60)
    for tab in (page, other_tab):
        expect(tab.locator(".notice")).to_have_text("The invitation is cancelled.")
        expect(tab.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_a_running_match_says_when_a_friend_has_come_and_covers_nothing(page):
    match = hosting(page)
    open_table(started(match.all_seats[0].player), page)
    join(match.pk, Player.objects.create().pk)
    notice = page.get_by_role("link", name="A friend is waiting for you.")
    expect(notice).to_be_visible()
    for size in SIZES + SQUAT_SIZES:
        assert [fault for fault in faults_at(page, *size) if not fault.startswith("line is")] == []
    notice.click()
    page.wait_for_url(f"**{match.get_absolute_url()}")


def test_the_link_is_copied_without_the_clipboard_api(page):
    page.context.grant_permissions(["clipboard-read"])
    page.add_init_script("navigator.clipboard.writeText = undefined")
    hosting(page)
    page.get_by_role("button", name="Copy link").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.strip() == page.locator("[data-invite]").get_attribute("href")
