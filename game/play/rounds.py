"""Storing a round's new moves, and all that follows from them for its match."""

from itertools import islice
from typing import Any

from django.db import transaction
from django.utils import timezone

from game.engine.moves import Event
from game.engine.round import RoundState
from game.engine.tiles import Tile
from game.models import Match, Round, Seat
from game.play.deadlines import deadline_for
from game.play.ending import end_match
from game.play.saving import advance, assign, store


@transaction.atomic
def save_round(current: Round, state: RoundState) -> None:
    advance(current.match, **standing(current, state))
    write_round(current, state)


def standing(current: Round, state: RoundState) -> dict[str, Any]:
    """The match's columns once this is its latest round."""
    now = timezone.now()
    return {
        "state": Match.State.PLAYING,
        "round_number": current.number,
        "scores": list(state.scores),
        "moved_at": now,
        "deadline": deadline_for(current.match, state, now),
    }


def write_round(current: Round, state: RoundState) -> None:
    """In the transaction that has just given the match its `standing`."""
    match, outcome = current.match, state.outcome
    new = list(islice(state.events_with_draws(), len(current.events), None))
    columns = {
        "events": [*current.events, *(_stored_event(*each, match) for each in new)],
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
    for number in {event.seat for event, _drawn in new}:
        _note_move(match.all_seats[number], current.number)
    if state.match_winner is not None:
        end_match(match, Match.Ending.PLAYED_OUT)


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


def _stored_event(event: Event, drawn: Tile | None, match: Match) -> dict[str, Any]:
    stored = {"seat": event.seat, "move": str(event.move), "points": event.points, "seq": match.seq}
    if drawn:
        stored["drawn"] = str(drawn)
    if match.all_seats[event.seat].absence:
        stored["stand_in"] = True
    return stored


def _note_move(seat: Seat, round_number: int) -> None:
    if seat.absence and round_number not in seat.stood_in:
        store(seat, stood_in=[*seat.stood_in, round_number])
    elif not seat.played_by_computer and not seat.has_moved:
        store(seat, has_moved=True)
