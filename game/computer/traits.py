"""What a play does, looking one move ahead: all that Easy, Normal and Hard go by."""

from dataclasses import replace
from functools import lru_cache
from math import prod
from statistics import fmean
from typing import NamedTuple

from game.computer.customs import times_shown
from game.engine.knowledge import HiddenHand, Knowledge, lacking
from game.engine.line import Line
from game.engine.moves import Play
from game.engine.outcome import block_weights
from game.engine.position import Position
from game.engine.rules import Rules
from game.engine.tiles import TILES, total_pips
from game.engine.tileset import BIT, SUITS, TileSet, fitting, tile_set, tiles_in

SCORES = range(5, 40, 5)
CLEAR_MARGIN = 4
"""In pips. A smaller margin in a block is a guess, and counts for less."""


class Traits(NamedTuple):
    """Each has a weight of the same name in `Settings`; more is always better."""

    pips: float
    doubles: float
    points: float
    variety: float
    """How many different numbers stay in the hand."""
    follow_up: float
    """How many of the ends the hand can still play on."""
    caution: float
    """Minus the points that the next player can expect from their best reply."""

    # At a table of two.
    blocking: float = 0
    """The chance that the other player has nothing to lay."""

    # At a table of three or four, where one pass decides much less.
    pressure: float = 0
    """The chance that the next player has nothing to lay."""
    attack: float = 0
    """The chance that an opponent lacks an open number, averaged over opponents and ends."""
    counting: float = 0
    """The chance that the play blocks the round, negative if the pips favour another side."""

    # With a partner.
    support: float = 0
    """How many of the open numbers the partner led or keeps playing."""
    sparing: float = 0
    """-1 if the play opens a number that the partner is known to lack."""


def traits(position: Position, knowledge: Knowledge, play: Play) -> Traits:
    rules, line = position.rules, position.line.after(play)
    kept = tile_set(position.hand) & ~BIT[play.tile]
    following = knowledge[rules.seat_after(position.seat)]
    stuck = following.chance_of_none(fitting(line.ends))
    scorers = _scoring_replies(rules, replace(line, laid=())) if rules.fives else ()
    found = Traits(
        pips=play.tile.pips,
        doubles=play.tile.is_double,
        points=position.board.points(play),
        variety=sum(bool(kept & suit) for suit in SUITS),
        follow_up=sum(bool(kept & SUITS[end]) for end in line.ends),
        caution=sum(5 * (following.chance_of_none(tiles) - 1) for tiles in scorers if tiles),
    )
    if rules.players == 2:
        return found._replace(blocking=stuck)
    partner = rules.partner_of(position.seat)
    found = found._replace(
        pressure=stuck,
        attack=fmean([_lack(hand, line) for seat, hand in knowledge.items() if seat != partner]),
        counting=_counting(position, knowledge, line, kept),
    )
    if partner is None:
        return found
    support = sum(
        favour
        for number, favour in _favourites(position, partner).items()
        if number in line.ends and knowledge[partner].possible & SUITS[number]
    )
    return found._replace(support=support, sparing=-hurts_partner(position, play))


def hurts_partner(position: Position, play: Play) -> bool:
    """Whether a play opens a number that the partner has drawn or passed on."""
    partner, line = position.rules.partner_of(position.seat), position.line
    if partner is None:
        return False
    opened = set(line.after(play).ends) - set(line.ends)
    return not opened.isdisjoint(lacking(position.board, partner))


def _lack(hand: HiddenHand, line: Line) -> float:
    return fmean([hand.chance_of_none(SUITS[number]) for number in line.ends])


def _counting(position: Position, knowledge: Knowledge, line: Line, kept: TileSet) -> float:
    fits = fitting(line.ends)
    if kept & fits or position.board.can_draw:
        return 0
    blocks = prod(hand.chance_of_none(fits) for hand in knowledge.values())
    if not blocks:
        return 0
    pips = [total_pips(tiles_in(kept))] * position.rules.players
    for seat, hand in knowledge.items():
        misses = tiles_in(hand.possible & ~fits)
        pips[seat] = round(len(hand.could_be) * total_pips(misses) / len(misses))
    weights = block_weights(position.rules, pips, position.seat)
    own = weights.pop(position.side)
    return blocks * min(max((min(weights.values()) - own) / CLEAR_MARGIN, -1), 1)


def _favourites(position: Position, seat: int) -> dict[int, float]:
    """1 for a number that a seat has left open twice, as a led double does, and 1/2 for once."""
    shown = times_shown(position.board, seat)
    return {number: min(times, 2) / 2 for number, times in shown.items()}


@lru_cache(4096)
def _scoring_replies(rules: Rules, line: Line) -> tuple[TileSet, ...]:
    """The tiles that can score at least 5, 10, 15 and so on."""
    worth = [
        (play.tile, rules.points(sum(line.after(play).end_pips))) for play in line.plays(TILES)
    ]
    return tuple(tile_set({tile for tile, points in worth if points >= least}) for least in SCORES)
