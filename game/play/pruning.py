"""The matches that nobody will come back to, and their removal."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from game.models import ClosedMatch, Match, Seat
from game.models.kinds import WITH_COMPANY

IDLE = timedelta(days=90)
UNANSWERED = timedelta(days=30)
UNTOUCHED = timedelta(days=3)


def idle() -> QuerySet[Match]:
    """Under way and long left, or left for a few days by a lone player who never moved."""
    now = timezone.now()
    moved = Seat.objects.filter(match=OuterRef("pk"), has_moved=True)
    untouched = ~Q(kind__in=WITH_COMPANY) & ~Exists(moved)
    left = Q(moved_at__lt=now - IDLE) | Q(untouched, moved_at__lt=now - UNTOUCHED)
    return Match.objects.filter(left, state=Match.State.PLAYING)


def unanswered() -> QuerySet[Match]:
    before = timezone.now() - UNANSWERED
    return Match.objects.filter(state=Match.State.INVITED, moved_at__lt=before)


def long_closed() -> QuerySet[ClosedMatch]:
    return ClosedMatch.objects.filter(closed_at__lt=timezone.now() - UNANSWERED)


def remove(matches: QuerySet[Match]) -> None:
    matches.delete()
