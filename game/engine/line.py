"""The line of played tiles and its two open ends."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from game.engine.errors import IllegalMoveError, gettext_noop
from game.engine.moves import End, Play
from game.engine.tiles import Tile


class Laid(NamedTuple):
    """A played tile. The lead has no arm, and its `outer` half is the right end."""

    tile: Tile
    arm: End | None
    outer: int

    @property
    def inner(self) -> int:
        return self.tile.other_half(self.outer)


@dataclass(frozen=True, slots=True)
class Line:
    laid: tuple[Laid, ...] = ()
    """In the order played."""
    ends: tuple[int, ...] = ()
    """The open numbers, left and right; empty before the lead."""
    end_pips: tuple[int, ...] = ()
    """What each end adds to the All Fives count: a double adds both halves."""

    @property
    def count(self) -> int:
        return self.laid[0].tile.pips if len(self.laid) == 1 else sum(self.end_pips)

    def before_last(self) -> "Line":
        return reduce(Line.after, (Play(tile, arm) for tile, arm, _ in self.laid[:-1]), Line())

    def plays(self, hand: Iterable[Tile]) -> tuple[Play, ...]:
        if not self.ends:
            return tuple(Play(tile) for tile in hand)
        ends = ((End.LEFT, self.ends[0]), (End.RIGHT, self.ends[1]))
        return tuple(Play(tile, end) for tile in hand for end, number in ends if number in tile)

    def fits(self, hand: Iterable[Tile]) -> bool:
        left, right = self.ends
        return any(left in tile or right in tile for tile in hand)

    def after(self, play: Play) -> "Line":
        tile, end = play
        halves = 2 if tile.is_double else 1
        if not self.ends:
            if end:
                raise IllegalMoveError(
                    gettext_noop("the first tile has no end to go on; play just %(tile)s"),
                    tile=tile,
                )
            pips = (tile.high * halves, tile.low * halves)
            return Line((Laid(tile, None, tile.low),), (tile.high, tile.low), pips)
        if not end:
            raise IllegalMoveError(gettext_noop("%(tile)s needs an end: left or right"), tile=tile)
        number = self.ends[end == End.RIGHT]
        if number not in tile:
            raise IllegalMoveError(
                gettext_noop("%(tile)s does not fit that end, which shows %(number)s"),
                tile=tile,
                number=number,
            )
        outer = tile.other_half(number)
        laid = (*self.laid, Laid(tile, end, outer))
        if end == End.LEFT:
            return Line(laid, (outer, self.ends[1]), (outer * halves, self.end_pips[1]))
        return Line(laid, (self.ends[0], outer), (self.end_pips[0], outer * halves))
