"""Strangers who ask for a public table, and the time that passes there."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from game.live import presence
from game.models import Attendance, Heartbeat, Match, Seat, Watcher
from game.play.timekeeper import tick
from game.play.waits import Awaited, clock_of, wait_at
from tests.company import play_until
from tests.visitor import Page, Visitor


def ask(visitor, mode="block", **fields):
    answer = visitor.post("/play/", {"mode": mode, "level": "anyone", **fields})
    if answer.status_code == 302:
        visitor.url = answer["Location"]
    return answer


def asking(mode="block", **fields):
    visitor = Visitor()
    assert ask(visitor, mode, **fields).status_code == 302
    return visitor


def strangers(count=2, mode="block", **fields):
    """By seat, at a match that has started."""
    names = ["Ana", "Luis", "Marisol", "Dev"][:count]
    return [asking(mode, nickname=name, **{"target": 500, **fields}) for name in names]


def listed(hook="data-open-table", visitor=None):
    links = Page((visitor or Visitor()).get("/tables/")).having(hook)
    return [link["href"].split("/")[2] for link in links]


def later(seconds, *, outage=False):
    """Move all that is stored into the past. Unless there was an `outage`, the site was well."""
    shift, now = timedelta(seconds=seconds), timezone.now()
    presence.seen.clear()
    Match.objects.update(**{key: F(key) - shift for key in ("created_at", "moved_at", "deadline")})
    for model, key in [(Seat, "seen_at"), (Watcher, "seen_at"), (Attendance, "ended_at")]:
        model.objects.update(**{key: F(key) - shift})
    well_at = now - shift if outage else now
    Heartbeat.objects.update_or_create(defaults={"well_at": well_at, "reached_at": well_at})


def seconds_to_deadline(match):
    return (match.deadline - timezone.now()).total_seconds()


def run_out(visitor):
    """Let the table's deadline pass, and the timekeeper see it."""
    later(seconds_to_deadline(visitor.match) + 0.1)
    tick()


def awaiting(awaited, seat=None):
    """For `play_until`: everyone has laid a tile, and the table waits for this."""

    def done(current):
        match = current.match
        wait = wait_at(match, current.state)
        begun = all(clock_of(each).started for each in match.all_seats if each.is_person)
        return begun and wait.awaited == awaited and (seat is None or wait.seat.number == seat)

    return done


def until_a_play(people, seat=0):
    return play_until(people, awaiting(Awaited.PLAY, seat))
