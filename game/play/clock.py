"""One person's clock. It is a pure value: it is given the time, and never reads it.

Only the deadline says when a turn began, so moving a deadline gives an outage back.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

TURN_SECONDS = range(5, 301)
TURNS_IN_RESERVE = 3
FIRST_TURN_SECONDS = 30
# How late a move may arrive.
GRACE = timedelta(seconds=1)


class Clock(NamedTuple):
    turn: int
    reserve: float
    started: bool = False
    """Their first turn with a tile to lay is behind them."""
    timeouts: int = 0
    """Since they last laid a tile of their own."""

    @classmethod
    def fresh(cls, turn: int) -> "Clock":
        return cls(turn, reserve=TURNS_IN_RESERVE * turn)

    @property
    def usable_reserve(self) -> float:
        return self.reserve if self.started else 0

    @property
    def allowance(self) -> float:
        """All that the next turn may take."""
        return self.turn + self.reserve if self.started else max(self.turn, FIRST_TURN_SECONDS)

    def deadline(self, turn_starts: datetime) -> datetime:
        """When a move can no longer arrive."""
        return turn_starts + timedelta(seconds=self.allowance) + GRACE

    def after_play(self, until_deadline: timedelta) -> "Clock":
        left = max((until_deadline - GRACE).total_seconds(), 0)
        reserve = min(self.reserve, round(left, 1)) if self.started else self.reserve
        return Clock(self.turn, reserve, started=True)

    def after_timeout(self) -> "Clock":
        return self.after_play(timedelta())._replace(timeouts=self.timeouts + 1)
