"""What is special about a match at a club event: its time limit, forfeits, and its result."""

from django.utils import timezone

from game.models import Event, EventTable, Match, Member, Seat
from game.play.saving import store
from game.play.waits import clock_of


def leader_at_time(match: Match) -> int | None:
    """The side that wins because time is up, once a round has ended. A tie plays on."""
    ours, *theirs = match.scores
    if match.stop_at is None or timezone.now() < match.stop_at or [ours] == theirs:
        return None
    return int(ours < theirs[0])


def forfeits(seat: Seat) -> bool:
    """Whether this person's going leaves their side with nobody."""
    side = (each for each in seat.match.all_seats if each.side == seat.side and each.is_person)
    return seat.match.policy.event and all(each == seat or _is_gone(each) for each in side)


def mark_no_shows(match: Match) -> None:
    """As it ends, so that nobody wins a match that they never came to."""
    # The other side can run out of time before this one has had a tile to lay.
    waited = match.ending == Match.Ending.TIMED_OUT
    for seat in match.all_seats:
        gone = _is_gone(seat) or (waited and not (seat.seen_at or seat.has_moved))
        if seat.is_person and gone and not seat.absence and match.resigned != seat.number:
            store(seat, absence=Seat.Absence.AWAY)


def record_result(match: Match) -> None:
    """The organiser's own result is stored by whoever takes it."""
    if match.ending == Match.Ending.ADJUDGED:
        return
    scores, winner = list(match.scores), match.winner
    gone = [seat for seat in match.all_seats if seat.absence or seat.number == match.resigned]
    winners = [seat for seat in match.all_seats if seat.side == winner and seat.is_person]
    if match.resigned is not None and winners and set(winners) <= set(gone):
        scores, winner = [0, 0], None
    elif match.resigned is not None and winner is not None:
        scores[winner] = match.rules.target
    away = Member.objects.filter(event=match.event_id, player__in=[s.player_id for s in gone])
    absent = list(
        away.filter(event__pairing=Event.Pairing.ROTATING).values_list("entrant", flat=True)
    )
    table = EventTable.objects.filter(event=match.event_id, match_id=match.pk)
    table.update(scores=scores, winner=winner, absent=absent)


def _is_gone(seat: Seat) -> bool:
    """Or has let a first turn go by, and shown no sign of coming."""
    return bool(seat.absence or (clock_of(seat).timeouts and not seat.has_moved))
