"""What friends with no clock may do about a player who has gone quiet."""

from datetime import timedelta
from enum import StrEnum

from django.db import transaction

from game.engine.errors import gettext_noop
from game.models import ClosedMatch, Match, Seat
from game.play.absence import step_away
from game.play.deadlines import can_be_claimed, time_left
from game.play.ending import close, end_match
from game.play.errors import RefusedError
from game.play.moves import check_playing
from game.play.saving import advance


class TimeoutAction(StrEnum):
    CLAIM = "claim"
    STAND_IN = "stand-in"
    CALL_OFF = "call-off"


def awaited(match: Match) -> Seat | None:
    """The person whose time is running."""
    running = match.deadline and not match.clocked
    return match.all_seats[match.round.state.turn] if running else None


def timeout_actions(match: Match) -> list[TimeoutAction]:
    quiet = awaited(match)
    if quiet is None or all(seat.played_by_computer for seat in match.all_seats if seat != quiet):
        return []
    if match.rules.players == 2:
        claimable = can_be_claimed(match, match.round.state)
        return [TimeoutAction.CLAIM if claimable else TimeoutAction.CALL_OFF]
    # Someone who has left has their loss already, so the match counts.
    begun = quiet.has_moved or quiet.stood_in or any(seat.has_left for seat in match.all_seats)
    return [TimeoutAction.STAND_IN] if begun else [TimeoutAction.STAND_IN, TimeoutAction.CALL_OFF]


def time_out(seat: Seat, action: TimeoutAction) -> None:
    check_playing(seat)
    match, quiet = seat.match, awaited(seat.match)
    if quiet is None or quiet == seat or seat.absence or action not in timeout_actions(match):
        raise RefusedError(gettext_noop("that cannot be done at this table now"))
    if time_left(match) > timedelta():
        raise RefusedError(gettext_noop("your friend still has time to move"))
    if action == TimeoutAction.CLAIM:
        with transaction.atomic():
            advance(match)
            end_match(match, Match.Ending.CLAIMED, resigned=quiet.number)
    elif action == TimeoutAction.STAND_IN:
        step_away(quiet)
    else:
        close(match, ClosedMatch.Reason.CALLED_OFF, by=seat.player_id)
