"""What a table with company is waiting for, and until when."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import Any, NamedTuple

from game.engine.moves import Event, Play
from game.engine.round import RoundState
from game.models import Match, Seat
from game.play.clock import Clock
from game.play.deadlines import time_allowed, time_left

TO_SHOW_A_MOVE = timedelta(seconds=1)


class Awaited(Enum):
    PLAY = auto()
    DRAW_OR_PASS = auto()
    NEXT_ROUND = auto()
    COMPUTER = auto()
    ANYONE_BACK = auto()


CLOCK_WAITS = {
    Awaited.DRAW_OR_PASS: timedelta(seconds=3),
    Awaited.NEXT_ROUND: timedelta(seconds=10),
    Awaited.COMPUTER: timedelta(),
    Awaited.ANYONE_BACK: timedelta(minutes=1),
}


class Wait(NamedTuple):
    awaited: Awaited
    seat: Seat | None = None
    """The person on turn."""


def wait_at(match: Match, state: RoundState) -> Wait:
    if all(seat.played_by_computer for seat in match.all_seats):
        return Wait(Awaited.ANYONE_BACK)
    if state.outcome:
        return Wait(Awaited.NEXT_ROUND)
    seat = match.all_seats[state.turn]
    if seat.played_by_computer:
        return Wait(Awaited.COMPUTER)
    return Wait(Awaited.PLAY if isinstance(state.legal[0], Play) else Awaited.DRAW_OR_PASS, seat)


def clock_of(seat: Seat) -> Clock:
    match = seat.match
    return (
        Clock(*match.clocks[seat.number]) if match.clocks else Clock.fresh(match.turn_seconds or 0)
    )


def clocks_with(seat: Seat, clock: Clock) -> list[Clock]:
    return [clock if each == seat else clock_of(each) for each in seat.match.all_seats]


def timing(
    match: Match, state: RoundState, new: Sequence[Event], now: datetime, *, by_clock: bool
) -> dict[str, Any]:
    """The match's deadline and clocks, once the `new` events have led to `state`."""
    if not match.policy.company:
        return {}
    wait = wait_at(match, state)
    if not match.clocked:
        return {"deadline": now + time_allowed(match, state) if wait.seat else None}
    if by_clock and wait.awaited == Awaited.ANYONE_BACK:
        return {"deadline": now}  # The minute is over, and the stand-ins are finishing.
    clocks = _clocks_after(match, new, by_clock=by_clock)
    shown = now + TO_SHOW_A_MOVE * len(new)
    if wait.seat and wait.awaited == Awaited.PLAY:
        return {"clocks": clocks, "deadline": clocks[wait.seat.number].deadline(shown)}
    return {"clocks": clocks, "deadline": shown + CLOCK_WAITS[wait.awaited]}


def _clocks_after(match: Match, new: Sequence[Event], *, by_clock: bool) -> list[Clock]:
    """Of the events that are saved together, only the first can be a person's play."""
    mover = match.all_seats[new[0].seat] if new and isinstance(new[0].move, Play) else None
    if mover is None or mover.played_by_computer:
        return list(map(clock_of, match.all_seats))
    clock = clock_of(mover)
    return clocks_with(
        mover, clock.after_timeout() if by_clock else clock.after_play(time_left(match))
    )
