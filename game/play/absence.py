"""People who go away, come back or resign.

No computer moves here, since a caller may hold locks. `moves.catch_up` plays any that fall due.
"""

from django.db import transaction

from game.computer.levels import Level
from game.models import Match, Seat
from game.play.ending import end_match, record_leavers_loss
from game.play.event_tables import forfeits
from game.play.rounds import standing
from game.play.saving import advance, assign, on_latest, store
from game.play.waits import wait_at

STAND_IN = Level.HARD


@transaction.atomic
def resign(seat: Seat) -> None:
    """End the match, unless another person can play it out with a computer in this seat."""
    match = seat.match
    people = (each for each in match.all_seats if each.is_person)
    others = [each for each in people if each != seat and not each.has_left]
    if match.rules.players == 2 or not others or forfeits(seat):
        advance(match)
        end_match(match, Match.Ending.RESIGNED, resigned=seat.number)
        return
    _set_absence(seat, Seat.Absence.LEFT)
    record_leavers_loss(seat)
    # With no clock to finish it, the match stops its stand-ins and waits for those who are away.
    if not match.clocked and all(each.is_away for each in others):
        for each in others:
            store(each, absence="", absence_seq=None, level="")
        store(match, **standing(match.round, match.round.state))


def step_away(seat: Seat) -> None:
    _set_absence(seat, Seat.Absence.AWAY)


def come_back(seat: Seat) -> Match:
    """Take a seat back from its stand-in, whatever has been played since it was read."""

    def take_back(match: Match) -> None:
        own = match.all_seats[seat.number]
        if own.is_away and not match.finished:
            _set_absence(own, "")

    return on_latest(seat.match_id, take_back)


@transaction.atomic
def _set_absence(seat: Seat, absence: str) -> None:
    match, state = seat.match, seat.match.round.state
    before = wait_at(match, state)
    assign(seat, absence=absence, absence_seq=match.seq + 1, level=STAND_IN if absence else "")
    # A wait for somebody else goes on as it was.
    advance(match, **{} if wait_at(match, state) == before else standing(match.round, state))
    seat.save(update_fields=["absence", "absence_seq", "level"])
