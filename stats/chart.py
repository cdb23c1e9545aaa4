"""Recent form as a line that steps up for a win and down for a loss."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

from stats.records import Record

# A few matches keep the slope of many, instead of filling the chart with one stroke.
FEWEST_COLUMNS = 8
FEWEST_ROWS = 4


class Point(NamedTuple):
    """In percent of the chart, so that it stretches while its strokes and dots do not."""

    x: float
    y: float


class Step(NamedTuple):
    start: Point
    end: Point
    won: bool


@dataclass(frozen=True)
class FormChart:
    steps: list[Step]
    record: Record

    @classmethod
    def of(cls, wins: Sequence[bool]) -> Self:
        heights = list(accumulate((1 if won else -1 for won in wins), initial=0))
        middle = (max(heights) + min(heights)) / 2
        rows = max(max(heights) - min(heights), FEWEST_ROWS)
        columns = max(len(wins), FEWEST_COLUMNS)
        points = [
            Point(round(100 * column / columns, 1), round(50 - 100 * (height - middle) / rows, 1))
            for column, height in enumerate(heights)
        ]
        steps = [Step(*ends, won) for ends, won in zip(pairwise(points), wins, strict=True)]
        return cls(steps, Record(sum(wins), len(wins) - sum(wins)))
