"""Driving the table as a player does, and setting it up at telling moments."""

from django.contrib.sessions.backends.db import SessionStore
from playwright.sync_api import expect

from game.engine import referee
from stats.models import Player
from stats.players import GUEST
from tests.cases import both_ends, cases, corner, moment
from tests.matches import staged, started

TABLE = "[data-table]"


def guest(page):
    """Make the page's browser a new guest."""
    session = SessionStore()
    session.create()
    player = Player.objects.create(session_key=session.session_key)
    session[GUEST] = player.pk
    session.save()
    cookie = {"name": "sessionid", "value": session.session_key, "domain": "127.0.0.1", "path": "/"}
    page.context.add_cookies([cookie])
    return player


def sit(page, record, moves=None, seat=0, friend=False):
    """Open a table at that moment. Seat 1 is only ever a friend's."""
    players = [Player.objects.create() if friend or seat else None]
    players.insert(seat, guest(page))
    current = staged(record, *players, moves=moves)
    page.goto(current.match.get_absolute_url())
    return current


def settled(page):
    expect(page.locator(TABLE)).to_have_attribute("aria-busy", "false")


def seq(page):
    return int(page.locator(TABLE).get_attribute("data-seq"))


def phase(page):
    return page.locator(TABLE).get_attribute("data-phase")


def moved_on(page, old_seq):
    expect(page.locator(TABLE)).not_to_have_attribute("data-seq", str(old_seq))


def take_turn(page, press="click"):
    """Make one move, or deal the next round, without waiting for any animation."""
    before = seq(page)
    control = page.locator("[data-playable], [data-action]").first
    asks = control.get_attribute("name") == "tile"
    getattr(control, press)()
    if asks:
        getattr(page.locator("[data-end]").last, press)()
    moved_on(page, before)


def switch_on(page, label):
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Settings").click()
    with page.expect_response("**/settings/"):
        page.get_by_label(label).check()
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")


def _choice_of_ends(page):
    sit(page, *moment(lambda state: both_ends(state) and len(state.line.laid) > 6, "fives"))
    page.locator("[data-playable][data-left][data-right]").first.click()


def _fullest_hand(page):
    record = corner("the fullest hand")
    states = list(referee(record).rounds[-1].history())
    moves, seat = next(
        (moves, seat)
        for moves, state in enumerate(states)
        for seat in (0, 1)
        if len(state.hands[seat]) == 21
    )
    sit(page, record, moves, seat)


def _hint(page):
    sit(page, *moment(lambda state: both_ends(state) and len(state.line.laid) > 9, "draw"))
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("[data-hand] [data-hinted]")).to_be_visible()


def _finished(page, route=""):
    current = sit(page, next(case for case in cases("matches") if case["mode"] == "fives"))
    page.goto(current.match.get_absolute_url() + route)


def _invitation(page):
    page.goto(started(guest(page), level="friend").match.get_absolute_url())


def _friend_dealt(page):
    record, moves = moment(lambda state: any(state.start_scores) and len(state.events) == 1)
    current = sit(page, record, moves, seat=1 - referee(record).rounds[-1].leader, friend=True)
    current.dealt_by = current.state.leader
    current.save()
    page.reload()


def _sheet(name):
    def scene(page):
        sit(page, *moment(lambda state: state.turn == 0 and len(state.events) > 16, "draw"))
        if name != "moves":
            page.get_by_role("button", name="Menu").click()
        if name != "menu":
            page.locator(f"[popovertarget={name}]").first.click()

    return scene


TABLE_SCENES = {
    "first-move": lambda page: sit(page, *moment(lambda s: s.turn == 0 and not s.events)),
    "choice": _choice_of_ends,
    "hint": _hint,
    "stuck": lambda page: sit(page, *moment(lambda s: s.turn == 0 and s.legal == ("draw",))),
    "longest-line": lambda page: sit(page, corner("the longest line")),
    "fullest-hand": _fullest_hand,
    "round-end": lambda page: sit(page, corner("a blocked All Fives")),
    "heavy-loss": lambda page: sit(page, *moment(lambda s: s.outcome and len(s.hands[1]) > 8)),
    "match-end": _finished,
    "replay": lambda page: _finished(page, "replay/?round=2&move=9"),
    "replay-end": lambda page: _finished(page, "replay/?round=2&move=-1"),
    "friend-dealt": _friend_dealt,
    "invitation": _invitation,
}

SCENES = {
    "home": lambda page: page.goto("/"),
    **TABLE_SCENES,
    "continue": lambda page: (started(guest(page), mode="fives"), page.goto("/")),
    "help": lambda page: page.goto("/help/"),
    "join": lambda page: page.goto(f"/join/{started(level='friend').match_id}/"),
    "review": lambda page: _finished(page, "rounds/1/review/"),
    "deal": lambda page: _finished(page, "rounds/1/deal/"),
    "not-found": lambda page: page.goto("/nowhere/"),
    **{name: _sheet(name) for name in ("menu", "moves", "settings", "rules", "resign", "keys")},
}
