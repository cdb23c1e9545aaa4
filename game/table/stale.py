"""A tap that was sent from a table which had moved on. It changed nothing."""

from enum import StrEnum

from game.models import Seat


class Stale(StrEnum):
    MOOT = "moot"
    """What the tap was for has happened, or can no longer matter."""
    RETRY = "retry"
    """The tap means just what it did, so the page sends it once more."""


def harmless(seat: Seat, move: str, seq: int) -> Stale | None:
    """None where the player has to look at the table and choose afresh."""
    match = seat.match
    if not match.policy.company or match.invited:
        return None
    if match.finished or seat.has_left:
        return Stale.MOOT
    seen = match.round.moves_seen_at(seq)
    if move == "resign" or (move and seen == len(match.round.events)):
        return Stale.RETRY
    return Stale.MOOT if move == "next" and seen is None else None
