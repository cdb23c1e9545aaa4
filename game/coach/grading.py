"""What a play is called beside the best one, and how long the coach looks before it says."""

from enum import StrEnum
from typing import TYPE_CHECKING

from game.coach.reasons import BEYOND_NOISE
from game.engine.moves import Play
from game.engine.position import Position
from game.engine.rules import Rules

if TYPE_CHECKING:
    from game.coach.appraisal import Appraisal

LOOKS = (400, 1000, 2400)
"""How many worlds in all. The coach takes the next look only while a play is hard to call."""
WORLDS_FOR_NO_CHOICE = 200
"""Only the chance of the match is wanted then."""
CHANCE_THAT_MATTERS = 0.03
POINTS_THAT_MATTER = 5
SURELY_LESS = 2.2
"""In standard errors: how far below both of those a gap must lie to be about nothing."""


class Grade(StrEnum):
    FORCED = "forced"
    """No other play would have come to anything else."""
    BEST = "best"
    SAME = "same"
    UNSURE = "close"
    """Older reviews stored this for every choice that was neither the best nor a mistake."""
    MISTAKE = "mistake"


def considered(position: Position) -> "Appraisal":
    """The same whatever was played, so that a hint and a review always agree."""
    # Imported late, because Numba costs half a second and 100 MB that most commands can spare.
    from game.coach.appraisal import Appraisal

    found = Appraisal.of(position, LOOKS[0] if len(position.legal) > 1 else WORLDS_FOR_NO_CHOICE)
    for worlds in () if found.search.sees_all else LOOKS[1:]:
        best, *others = found.ranked
        if all(grade_of(found, best, play) != Grade.UNSURE for play in others):
            break
        found = found.extended(worlds)
    return found


def grade_of(found: "Appraisal", best: Play, other: Play) -> Grade:
    if found.as_good(other, best):
        return Grade.BEST
    if found.position.wins_match(best):
        return Grade.MISTAKE
    if found.search.sees_all and not found.exact:
        # Too long to solve, and with one world to imagine the playouts cannot gauge their error.
        return Grade.UNSURE
    chance, points = found.gaps(best, other)
    costly = points.beyond(BEYOND_NOISE, least_cost(found.position.rules))
    if chance.beyond(BEYOND_NOISE, 0 if costly else CHANCE_THAT_MATTERS):
        return Grade.MISTAKE
    if chance.size > 0 and points.beyond(BEYOND_NOISE, POINTS_THAT_MATTER):
        return Grade.MISTAKE
    bounds = (chance, CHANCE_THAT_MATTERS), (points, POINTS_THAT_MATTER)
    return (
        Grade.SAME if all(gap.within(SURELY_LESS, most) for gap, most in bounds) else Grade.UNSURE
    )


def least_cost(rules: Rules) -> float:
    """In points. Less is within what Expert's picture of the other players gets wrong."""
    return 1 if rules.awards_pips else 0.05
