"""Storing a round's new moves, and all that follows from them for its match."""

from itertools import islice
from typing import Any

from django.db import transaction
from django.utils import timezone

from game.engine.moves import Event, Play
from game.engine.round import RoundState
from game.engine.tiles import Tile
from game.models import Match, Round
from game.play.ending import end_match
from game.play.event_tables import leader_at_time
from game.play.saving import advance, assign, store
from game.play.waits import timing


@transaction.atomic
def save_round(current: Round, state: RoundState, *, by_clock: bool = False) -> None:
    """`by_clock` says that a deadline brought this about, and no person did."""
    advance(current.match, **standing(current, state, by_clock=by_clock))
    write_round(current, state, by_clock=by_clock)


def standing(current: Round, state: RoundState, *, by_clock: bool = False) -> dict[str, Any]:
    """The match's columns once this is its latest round."""
    now, new = timezone.now(), state.board.events[len(current.events) :]
    return {
        "state": Match.State.PLAYING,
        "round_number": current.number,
        "scores": list(state.scores),
        "moved_at": now,
        **timing(current.match, state, new, now, by_clock=by_clock),
    }


def write_round(current: Round, state: RoundState, *, by_clock: bool = False) -> None:
    """In the transaction that has just given the match its `standing`."""
    match, outcome = current.match, state.outcome
    unsaved = islice(state.events_with_draws(), len(current.events), None)
    new = [_stored_event(*each, match, by_clock=by_clock) for each in unsaved]
    columns = {
        "events": [*current.events, *new],
        "board": stored_board(state),
        "over": outcome is not None,
        "winner": outcome.winner if outcome else None,
    }
    if current.pk:
        store(current, **columns)
    else:
        assign(current, **columns, dealt_seq=match.seq)
        current.save()
    current.state, match.round = state, current
    for event in new:
        seat = match.all_seats[event["seat"]]
        if "stand_in" in event and current.number not in seat.stood_in:
            store(seat, stood_in=[*seat.stood_in, current.number])
        elif not (by_clock or seat.played_by_computer or seat.has_moved):
            store(seat, has_moved=True)
    if state.match_winner is not None:
        end_match(match, Match.Ending.PLAYED_OUT, winner=state.match_winner)
    elif outcome and (leader := leader_at_time(match)) is not None:
        end_match(match, Match.Ending.TIME_UP, winner=leader)


def stored_board(state: RoundState) -> dict[str, Any]:
    line, outcome = state.board.line, state.outcome
    return {
        "line": [[str(tile), arm] for tile, arm, _outer in line.laid],
        "ends": list(line.ends),
        "hands": [list(map(str, hand)) for hand in state.hands],
        "boneyard": list(map(str, state.boneyard)),
        "turn": state.turn,
        "scores": list(state.scores),
        "outcome": outcome._asdict() if outcome else None,
    }


def _stored_event(
    event: Event, drawn: Tile | None, match: Match, *, by_clock: bool
) -> dict[str, Any]:
    stored = {"seat": event.seat, "move": str(event.move), "points": event.points, "seq": match.seq}
    if drawn:
        stored["drawn"] = str(drawn)
    seat = match.all_seats[event.seat]
    if seat.absence:
        stored["stand_in"] = True
    elif by_clock and seat.is_person and isinstance(event.move, Play):
        stored |= {"stand_in": True, "timed_out": True}
    return stored
