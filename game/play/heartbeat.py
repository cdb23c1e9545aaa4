"""Recording that the site is well, and moving the deadlines on after a time when it was not."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q
from django.db.models.functions import Least
from django.utils import timezone

from game.live import presence
from game.models import Heartbeat, Match, Seat
from game.play.deadlines import OUTAGE, SILENCE, extended_deadline
from game.play.saving import locked, store

STORED_EVERY = timedelta(seconds=1)
PRESENCE_STORED_EVERY = timedelta(seconds=20)


def beat() -> None:
    """Writes nothing while no table is open and nobody's time is running."""
    last, seen = Heartbeat.objects.first(), presence.seen.copy()
    if last and not seen:
        fresh = timezone.now() - last.well_at < STORED_EVERY
        if fresh or not Match.objects.filter(deadline__gt=last.well_at).exists():
            return
    with transaction.atomic():
        last, _created = Heartbeat.objects.select_for_update().get_or_create()
        now = timezone.now()
        if now - last.well_at > OUTAGE or (seen and now - last.reached_at > SILENCE):
            _give_time_back(last, now, reached=bool(seen))
        store(last, well_at=now, reached_at=now if seen else last.reached_at)
        if seen:
            _store_presence(seen, now)
    presence.seen -= seen


def _give_time_back(last: Heartbeat, now: datetime, *, reached: bool) -> None:
    for match in locked(Match.objects.filter(deadline__gt=min(last.reached_at, last.well_at))):
        store(match, deadline=extended_deadline(match, last, now, reached=reached))
        if match.stop_at and match.stop_at > last.well_at and now - last.well_at > OUTAGE:
            store(match, stop_at=match.stop_at + (now - last.well_at))
    waiting = Seat.objects.filter(match__in=Match.public(Match.State.INVITED), seen_at__lte=now)
    waiting.update(seen_at=Least(F("seen_at") + (now - last.well_at), now))


def _store_presence(seen: set[int], now: datetime) -> None:
    # A waiting player's silence is judged to the second.
    lately = Q(seen_at__gt=now - PRESENCE_STORED_EVERY) & ~Q(match__state=Match.State.INVITED)
    due = Seat.objects.filter(pk__in=seen).exclude(lately)
    # Seats are locked in no fixed order, so waiting for one could deadlock.
    free = due.select_for_update(skip_locked=True, of=["self"]).values("pk")
    Seat.objects.filter(pk__in=free).update(seen_at=now)
