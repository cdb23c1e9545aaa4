"""Who may sit at a public table, and with whom."""

from collections.abc import Collection
from datetime import timedelta
from math import ceil

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from game.engine.errors import gettext_noop
from game.models import Attendance, Match, Objection, Sanction
from game.play.errors import RefusedError

MATCHES_COUNTED = 10
ABANDONS_ALLOWED = 2
PENALTY = timedelta(minutes=10)


def check_welcome(player: int) -> None:
    if not settings.PUBLIC_TABLES:
        raise RefusedError(gettext_noop("this site has no public tables"))
    if Sanction.objects.filter(player=player, barred=True).exists():
        raise RefusedError(
            gettext_noop(
                "staff have barred you from public tables; you can still play friends and computers"
            )
        )
    abandoned = recently_abandoned(player)
    if len(abandoned) > ABANDONS_ALLOWED:
        left = abandoned[0].ended_at + PENALTY - timezone.now()
        if left > timedelta():
            raise RefusedError(
                gettext_noop(
                    "you abandoned three of your last ten public matches, so you can sit down again"
                    " in %(minutes)s min; you can still play friends and computers"
                ),
                minutes=ceil(left / timedelta(minutes=1)),
            )


def recently_abandoned(player: int | None) -> list[Attendance]:
    """The latest first."""
    latest = Attendance.objects.filter(player=player).order_by("-ended_at")[:MATCHES_COUNTED]
    return [each for each in latest if each.abandoned]


def kept_from(player: int | None) -> set[int]:
    """Those whom the player has blocked, and those who have blocked them."""
    if player is None:
        return set()
    blocks = Objection.objects.filter(Q(player=player) | Q(other=player), kind=Objection.Kind.BLOCK)
    return {each for pair in blocks.values_list("player", "other") for each in pair} - {player}


def has_any_of(match: Match, players: Collection[int]) -> bool:
    return any(seat.player_id in players for seat in match.all_seats)


def check_no_block(player: int, match: Match) -> None:
    if has_any_of(match, kept_from(player)):
        raise RefusedError(gettext_noop("a block keeps you from playing someone at this table"))
