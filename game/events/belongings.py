"""A player's place at events when they sign in, delete everything, or are pruned."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from game.models import Event, Member, Organiser, Seat

UNSTARTED = timedelta(days=90)


def hand_over_events(guest: int, account: int) -> None:
    """Where both had entered, the guest's entry is withdrawn."""
    Organiser.objects.filter(player=guest).exclude(event__organisers__player=account).update(
        player=account
    )
    Member.objects.filter(player=guest).exclude(event__members__player=account).update(
        player=account
    )
    _withdraw(guest)


def forget_name(player: int) -> None:
    """They are shown as a former player from now on."""
    _withdraw(player)
    Member.objects.filter(player=player).update(name="")


def keep_name(guest: int) -> None:
    """A guest whose cookie has expired stays in the standings and the replays."""
    Seat.objects.filter(
        player=guest, match__event_id__isnull=False, match__winner__isnull=False
    ).update(player=None)
    _withdraw(guest)
    Member.objects.filter(player=guest).update(player=None)


def never_started() -> QuerySet[Event]:
    before = timezone.now() - UNSTARTED
    return Event.objects.filter(stage=0, created_at__lt=before).exclude(starts_at__gt=before)


def _withdraw(player: int) -> None:
    members = Member.objects.filter(player=player)
    Event.objects.filter(pk__in=members.values("event")).update(seq=F("seq") + 1)
    members.filter(event__stage__lt=F("event__stage_count"), event__stopped=False).update(
        withdrawn=True
    )
