"""Expert: imagine hands that fit what is known, and play every choice out against each."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from game.computer.compiled.jit import Records
from game.computer.compiled.playouts import DEEPEST, UNBOUNDED, play_out, solve
from game.computer.compiled.table import TABLE, TALLY
from game.computer.compiled.worlds import imagine
from game.computer.customs import departures
from game.computer.encoding import distinct_code, encode, evidence_of
from game.computer.learned import Floats, learned
from game.computer.settings import Settings
from game.computer.trials import RUNS, Trials, mean_and_error
from game.engine.moves import Play
from game.engine.position import Position

BATCH = 200
CLEARLY = 2.0
"""A play this many standard errors behind the best is tried no further."""
STEPS_A_PLAYOUT = 250
"""What the exact search may spend for each playout allowed."""
CLEAR_GAIN = 0.1
"""What a departure from custom must gain, as a share of how far the round can swing the match."""


def courtesies(position: Position, plays: Sequence[Play], chances: Floats) -> Floats:
    """The match chance that each play must gain to be worth departing from custom.

    `chances` has a row for each play. The swing is the best row's standard deviation, so one
    measure serves every game and score, and a sure win is never given up for a custom.
    """
    departing, swing = departures(position), chances[chances.sum(axis=1).argmax()].std()
    return np.array([CLEAR_GAIN * swing * (play in departing) for play in plays])


class Solution(NamedTuple):
    worth: int
    tally: Records


class Search:
    def __init__(self, position: Position, settings: Settings, seed: int) -> None:
        self.position, self.settings, self.rng = position, settings, Random(seed)
        self.weights = learned(position.rules).weights
        self.evidence = evidence_of(position)
        self.sees_all = position.rules.players == 2 and not position.board.boneyard_size
        line = int(self.evidence.history["line"][-1])
        self.options = {p: distinct_code(line, p) for p in position.line.plays(position.hand)}
        self._endings: dict[Play, Solution] | None = None

    @property
    def distinct(self) -> list[Play]:
        """One of each set of plays that come to the same, such as a tile on two like ends."""
        return list({code: play for play, code in reversed(self.options.items())}.values())

    def rivals(self, play: Play) -> list[Play]:
        """The plays that really differ from this one."""
        return [other for other, code in self.options.items() if code != self.options[play]]

    def best(self) -> Play:
        running = self.distinct
        if len(running) > 1 and self.endings:
            # The playouts then only choose among equals, for the best hope of a slip.
            most = max(ending.worth for ending in self.endings.values())
            running = [play for play in running if self.endings[play].worth == most]
        values, courtesy = np.empty((len(running), 0)), dict[Play, float]()
        for done in range(0, self.settings.playouts, BATCH):
            if len(running) == 1:
                break
            batch = self.trials(running, min(BATCH, self.settings.playouts - done))
            # Where the match hangs on nothing, points still decide.
            worth = batch.chances + batch.points * 1e-5
            courtesy = courtesy or dict(
                zip(running, courtesies(self.position, running, worth), strict=True)
            )
            values = np.hstack([values, worth - [[courtesy[play]] for play in running]])
            gaps, errors = mean_and_error(values[values.sum(axis=1).argmax()] - values)
            rows = [
                row for row in gaps.argsort(kind="stable") if gaps[row] <= CLEARLY * errors[row]
            ]
            running, values = [running[row] for row in rows], values[rows]
            if not errors[rows].any():
                break
        return running[0]

    def worlds(self, count: int) -> Records:
        """Fresh tables with the hidden tiles filled in; `count` is rounded up to whole runs."""
        worlds = np.empty(count + -count % RUNS, TABLE)
        inference, seed = float(self.settings.inference), self.rng.getrandbits(32)
        imagine(*self.evidence, self.weights, inference, seed, worlds)
        return worlds

    def trials(self, plays: Sequence[Play], count: int) -> Trials:
        return self.trials_in(self.worlds(count), plays)

    def trials_in(self, worlds: Records, plays: Sequence[Play]) -> Trials:
        tallies = np.empty((len(plays), len(worlds)), TALLY)
        play_out(worlds, np.array([encode(play) for play in plays]), self.weights, tallies)
        return Trials.of(self.position, tallies)

    @property
    def endings(self) -> dict[Play, Solution]:
        """Each play's end under perfect play, if both hands are known and effort allows."""
        # Not a cached_property: in Python 3.11 its one lock makes every table wait for this one.
        if self._endings is None:
            self._endings = self.solve() if self.sees_all else {}
        return self._endings

    def solve(self) -> dict[Play, Solution]:
        """Search one imagined world of two players to the end."""
        tables, tallies = np.empty(DEEPEST, TABLE), np.empty(DEEPEST, TALLY)
        tables[:1] = self.worlds(1)[:1]
        budget = np.array([STEPS_A_PLAYOUT * self.settings.playouts])
        endings = {}
        for play in self.options:
            worth = solve(tables, tallies, 0, encode(play), -UNBOUNDED, UNBOUNDED, budget)
            endings[play] = Solution(worth, tallies[:1].copy())
        return endings if budget[0] >= 0 else {}

    def solved(self, plays: Sequence[Play]) -> Trials:
        """The `endings` of some plays, as trials in the one world that there is."""
        return Trials.of(self.position, np.stack([self.endings[play].tally for play in plays]))
