"""The standings, as a pure function of the results. An entrant is a number."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

Side = Sequence[int | None]
"""None is a computer."""


class Table(NamedTuple):
    sides: Sequence[Side]
    scores: Sequence[int] | None = None
    winner: int | None = None
    absent: Sequence[int] = ()
    """They have lost, whichever side won."""


class Stage(NamedTuple):
    tables: Sequence[Table]
    byes: Sequence[int] = ()


class Standing(NamedTuple):
    id: int
    wins: int
    margin: int
    points: int


def standings(entrants: Iterable[int], stages: Iterable[Stage], target: int) -> list[Standing]:
    """By wins, margin, points, and then the order of entry. A score counts up to the target."""
    wins, margin, points = Counter[int | None](), Counter[int | None](), Counter[int | None]()
    for tables, byes in stages:
        for entrant in byes:
            wins[entrant] += 1
            margin[entrant] += target // 2
            points[entrant] += target // 2
        for sides, scores, winner, absent in tables:
            counted = [min(score, target) for score in scores or (0, 0)]
            for number, side in enumerate(sides):
                own, other = counted[number], counted[1 - number]
                for member in side:
                    wins[member] += number == winner and member not in absent
                    margin[member] += own - other
                    points[member] += own
    rows = (Standing(each, wins[each], margin[each], points[each]) for each in entrants)
    return sorted(rows, key=lambda row: (-row.wins, -row.margin, -row.points, row.id))
