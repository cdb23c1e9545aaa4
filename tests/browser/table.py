"""Driving the table as a player does, and setting it up at telling moments."""

from django.contrib.sessions.backends.db import SessionStore
from django.utils.translation import gettext
from playwright.sync_api import expect

from game.engine import referee
from game.models import Seat
from stats.models import Player
from stats.players import GUEST
from tests.cases import both_ends, cases, corner, moment
from tests.matches import staged, started
from tests.moments import four_ways, laid, seeded_moment

TABLE = "[data-table]"
# How long new controls ignore input, in milliseconds.
MOMENT = 300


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
    """Open a table at that moment. Any seat but 0 is only ever a friend's."""
    players = [Player.objects.create() if friend or seat else None] + [None] * seat
    players.insert(seat, guest(page))
    current = staged(record, *players, moves=moves)
    Seat.objects.filter(match=current.match, kind="person").update(has_moved=True)
    page.goto(current.match.get_absolute_url())
    not_busy(page)
    return current


def sit_at(page, wanted, mode, **changes):
    """Open a table at the first moment of some seeded matches that satisfies `wanted`."""
    return sit(page, *seeded_moment(wanted, mode, **changes))


def not_busy(page):
    expect(page.locator(TABLE)).to_have_attribute("aria-busy", "false")


def settled(page):
    """The scripts have started, and have nothing more to show."""
    expect(page.locator(f"[data-scripted] {TABLE}")).to_have_attribute("aria-busy", "false")


def skip_the_moment(page):
    """Saves a long match the wait at each move. The page needs `page.clock.install()` first."""
    page.clock.fast_forward(MOMENT)


def stop_the_clock(page):
    """Makes taps fast, however slow this machine is."""
    settled(page)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def posts_of(page):
    """Grows by the body of each POST that the page sends."""
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.post_data))
    return posts


def seq(page):
    return int(page.locator(TABLE).get_attribute("data-seq"))


def phase(page):
    return page.locator(TABLE).get_attribute("data-phase")


def moved_on(page, old_seq):
    expect(page.locator(TABLE)).not_to_have_attribute("data-seq", str(old_seq))


def take_turn(page, press="click"):
    """Make one move, or deal the next round, without waiting for what follows."""
    before = seq(page)
    press_a_move(page, press)
    moved_on(page, before)


def press_a_move(page, press="click"):
    not_busy(page)
    control = page.locator("[data-playable], [data-action]").first
    asks = control.get_attribute("name") == "tile"
    getattr(control, press)()
    if asks:
        getattr(page.locator("[data-end]").last, press)()


def try_is_judged(page):
    """Which of the two it is depends on the day's puzzle."""
    expect(page.locator(".verdict, .status:has-text('Try once more')")).to_be_visible()


def prefer(page, **settings):
    cookies = [{"name": f"table-{name}", "value": value} for name, value in settings.items()]
    page.context.add_cookies([{**each, "domain": "127.0.0.1", "path": "/"} for each in cookies])


def switch_on(page, label):
    page.get_by_role("button", name=gettext("Menu")).click()
    page.get_by_role("button", name=gettext("Settings")).click()
    with page.expect_response("**/settings/"):
        page.get_by_label(label).check()
    page.keyboard.press("Escape")
    expect(page.locator(":popover-open")).to_have_count(0)


def _choice_of_ends(page):
    sit(page, *moment(lambda state: both_ends(state) and len(state.board.line.laid) > 6, "fives"))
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
    sit(page, *moment(lambda state: both_ends(state) and len(state.board.line.laid) > 9, "draw"))
    page.get_by_role("button", name=gettext("Hint")).click()
    expect(page.locator("[data-hand] [data-hinted]")).to_be_visible()


def _finished(page, route=""):
    current = sit(page, next(case for case in cases("matches") if case["mode"] == "fives"))
    page.goto(current.match.get_absolute_url() + route)


def _invitation(page):
    page.goto(started(guest(page), "latin", "friend").get_absolute_url())


def _friend_dealt(page):
    record, moves = moment(
        lambda state: any(state.board.start_scores) and len(state.board.events) == 1
    )
    current = sit(
        page, record, moves, seat=1 - referee(record).rounds[-1].board.leader, friend=True
    )
    current.dealt_by = current.state.board.leader
    current.save()
    page.reload()


def _four_lit_ends(page):
    sit_at(page, lambda state: four_ways(state) and laid(state) > 9, "american", players=4)
    page.locator("[data-playable][data-left][data-right][data-up][data-down]").first.click()


def _counting(page):
    prefer(page, counting="true")
    sit_at(page, _after_passes, "latin")


def _after_passes(state):
    moves = [event.move for event in state.board.events]
    return state.turn == 0 and state.legal and "pass" in moves[-3:] and moves.count("pass") > 2


def _round_over(state):
    return state.outcome and state.match_winner is None


def _scores(page):
    _finished(page)
    page.get_by_role("link", name=gettext("Scores"), exact=True).click()
    expect(page.locator("#scores tbody tr").first).to_be_visible()


def _sheet(name):
    def scene(page):
        sit(page, *moment(lambda state: state.turn == 0 and len(state.board.events) > 16, "draw"))
        if name != "moves":
            page.get_by_role("button", name=gettext("Menu")).click()
        if name != "menu":
            page.locator(f"[popovertarget={name}]").first.click()

    return scene


TABLE_SCENES = {
    "first-move": lambda page: sit(page, *moment(lambda s: s.turn == 0 and not s.board.events)),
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
    "four-lit-ends": _four_lit_ends,
    "long-spinner": lambda page: sit_at(
        page, lambda s: s.turn == 0 and s.legal and laid(s) > 22, "american", partners=True
    ),
    "three": lambda page: sit_at(
        page, lambda s: s.turn == 0 and s.legal and len(s.hands[1]) > 8, "draw", players=3
    ),
    "counting": _counting,
    "capicua": lambda page: sit_at(page, lambda s: _round_over(s) and s.outcome.bonus, "dominican"),
    "four-blocked": lambda page: sit_at(
        page, lambda s: _round_over(s) and s.outcome.ending == "blocked", "fives", players=4
    ),
    "partners-win": lambda page: sit_at(page, lambda s: s.match_winner == 0, "brazilian"),
}

SCENES = {
    "home": lambda page: page.goto("/"),
    **TABLE_SCENES,
    "invitation": _invitation,
    "continue": lambda page: (started(guest(page), mode="fives"), page.goto("/")),
    "help": lambda page: page.goto("/help/"),
    "join": lambda page: page.goto(f"/join/{started(level='friend').pk}/"),
    "review": lambda page: _finished(page, "rounds/1/review/"),
    "deal": lambda page: _finished(page, "rounds/1/deal/"),
    "scores": _scores,
    "not-found": lambda page: page.goto("/nowhere/"),
    **{name: _sheet(name) for name in ("menu", "moves", "settings", "rules", "resign", "keys")},
}
