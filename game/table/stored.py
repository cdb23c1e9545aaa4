"""A stored round's table, from rows that are already loaded."""

from game.engine.round import RoundState
from game.models import Match, Round, Seat
from game.table.endings import MatchEnd
from game.table.narrator import Narrator
from game.table.seating import seats_at
from game.table.table_view import TableView


def table_of(stored: Round, seat: Seat | None, seen: int | None) -> TableView:
    state = stored.state
    narrator, end = narrator_of(stored, seat.number if seat else None), end_at(stored, state)
    return TableView.of(state, narrator, number=stored.number, seen=seen, match_end=end)


def narrator_of(stored: Round, viewer: int | None) -> Narrator:
    match = stored.match
    seats = seats_at(match, viewer)
    return Narrator(match.rules, seats, viewer, stored.stand_in_moves, stored.timed_out_moves)


def end_at(stored: Round, state: RoundState) -> MatchEnd | None:
    """How the match ended, if it did so at this moment of this round."""
    match = stored.match
    is_last = stored.number == match.round_number and len(state.board.events) == len(stored.events)
    if match.winner is None or not is_last:
        return None
    winners = [seat.number for seat in match.all_seats if seat.won]
    return MatchEnd(winners, match.resigned, Match.Ending(match.ending))
