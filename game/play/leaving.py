"""Getting up for good: a player who deletes everything, or a guest who becomes an account."""

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet

from game.live.announcing import announce
from game.models import ClosedMatch, Match, MatchKind, Reaction, Rematch, Seat
from game.play.absence import resign
from game.play.invitations import stand_up
from game.play.naming import name_columns
from game.play.rematch import withdraw
from game.play.saving import locked
from stats.models import Result


@transaction.atomic
def leave(player: int) -> None:
    """Resign the player's matches and empty their seats. A match left with nobody is deleted."""
    _lock(Match.of(player))
    _get_up(Match.of(player), player)


@transaction.atomic
def hand_over(guest: int, account: int) -> None:
    """Move a guest's seats to an account. Where the two sat at one table, the guest leaves."""
    _lock(Match.of(guest))
    _get_up(Match.of(guest).filter(seats__player=account), guest)
    # One match counts once, and there it is the account's seat that counts.
    Result.objects.filter(player=guest, match_id__in=Match.of(account).values("pk")).delete()
    unplayed = Seat.objects.filter(player=guest, has_moved=False, match__winner=None)
    unplayed.exclude(match__kind=MatchKind.EVENT).update(**name_columns(account))
    _reseat(Match.of(guest), guest, player=account)
    ClosedMatch.objects.filter(closed_by=guest).update(closed_by=account)


@transaction.atomic
def give_seats(matches: QuerySet[Match], old: int, new: int) -> None:
    """To the same person on another device."""
    _lock(matches)
    _reseat(matches, old, player=new)


def _lock(matches: QuerySet[Match]) -> None:
    list(locked(matches).values_list("pk"))


def _get_up(matches: QuerySet[Match], player: int) -> None:
    for match in matches.exclude(state=Match.State.FINISHED):
        seat = match.seat_of(player)
        if match.invited:
            stand_up(match.pk, player)
        elif seat and not seat.has_left:
            resign(seat)
    others = Seat.objects.filter(match=OuterRef("pk"), player__isnull=False).exclude(player=player)
    # An event keeps its matches, and deletes those that are nobody's when it goes itself.
    matches.filter(~Exists(others), event_id=None).delete()
    seats = Seat.objects.filter(player=player, match__in=matches)
    for seat in seats.filter(match__rematch__started_id="").select_related("match__rematch"):
        withdraw(Rematch.of(seat.match), seat)
        seat.match.rematch.save()
    Reaction.objects.filter(seat__in=seats).delete()
    _reseat(matches, player, player=None, **name_columns(None))


def _reseat(matches: QuerySet[Match], leaver: int, **columns: object) -> None:
    for match in matches.exclude(state=Match.State.FINISHED):
        announce(match.pk, match.seq + 1)
    # The new seq stops a change that was read before this from counting for the old player.
    matches.update(seq=F("seq") + 1)
    Seat.objects.filter(player=leaver, match__in=matches).update(**columns)
