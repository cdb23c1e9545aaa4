"""What an open table asks every few seconds, over its socket or by polling."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from game.live.presence import note_presence
from game.models import Match, Seat

# Longer than the slowest polling.
FRESH = timedelta(seconds=8)


def news(match_id: str, player: int | None) -> dict[str, Any] | None:
    """The match's `seq`, and any reactions of the last moments. None for someone with no seat."""
    seats = list(Seat.objects.filter(match=match_id).select_related("match", "reaction"))
    own = Match.with_seats(seats).seat_of(player) if seats else None
    if own is None:
        return None
    note_presence(own)
    lately = timezone.now() - FRESH
    said = [
        {"seat": seat.number, "reaction": reaction.phrase, "at": reaction.said_at.timestamp()}
        for seat in seats
        if (reaction := getattr(seat, "reaction", None)) and reaction.said_at > lately
    ]
    return {"seq": own.match.seq, "said": said} if said else {"seq": own.match.seq}
