"""A table's clock as its page shows it. The page counts down from here, by no date of its own."""

from math import ceil
from typing import NamedTuple, Self

from game.models import Match
from game.play.clock import GRACE
from game.play.deadlines import time_left
from game.play.waits import Awaited, clock_of, wait_at


class TurnClock(NamedTuple):
    ends_in: float
    """Seconds until the table moves on by itself."""
    seat: int | None = None
    """Whose time is running, if anyone's."""
    allowance: float = 0
    """What the person on turn had when the turn began, which it does after the moves are shown."""
    reserve: float = 0

    @classmethod
    def of(cls, match: Match) -> Self | None:
        if not (match.clocked and match.deadline):
            return None
        (awaited, seat), left = wait_at(match, match.round.state), time_left(match)
        if seat is None:
            return cls(max(left.total_seconds(), 0))
        clock = clock_of(seat)
        if awaited != Awaited.PLAY:
            return cls(max(left.total_seconds(), 0), allowance=clock.allowance)
        ends_in = max((left - GRACE).total_seconds(), 0)
        return cls(ends_in, seat.number, clock.allowance, clock.usable_reserve)

    @property
    def seconds(self) -> int:
        """Left to the person on turn, with their reserve. A draw or a pass costs nothing."""
        return int(self.allowance if self.seat is None else min(self.ends_in, self.allowance))

    @property
    def face(self) -> int:
        """The turn's own seconds while there are any, and then the reserve's."""
        left = min(self.ends_in, self.allowance)
        return ceil(left - self.reserve if left > self.reserve else left)
