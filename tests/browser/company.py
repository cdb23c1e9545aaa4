"""Browsers at one table with friends, and a slow link between them and the server."""

from playwright.sync_api import expect

from game.models import Match, Seat
from game.play import moves
from game.play.invitations import join
from stats.models import Player
from tests.accounts.visitors import PASSWORD
from tests.browser.table import TABLE, guest, phase, take_turn
from tests.matches import latest_round, started


def gathered(pages, mode="latin", others=(), names=("Ana", "Luis", "Marisol", "Dev"), **changes):
    """Seat the pages in order, then `others`: a level, or `friend` for someone with no browser."""
    players = [*map(guest, pages), *(Player.objects.create() for o in others if o == "friend")]
    for player, name in zip(players, names, strict=False):
        Player.objects.filter(pk=player.pk).update(nickname=name)
    seats = ["friend"] * (len(pages) - 1) + list(others)
    match = started(players[0], mode, seats=seats, **changes)
    for player in players[1:]:
        join(match.pk, player.pk)
    return match


def played_until(match, done):
    """Make the first legal move for whoever is on turn, behind the browsers' backs."""
    while not done(current := latest_round(match.pk)):
        state = current.state
        seats = current.match.all_seats
        dealers = seats if current.match.clocked else seats[:1]
        for seat in dealers if current.over else [seats[state.turn]]:
            moves.move(seat, "next" if current.over else str(state.legal[0]))
    return current


def turn_of(seat):
    def done(current):
        moved = not Seat.objects.filter(match=current.match, kind="person", has_moved=False)
        return moved and not current.over and current.state.turn == seat

    return done


def open_table(match, *pages):
    for page in pages:
        page.goto(match.get_absolute_url())


def in_step(*pages):
    stored = str(Match.objects.latest("created_at").seq)
    for page in pages:
        expect(page.locator(TABLE)).to_have_attribute("data-seq", stored)


def one_move(*pages):
    in_step(*pages)
    take_turn(next(page for page in pages if phase(page) != "waiting"))
    in_step(*pages)


def sign_up_in_another_tab(page):
    tab = page.context.new_page()
    tab.goto("/accounts/signup/")
    for field, text in [("username", "Zoë"), ("password1", PASSWORD), ("password2", PASSWORD)]:
        tab.locator(f"[name={field}]").fill(text)
    tab.keyboard.press("Enter")
    expect(tab.get_by_text("Welcome, Zoë")).to_be_visible()
    tab.close()


def slow_down(page, milliseconds=300):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send(
        "Network.emulateNetworkConditions",
        {
            "offline": False,
            "latency": milliseconds,
            "downloadThroughput": -1,
            "uploadThroughput": -1,
        },
    )


def without_sockets(page):
    """Sockets open, and are dead."""
    page.route_web_socket("**/live/", lambda socket: None)


def without_news(page):
    without_sockets(page)
    page.route("**/news/", lambda route: route.fulfill(json={}))
