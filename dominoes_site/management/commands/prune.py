"""`dominoes prune`: remove what nobody can or will come back to."""

import time
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management.base import BaseCommand
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from dominoes_site.accounts.belongings import erase_player
from game.events.belongings import keep_name, never_started
from game.models import (
    Attendance,
    Member,
    Objection,
    Organiser,
    Rating,
    RatingChange,
    Sanction,
    Seat,
)
from game.play import pruning
from stats.models import Player, PuzzleTry, Result

BATCH = 25


class Command(BaseCommand):
    help = (
        f"Remove unfinished matches idle for {pruning.IDLE.days} days, or for "
        f"{pruning.UNTOUCHED.days} if the player never moved; invitations unanswered for "
        f"{pruning.UNANSWERED.days}; and guests whose session has expired, or who have nothing "
        "stored. Safe while the site runs."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="count, and remove nothing")

    def handle(self, *args: Any, dry_run: bool, **options: Any) -> None:
        now = timezone.now()
        living = Session.objects.filter(session_key=OuterRef("session_key"), expire_date__gt=now)
        guests = Player.objects.filter(user=None)
        nothing = [~Exists(rows.filter(player=OuterRef("pk"))) for rows in belongings()]
        plain = guests.filter(nickname="", emblem=None)
        empty = plain.filter(*nothing, created_at__lt=now - pruning.UNTOUCHED)
        expired = Session.objects.filter(expire_date__lte=now)
        forgiven = AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME)

        self.stdout.write("Would remove:" if dry_run else "Removed:")
        for name, rows, remove in [
            ("idle matches", pruning.idle(), pruning.remove),
            ("dead invitations", pruning.unanswered(), pruning.remove),
            ("notes of closed tables", pruning.long_closed(), delete),
            ("events that never started", never_started(), delete),
            ("expired guests", guests.filter(~Exists(living)), erase_guests),
            ("guests with nothing stored", empty.filter(Exists(living)), erase_with_sessions),
            ("expired sessions", expired, delete),
            ("failed sign-ins", forgiven, delete),
        ]:
            count = rows.count() if dry_run else in_batches(rows, remove)
            self.stdout.write(f"  {name}: {count}")


def belongings() -> list[QuerySet[Any]]:
    """Every kind of row that a player can have, less those that are about to go."""
    doomed = (pruning.idle() | pruning.unanswered()).filter(pk=OuterRef("match"))
    in_public = Attendance, Objection, Sanction, Rating, RatingChange
    kept = (model.objects.all() for model in (Result, PuzzleTry, *in_public, Member, Organiser))
    return [Seat.objects.filter(~Exists(doomed)), *kept]


def delete(rows: QuerySet[Any]) -> None:
    rows.delete()


def erase_guests(rows: QuerySet[Any]) -> None:
    for guest in rows:
        keep_name(guest.pk)
        erase_player(guest.pk)


def erase_with_sessions(guests: QuerySet[Any]) -> None:
    keys = list(guests.values_list("session_key", flat=True))
    erase_guests(guests)
    Session.objects.filter(pk__in=keys).delete()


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
