"""Public tables at telling moments, in a browser."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext

from game.models import Attendance, Match, Objection
from game.play import moves, pairing
from game.play.waits import Awaited
from stats.models import Player
from tests.browser.company import played_until
from tests.browser.table import guest, not_busy
from tests.cases import rules_of
from tests.public.strangers import awaiting

NAMES = ["Ana", "Luis", "Marisol", "Wilfredo de la Cruz"]


def seat(people, mode="block", clock=300, **changes):
    """Each asks for a public table. The long clock leaves a slow machine time to look."""
    rules = rules_of(mode, **changes)
    for player, name in zip(people, NAMES, strict=False):
        Player.objects.filter(pk=player.pk).update(nickname=name)
        table = pairing.ask(player.pk, mode, rules, ["anyone"] * (rules.players - 1), clock)
    return Match.load(table.pk)


def others(count):
    return [Player.objects.create() for _ in range(count)]


def _at_table(mode, count, done, route=""):
    def scene(page):
        match = seat([guest(page), *others(count - 1)], mode, target=100)
        played_until(match, done)
        # Even a round's result waits for the slowest machine to look at it.
        in_an_hour = timezone.now() + timedelta(hours=1)
        Match.objects.filter(pk=match.pk).update(watchers=12, deadline=in_an_hour)
        page.goto(match.get_absolute_url() + route)
        not_busy(page)

    return scene


def _result(page):
    match = seat([guest(page), *others(1)])
    played_until(match, awaiting(Awaited.PLAY))
    moves.move(Match.load(match.pk).all_seats[1], "resign")
    page.goto(match.get_absolute_url())


def _strangers(page):
    TABLES["clock-of-four"](page)
    page.get_by_role("button", name=gettext("Menu")).click()
    page.get_by_role("button", name=gettext("Mute, block or report")).click()


def _busy(path):
    def scene(page):
        seat(others(4), "dominican")
        seat(others(3), "latin")
        seat(others(1), "fives")
        page.goto(path)

    return scene


def _room(page):
    seat(others(1), "fives")
    page.goto(seat([guest(page), *others(1)], "latin").get_absolute_url())


def _anyone(page):
    player = guest(page)
    Attendance.objects.bulk_create(Attendance(player=player, abandoned=True) for _ in range(2))
    page.goto("/?level=anyone")


def _called(page):
    seat([guest(page), *others(1)])
    page.goto("/puzzle/")


def _blocked(page):
    player = guest(page)
    for other, name, kind in zip(others(3), NAMES[1:], Objection.Kind, strict=True):
        Objection.objects.create(player=player, other=other, kind=kind, name=name)
    page.goto("/blocked/")


TABLES = {
    "own-clock": _at_table("block", 2, awaiting(Awaited.PLAY, 0)),
    "clock-of-four": _at_table("latin", 4, awaiting(Awaited.PLAY, 1)),
    "between-rounds": _at_table("block", 2, awaiting(Awaited.NEXT_ROUND)),
    "public-result": _result,
    "watching-two": _at_table("block", 2, awaiting(Awaited.PLAY, 0), "watch/"),
    "watching-four": _at_table("latin", 4, awaiting(Awaited.PLAY, 3), "watch/"),
}
PAGES = {
    "strangers": _strangers,
    "tables": _busy("/tables/"),
    "no-tables": lambda page: page.goto("/tables/"),
    "someone-waits": _busy("/"),
    "anyone": _anyone,
    "public-room": _room,
    "public-join": lambda page: page.goto(f"/join/{seat(others(1)).pk}/"),
    "called": _called,
    "blocked": _blocked,
}
