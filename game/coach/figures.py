"""What the playouts count, and how much of the gap between two plays each count accounts for."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.coach import counted
from game.coach.appraisal import Appraisal
from game.coach.reasons import BEYOND_NOISE, Reason, Topic
from game.computer.compiled.table import PASS
from game.computer.trials import mean_and_error
from game.engine.moves import Play
from game.engine.outcome import Ending


class Unit(Enum):
    """What a mean is multiplied by, its decimals, and the least difference worth a sentence."""

    PERCENT = 100, 0, 3
    RISK = 100, 0, 8
    """A percentage too, but a cause must differ more than a result to be worth telling."""
    TILES = 1, 1, 0.3
    POINTS = 1, 1, 0.4
    WHOLE_POINTS = 1, 0, 1
    GAMES = 1, 2, 0.02
    """Points, where a round is worth only one or a few."""

    def __init__(self, scale: int, decimals: int, least: float) -> None:
        self.scale, self.decimals, self.least = scale, decimals, least

    def shown(self, mean: float) -> float:
        return round(float(mean) * self.scale, self.decimals or None)


class Count(NamedTuple):
    template: str
    topic: Topic
    unit: Unit
    welcome: bool
    """More of it is better for the player."""
    values: NDArray[Any]
    """For each play and world."""
    seat: int | None = None


class Figure(NamedTuple):
    counted: Count
    reason: Reason
    share: float
    """Of the gap between the plays. Counts overlap, so shares do not add up to 1."""


def causes(found: Appraisal) -> Iterator[Count]:
    """What happens on the way to the round's end."""
    trials, position = found.trials, found.position
    rules, me = position.rules, position.seat
    partner, following = rules.partner_of(me), rules.seat_after(me)
    scored = np.broadcast_to([[position.board.points(p)] for p in found.plays], trials.points.shape)
    yield Count(counted.SCORES, Topic.SCORING, Unit.WHOLE_POINTS, True, scored)
    yield Count(
        counted.GIFT, Topic.GIFT, Unit.POINTS, False, trials.reply_points(following), following
    )
    yield Count(counted.YOU_DRAW, Topic.OWN_HAND, Unit.TILES, False, trials.drawn(me))
    yield Count(counted.YOU_PASS, Topic.OWN_HAND, Unit.RISK, False, trials.passes(me) > 0)
    at_once = trials.replies(following) == PASS
    yield Count(counted.THEY_PASS_NOW, Topic.THEIR_HAND, Unit.RISK, True, at_once, following)
    for seat in rules.turn_order(me)[1:]:
        drawn, passed = trials.drawn(seat), trials.passes(seat) > 0
        if seat == partner:
            yield Count(
                counted.PARTNER_SCORES, Topic.SCORING, Unit.POINTS, True, trials.reply_points(seat)
            )
            yield Count(counted.PARTNER_DRAWS, Topic.PARTNER, Unit.TILES, False, drawn)
            yield Count(counted.PARTNER_PASSES, Topic.PARTNER, Unit.RISK, False, passed)
            out = trials.ended(Ending.OUT) & trials.won_by(seat)
            yield Count(counted.PARTNER_GOES_OUT, Topic.PARTNER, Unit.RISK, True, out)
        else:
            yield Count(counted.THEY_DRAW, Topic.THEIR_HAND, Unit.TILES, True, drawn, seat)
            yield Count(counted.THEY_PASS, Topic.THEIR_HAND, Unit.RISK, True, passed, seat)
    own = rules.seats_of(position.side)
    blocked, others = trials.ended(Ending.BLOCKED), set(range(rules.players)) - set(own)
    yield Count(counted.BLOCK_WON, Topic.BLOCK, Unit.RISK, True, blocked & trials.won_by(*own))
    yield Count(counted.BLOCK_LOST, Topic.BLOCK, Unit.RISK, False, blocked & trials.won_by(*others))


def results(found: Appraisal) -> Iterator[Count]:
    """How the round ends."""
    trials, rules, side = found.trials, found.position.rules, found.position.side
    out = trials.ended(Ending.OUT) & trials.won_by(found.position.seat)
    yield Count(
        counted.ROUND_WON, Topic.ROUND, Unit.PERCENT, True, trials.won_by(*rules.seats_of(side))
    )
    yield Count(counted.YOU_GO_OUT, Topic.ROUND, Unit.PERCENT, True, out)
    unit = Unit.POINTS if rules.awards_pips else Unit.GAMES
    given = np.sum([trials.gained(other) for other in range(rules.sides) if other != side], axis=0)
    yield Count(counted.GAINED, Topic.ROUND, unit, True, trials.gained(side))
    yield Count(counted.GIVEN, Topic.PIPS, unit, False, given)


def match_results(found: Appraisal) -> Iterator[Count]:
    trials = found.trials
    yield Count(counted.MATCH_WON, Topic.ROUND, Unit.PERCENT, True, trials.chances == 1)
    yield Count(counted.MATCH_LOST, Topic.ROUND, Unit.PERCENT, False, trials.chances == 0)


def figures(
    found: Appraisal, counts: Iterable[Count], better: Play, worse: Play, gap: NDArray[Any]
) -> list[Figure]:
    """The counts that clearly favour `better`, by their share of its `gap` in each world."""
    told = []
    for count in counts:
        high, low = (better, worse) if count.welcome else (worse, better)
        more, less = (count.values[found.row(play)].astype(float) for play in (high, low))
        difference = more - less
        size, error = mean_and_error(difference)
        if size <= BEYOND_NOISE * error or size * count.unit.scale < count.unit.least:
            continue
        values = {"play": str(high), "figure": count.unit.shown(more.mean())}
        values |= {"other": str(low), "against": count.unit.shown(less.mean())}
        if count.seat is not None:
            values["seat"] = count.seat
        # What one more of this count is worth: the slope of the gap on it, through the origin.
        worth = (gap * difference).sum() / (difference * difference).sum()
        if count.topic in {Topic.SCORING, Topic.GIFT}:
            # A point is worth a point, whatever else tends to come with it.
            worth = min(worth, 1)
        told.append(Figure(count, Reason(count.template, values), float(worth * size / gap.mean())))
    return sorted(told, key=lambda figure: -figure.share)
