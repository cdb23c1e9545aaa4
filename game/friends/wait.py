"""The wait for a friend's move, as it is shown to those who wait and to the one on turn."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil
from typing import Self

from game.models import Match, Seat
from game.play.deadlines import QUIET_AFTER, time_allowed, time_left
from game.play.timeouts import TimeoutAction, awaited, timeout_actions


@dataclass(frozen=True)
class Wait:
    quiet: Seat
    actions: list[TimeoutAction]
    seconds_left: int
    shown_from: int
    """The seconds left when the clock appears, so that an ordinary turn never sees it."""

    @classmethod
    def of(cls, match: Match) -> Self | None:
        quiet, actions = awaited(match), timeout_actions(match)
        if quiet is None or not actions:
            return None
        allowed = time_allowed(match, match.round.state)
        shown_from = allowed - min(allowed / 2, QUIET_AFTER)
        left = max(time_left(match), timedelta())
        return cls(quiet, actions, ceil(left.total_seconds()), int(shown_from.total_seconds()))

    @property
    def clock(self) -> str:
        return "{}:{:02}".format(*divmod(self.seconds_left, 60))
