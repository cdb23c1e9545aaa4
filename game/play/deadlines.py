"""How long a friend may take with no clock, and giving any deadline back the time of an outage."""

from datetime import datetime, timedelta

from django.db.models import Subquery
from django.utils import timezone

from game.engine.round import RoundState
from game.models import Heartbeat, Match

QUIET_AFTER = timedelta(minutes=1)
CLAIM_AFTER = timedelta(minutes=5)
# A gap between heartbeats that is longer than this is an outage.
OUTAGE = timedelta(seconds=3)
# With no table getting through for longer than this, the site may have been out of reach.
SILENCE = timedelta(seconds=90)


def time_allowed(match: Match, state: RoundState) -> timedelta:
    return CLAIM_AFTER if can_be_claimed(match, state) else QUIET_AFTER


def can_be_claimed(match: Match, state: RoundState) -> bool:
    """Only at a table for two, once both have moved."""
    movers = {event.seat for event in state.board.events}
    moved = (seat.has_moved or seat.number in movers for seat in match.all_seats)
    return match.rules.players == 2 and all(moved)


def time_left(match: Match) -> timedelta:
    """Negative once it has run out. An outage counts even before a heartbeat has stored it."""
    now = timezone.now()
    if now - match.moved_at > OUTAGE:
        # One query, because a heartbeat changes both.
        stored = Subquery(Match.objects.filter(pk=match.pk).values("deadline"))
        last = Heartbeat.objects.annotate(deadline=stored).first()
        if last and last.deadline:
            match.deadline = last.deadline
            match.deadline = extended_deadline(match, last, now, reached=True)
    return (match.deadline or now) - now


def extended_deadline(
    match: Match, last: Heartbeat, now: datetime, *, reached: bool
) -> datetime | None:
    """The deadline, with the time that was lost since the `last` heartbeat given back.

    When no table reaches the site, a proxy may have failed, or everyone may just be away. So that
    time is not given back, but once a table has `reached` the site, a full minute is left. A clock
    does not wait for that, since it runs with no table open.
    """
    deadline = match.deadline
    down_since = max(last.well_at, match.moved_at)
    silent_since = max(last.reached_at, match.moved_at)
    if deadline and deadline > down_since and now - down_since > OUTAGE:
        deadline += now - down_since
    back_in_reach = reached and now - silent_since > SILENCE and not match.clocked
    if deadline and deadline > silent_since and back_in_reach:
        deadline = max(deadline, now + QUIET_AFTER)
    return deadline
