"""An event's pages at telling moments, in a browser."""

from datetime import timedelta

from django.utils import timezone

from game.engine.formats import rules_in_full
from game.events import entering, running
from game.models import Event
from stats.models import Player
from tests.browser.table import guest, not_busy
from tests.cases import rules_of
from tests.events.clubs import NAMES


def stored_event(organiser, mode="latin", **fields):
    usual = {"pairing": "swiss", "tiles": "online", "stage_count": 3, "turn_seconds": 300}
    event = Event.objects.create(
        name="Club Doble Seis de Villa Juana",
        mode=mode,
        stored_rules=rules_in_full(rules_of(mode)),
        **usual | fields,
    )
    event.organisers.create(player=organiser)
    return event


def enter(event, *first):
    for name, player in zip(NAMES, [*first, *[None] * len(NAMES)], strict=False):
        entering.join(event.pk, (player or Player.objects.create()).pk, name, None)


def run(event, stage, results=True):
    event.refresh_from_db()
    running.start_stage(event, stage)
    for table in event.tables.filter(stage=stage) if results else ():
        running.give_result(event.pk, stage, table.number, [104 + stage, 23 * table.number])


def _before(route="", organises=True):
    def scene(page):
        starts_at = timezone.now() + timedelta(days=2)
        host = guest(page) if organises else Player.objects.create()
        event = stored_event(host, starts_at=starts_at, minutes=25, featured=True)
        enter(event)
        entering.pair_up(event.pk, 1, 6)
        page.goto(route if route == "/" else event.get_absolute_url() + route)

    return scene


def _during(route="", last=False, **fields):
    def scene(page):
        event = stored_event(guest(page), pairing="rotating", minutes=25, **fields)
        enter(event)
        entering.join(event.pk, Player.objects.create().pk, "Altagracia", None)
        run(event, 1), run(event, 2), run(event, 3, results=last)
        running.give_result(event.pk, 1, 1, [60, 100])
        page.goto(event.get_absolute_url() + route)

    return scene


def _making(page):
    page.goto("/events/")
    page.locator(".make-event summary").click()


def _at_table(ended):
    def scene(page):
        event = stored_event(Player.objects.create(), pairing="rotating", minutes=25)
        enter(event, guest(page))
        run(event, 1, results=ended)
        page.goto(f"/play/{event.tables.first().match_id}/")
        not_busy(page)

    return scene


TABLES = {"event-table": _at_table(ended=False), "event-result": _at_table(ended=True)}
PAGES = {
    "make-event": _making,
    "featured": _before("/"),
    "entering": _before(organises=False),
    "roster": _before(),
    "pairing-up": _before("run/"),
    "stage": _during(),
    "controls": _during("run/", tiles="real"),
    "big-screen": _during("screen/"),
    "slips": _during("slips/", tiles="real"),
    "podium": _during(last=True),
    "finish-early": _during("finish/"),
}
