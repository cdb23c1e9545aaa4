"""Whether a person has a table open. An open table asks for news every few seconds."""

from datetime import timedelta

from django.utils import timezone

from game.models import Seat

# Time enough to go and send somebody the link.
GONE_AFTER = timedelta(minutes=2)
SILENT_AFTER = timedelta(seconds=30)

seen: set[int] = set()
"""The ids of the seats whose tables have reached this process. The heartbeat stores them."""


def note_presence(seat: Seat) -> None:
    if seat.match.policy.company:
        seen.add(seat.pk)


def is_heard(seat: Seat) -> bool:
    """Whether someone who waits at a public table would notice it start."""
    return seat.seen_at is not None and timezone.now() - seat.seen_at < SILENT_AFTER


def is_present(seat: Seat) -> bool:
    """Just after a change at the table, everyone is taken to be."""
    last_seen = max(seat.match.moved_at, seat.seen_at or seat.match.moved_at)
    return seat.player_id is not None and timezone.now() - last_seen < GONE_AFTER
