"""People who go away, come back or resign.

No computer moves here, since a caller may hold locks. `moves.catch_up` plays any that fall due.
"""

from django.db import transaction

from game.computer.levels import Level
from game.models import Match, Seat
from game.play.ending import end_match, record_leavers_loss
from game.play.rounds import standing
from game.play.saving import advance, assign, on_latest

STAND_IN = Level.HARD
COLUMNS = ["absence", "absence_seq", "level"]


@transaction.atomic
def resign(seat: Seat) -> None:
    """End the match, unless another person can play it out with a computer in this seat."""
    match = seat.match
    people = (each for each in match.all_seats if each.is_person)
    others = [each for each in people if each != seat and not each.has_left]
    if match.rules.players == 2 or not others:
        advance(match)
        end_match(match, Match.Ending.RESIGNED, resigned=seat.number)
        return
    # If all the others are away, their stand-ins stop and the match waits for them.
    waited_for = others if all(each.is_away for each in others) else []
    for each in waited_for:
        assign(each, absence="", absence_seq=None, level="")
    _give_to_computer(seat, Seat.Absence.LEFT)
    Seat.objects.bulk_update(waited_for, COLUMNS)
    record_leavers_loss(seat)


@transaction.atomic
def step_away(seat: Seat) -> None:
    _give_to_computer(seat, Seat.Absence.AWAY)


def come_back(seat: Seat) -> Match:
    """Take a seat back from its stand-in, whatever has been played since it was read."""

    @transaction.atomic
    def take_back(match: Match) -> None:
        own = match.all_seats[seat.number]
        if own.is_away and not match.finished:
            assign(own, absence="", absence_seq=match.seq + 1, level="")
            # A wait for somebody else goes on as it was.
            advance(match, **{} if match.deadline else standing(match.round, match.round.state))
            own.save(update_fields=COLUMNS)

    return on_latest(seat.match_id, take_back)


def _give_to_computer(seat: Seat, absence: Seat.Absence) -> None:
    match = seat.match
    assign(seat, absence=absence, absence_seq=match.seq + 1, level=STAND_IN)
    advance(match, **standing(match.round, match.round.state))
    seat.save(update_fields=COLUMNS)
