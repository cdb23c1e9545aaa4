"""Recording that the site is well, and moving the deadlines on after a time when it was not."""

import logging
import time
from datetime import timedelta
from threading import Lock, Thread

from django.db import DatabaseError, InterfaceError, close_old_connections, transaction
from django.utils import timezone

from game.live import presence
from game.models import Heartbeat, Match, Seat
from game.play.deadlines import OUTAGE, SILENCE, extended_deadline
from game.play.saving import locked, store

logger = logging.getLogger(__name__)

EVERY_SECONDS = 2
PRESENCE_STORED_EVERY = timedelta(seconds=20)

_started = Lock()


def start_heartbeat() -> None:
    """Call it with each request and not at start-up, since a host may fork after that."""
    if _started.acquire(blocking=False):
        Thread(target=_keep_beating, name="heartbeat", daemon=True).start()


def _keep_beating() -> None:
    failing = False
    while True:
        try:
            close_old_connections()
            beat()
            failing = False
        except (DatabaseError, InterfaceError) as error:
            if not failing:
                logger.warning("Waits are paused until the database can save again: %s", error)
            failing = True
        time.sleep(EVERY_SECONDS)


def beat() -> None:
    """Writes nothing while no table is open and nobody's time is running."""
    last, seen = Heartbeat.objects.first(), presence.seen.copy()
    if last and not seen and not Match.objects.filter(deadline__gt=last.well_at).exists():
        return
    with transaction.atomic():
        last, _created = Heartbeat.objects.select_for_update().get_or_create()
        now = timezone.now()
        if now - last.well_at > OUTAGE or (seen and now - last.reached_at > SILENCE):
            for match in locked(Match.objects.filter(deadline__gt=last.reached_at)):
                store(match, deadline=extended_deadline(match, last, now, reached=bool(seen)))
        store(last, well_at=now, reached_at=now if seen else last.reached_at)
        due = Seat.objects.filter(pk__in=seen).exclude(seen_at__gt=now - PRESENCE_STORED_EVERY)
        # Seats are locked in no fixed order, so waiting for one could deadlock.
        free = due.select_for_update(skip_locked=True).values("pk")
        Seat.objects.filter(pk__in=free).update(seen_at=now)
    presence.seen -= seen
