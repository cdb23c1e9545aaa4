"""The scale that people and levels are rated on. openskill does the arithmetic."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from game.computer.levels import Level

FILE = Path(__file__).with_name("ratings.json")
"""Written by `scripts/rate_levels.py`."""

START, NEWCOMERS_DEVIATION = 1500, 250
# With this, 400 points are ten-to-one odds between two players.
BETA = 123
SETTLED_BELOW = 110
MODEL = PlackettLuce(mu=START, sigma=NEWCOMERS_DEVIATION, beta=BETA, tau=4)


class Strength(NamedTuple):
    value: float = START
    deviation: float = NEWCOMERS_DEVIATION

    @property
    def provisional(self) -> bool:
        return self.deviation >= SETTLED_BELOW

    def __str__(self) -> str:
        return f"{round(self.value)}{'?' * self.provisional}"


def after_match(
    own: Strength,
    partners: Sequence[Strength],
    opponents: Sequence[Strength],
    *,
    won: bool,
    share: float = 1,
) -> Strength:
    """The player takes this `share` of the change."""
    sides = [[MODEL.rating(*each) for each in side] for side in ([own, *partners], opponents)]
    (rated, *_partners), _opponents = MODEL.rate(sides, ranks=[0, 1] if won else [1, 0])
    return Strength(own.value + share * (rated.mu - own.value), rated.sigma)


@cache
def levels_in(mode: str) -> dict[Level, Strength]:
    """From Easy to Expert. A level's rating is fixed, so it has all but no deviation."""
    measured = json.loads(FILE.read_text())["ratings"][mode]
    return {Level(level): Strength(value, 1) for level, value in measured.items()}


def nearest_level(mode: str, people: Sequence[Strength]) -> Level:
    levels, mean = levels_in(mode), fmean(each.value for each in people)
    return min(levels, key=lambda level: abs(levels[level].value - mean))
