"""The one way for a match to end, and the only writer of results."""

from django.db import transaction
from django.utils import timezone

from game.engine.match import winner_by_resignation
from game.models import Attendance, ClosedMatch, Match, Seat
from game.play.event_tables import mark_no_shows, record_result
from game.play.rating import rate_end
from game.play.saving import advance, store
from stats.models import Result
from stats.players import hold_players


def end_match(
    match: Match, ending: Match.Ending, *, winner: int | None = None, resigned: int | None = None
) -> None:
    """In a transaction that has advanced it, with the side that won or the seat that gave up."""
    if resigned is not None:
        winner = winner_by_resignation(match.rules, match.round.state.scores, resigned)
    store(
        match,
        state=Match.State.FINISHED,
        ending=ending,
        winner=winner,
        resigned=resigned,
        moved_at=timezone.now(),
        deadline=None,
    )
    if match.policy.event:
        mark_no_shows(match)
        record_result(match)
    _write_results(match, [seat for seat in match.all_seats if not seat.has_left])


def record_leavers_loss(seat: Seat) -> None:
    """Someone who leaves a match that goes on has their loss at once."""
    _write_results(seat.match, [seat])


@transaction.atomic
def close(match: Match, reason: ClosedMatch.Reason, by: int | None) -> None:
    """Drop a match, with no result for anyone."""
    hold_players(by)
    advance(match)
    ClosedMatch(pk=match.pk, reason=reason, closed_by_id=by).save()
    Match.objects.filter(pk=match.pk).delete()


def _write_results(match: Match, seats: list[Seat]) -> None:
    seats = [seat for seat in seats if seat.player_id is not None]
    winners = list(match.rounds.filter(over=True).values_list("winner", flat=True))
    Result.objects.bulk_create(
        Result(
            player_id=seat.player_id,
            match_id=match.pk,
            mode=match.counted_mode,
            seating=match.seating,
            opponent=match.opponent,
            won=seat.won,
            rounds_won=sum(winner in match.rules.seats_of(seat.side) for winner in winners),
            rounds_played=len(winners),
        )
        for seat in seats
    )
    if match.policy.public:
        Attendance.objects.bulk_create(
            Attendance(player_id=seat.player_id, abandoned=seat.abandoned) for seat in seats
        )
    rate_end(match, seats)
