"""What every play in a position is worth, by playing each out in the same imagined worlds."""

import zlib
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from game.computer.greedy import greed
from game.computer.learned import Floats
from game.computer.levels import DEFAULTS, Level
from game.computer.search import Search, courtesies
from game.computer.trials import Trials, mean_and_error
from game.computer.trials import reply as decode_reply
from game.engine.moves import Play
from game.engine.position import Position
from game.engine.tiles import Tile

PATIENT = replace(DEFAULTS[Level.EXPERT], playouts=4000)
"""Expert, allowed longer to solve an ending."""


class Gap(NamedTuple):
    """How far one play is ahead of another."""

    size: float
    error: float

    def beyond(self, errors: float, least: float = 0) -> bool:
        return self.size > errors * self.error and self.size >= least

    def within(self, errors: float, most: float) -> bool:
        return abs(self.size) + errors * self.error < most


@dataclass(frozen=True)
class Appraisal:
    search: Search
    plays: list[Play]
    """One of each set that come to the same. They are the rows of `trials`."""
    trials: Trials
    courtesies: Floats
    """What each play must gain to be worth departing from a partner's customs."""

    @classmethod
    def of(cls, position: Position, worlds: int, seed: int = 0) -> Self:
        """Seeded by the position too, so that a hint and a review always agree."""
        story = [*position.hand, *(event.move for event in position.board.events)]
        search = Search(position, PATIENT, zlib.crc32(" ".join(map(str, story)).encode(), seed))
        plays = search.distinct
        if position.board.forced_lead and not position.board.events:
            plays = [play for play in plays if play in position.legal]
        trials = search.solved(plays) if search.endings else search.trials(plays, worlds)
        return cls(search, plays, trials, courtesies(position, plays, trials.chances))

    def extended(self, worlds: int) -> Self:
        """With this many worlds in all."""
        more = self.search.trials(self.plays, worlds - self.trials.tallies.shape[1])
        tallies = np.hstack([self.trials.tallies, more.tallies])
        return replace(self, trials=Trials.of(self.position, tallies))

    def without_customs(self) -> Self:
        return replace(self, courtesies=0 * self.courtesies)

    @property
    def position(self) -> Position:
        return self.search.position

    @property
    def exact(self) -> bool:
        """Both hands are known, and the ending has been solved."""
        return bool(self.search.endings)

    @property
    def ranked(self) -> list[Play]:
        """The best first: by the chance of the match, and by points where that hangs on nothing."""
        worth = (self.trials.chances + self.trials.points * 1e-5).mean(axis=1) - self.courtesies
        wins = self.position.wins_match
        return sorted(self.plays, key=lambda play: (not wins(play), -worth[self.row(play)]))

    @property
    def best(self) -> Play:
        return self.ranked[0]

    @property
    def obvious(self) -> set[Tile]:
        """The tiles that a greedy player might lay."""
        likings = {play: greed(play.tile, self.position.board.points(play)) for play in self.ranked}
        return {play.tile for play, liking in likings.items() if liking == max(likings.values())}

    def as_good(self, play: Play, best: Play) -> bool:
        """Whether a play wins the match at once, or else matches the best in every world.

        Once the match is decided, points are nothing.
        """
        if self.position.wins_match(best):
            return self.position.wins_match(play)
        rows = [self.row(play), self.row(best)]
        chances, points = self.trials.chances[rows], self.trials.points[rows]
        decided = (chances[0] == 0) | (chances[0] == 1)
        return bool(((chances[0] == chances[1]) & (decided | (points[0] == points[1]))).all())

    def row(self, play: Play) -> int:
        codes = self.search.options
        return [codes[each] for each in self.plays].index(codes[play])

    def reply(self, play: Play, code: int) -> Play | None:
        """A code of `trials.replies` as an answer to `play`, which may mirror the one tried."""
        reply, tried = decode_reply(code), self.plays[self.row(play)]
        if not isinstance(reply, Play):
            return None
        mirrored = {play.end: tried.end, tried.end: play.end}
        return reply._replace(end=mirrored.get(reply.end, reply.end))

    def chance(self, play: Play) -> float:
        return float(self.trials.chances[self.row(play)].mean())

    def points(self, play: Play) -> float:
        return float(self.trials.points[self.row(play)].mean())

    def gaps(self, play: Play, other: Play) -> tuple[Gap, Gap]:
        """In the chance of the match, and in points."""
        chance, points = (
            Gap(*map(float, mean_and_error(values[self.row(play)] - values[self.row(other)])))
            for values in (self.trials.chances, self.trials.points)
        )
        return chance, points
