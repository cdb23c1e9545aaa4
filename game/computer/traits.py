"""What a play does, looking one move ahead: all that Easy, Normal and Hard go by."""

from functools import cache
from typing import NamedTuple

from game.computer.knowledge import Knowledge
from game.computer.tileset import BIT, SUITS, TileSet, fitting, tile_set
from game.engine.line import Line
from game.engine.moves import Play
from game.engine.position import Position
from game.engine.rules import Rules
from game.engine.tiles import TILES

SCORES = (5, 10, 15, 20)


class Traits(NamedTuple):
    """Each has a weight of the same name in `Settings`; more is always better."""

    pips: float
    doubles: float
    points: float
    blocking: float
    """The chance that the other player has nothing to lay."""
    variety: float
    """How many different numbers stay in the hand."""
    follow_up: float
    """How many of the two ends the hand can still play on."""
    caution: float
    """Minus the points that the other player can expect from their best reply."""


def traits(position: Position, knowledge: Knowledge, play: Play) -> Traits:
    line = position.line.after(play)
    kept = tile_set(position.hand) & ~BIT[play.tile]
    scorers = scoring_replies(position.rules, line.ends, line.end_pips)
    return Traits(
        pips=play.tile.pips,
        doubles=play.tile.is_double,
        points=position.rules.points(line.count),
        blocking=knowledge.chance_of_none(fitting(line.ends)),
        variety=sum(bool(kept & suit) for suit in SUITS),
        follow_up=sum(bool(kept & SUITS[end]) for end in line.ends),
        caution=sum(5 * (knowledge.chance_of_none(tiles) - 1) for tiles in scorers if tiles),
    )


@cache
def scoring_replies(
    rules: Rules, ends: tuple[int, ...], end_pips: tuple[int, ...]
) -> tuple[TileSet, ...]:
    """The tiles that can score at least 5, 10, 15 and 20 on these ends."""
    line = Line((), ends, end_pips)
    worth = [
        (play.tile, rules.points(sum(line.after(play).end_pips))) for play in line.plays(TILES)
    ]
    return tuple(tile_set({tile for tile, points in worth if points >= least}) for least in SCORES)
