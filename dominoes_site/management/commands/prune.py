"""`dominoes prune`: remove what nobody can or will come back to."""

import time
from argparse import ArgumentParser
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management.base import BaseCommand
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from dominoes_site.accounts.belongings import erase_player
from game.models import Match
from stats.models import Player

IDLE_MATCH = timedelta(days=90)
DEAD_INVITATION = timedelta(days=30)
BATCH = 25


class Command(BaseCommand):
    help = (
        f"Remove unfinished matches idle for {IDLE_MATCH.days} days, invitations unanswered for "
        f"{DEAD_INVITATION.days}, and guests whose session has expired. Safe while the site runs."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="count, and remove nothing")

    def handle(self, *args: Any, dry_run: bool, **options: Any) -> None:
        now = timezone.now()
        idle = Match.objects.filter(state=Match.State.PLAYING, moved_at__lt=now - IDLE_MATCH)
        dead = Match.objects.filter(state=Match.State.INVITED, moved_at__lt=now - DEAD_INVITATION)
        living = Session.objects.filter(session_key=OuterRef("session_key"), expire_date__gt=now)
        gone = Player.objects.filter(~Exists(living), user=None)
        expired = Session.objects.filter(expire_date__lte=now)
        forgiven = AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME)

        self.stdout.write("Would remove:" if dry_run else "Removed:")
        for name, rows, remove in [
            ("idle matches", idle, delete),
            ("dead invitations", dead, delete),
            ("expired guests", gone, erase_guests),
            ("expired sessions", expired, delete),
            ("failed sign-ins", forgiven, delete),
        ]:
            count = rows.count() if dry_run else in_batches(rows, remove)
            self.stdout.write(f"  {name}: {count}")


def delete(rows: QuerySet[Any]) -> None:
    rows.delete()


def erase_guests(rows: QuerySet[Any]) -> None:
    for guest in rows:
        erase_player(guest.pk)


def in_batches(rows: QuerySet[Any], remove: Callable[[QuerySet[Any]], None]) -> int:
    removed = 0
    keys = rows.order_by("pk").values_list("pk", flat=True)
    batch = list(keys[:BATCH])
    while batch:
        began = time.monotonic()
        with transaction.atomic():
            # Asked again under the lock: someone may have just come back to their match.
            still = list(keys.filter(pk__in=batch).select_for_update())
            remove(rows.filter(pk__in=still))
        removed += len(still)
        # SQLite has one writer at a time, so leave most of the time to the players.
        time.sleep(2 * (time.monotonic() - began))
        batch = list(keys.filter(pk__gt=batch[-1])[:BATCH])
    return removed
