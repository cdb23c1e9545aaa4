"""The double-six set."""

from collections.abc import Iterable
from typing import NamedTuple

from game.engine.errors import UnreadableError, gettext_noop, quoted

NUMBERS = range(7)


class Tile(NamedTuple):
    high: int
    low: int

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"

    @property
    def pips(self) -> int:
        return self.high + self.low

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    @property
    def lead_rank(self) -> tuple[bool, int, int]:
        """Orders tiles for a forced lead: doubles, then weight, then the higher half."""
        return self.is_double, self.pips, self.high

    def other_half(self, number: int) -> int:
        return self.pips - number


Hand = tuple[Tile, ...]

TILES = tuple(Tile(high, low) for high in NUMBERS for low in range(high + 1))

_BY_NAME = {f"{a}-{b}": tile for tile in TILES for a, b in (tile, reversed(tile))}


def parse_tile(text: str) -> Tile:
    try:
        return _BY_NAME["".join(text.split())]
    except KeyError:
        raise UnreadableError(
            gettext_noop("%(text)s is not a tile; tiles run from 0-0 to 6-6"), text=quoted(text)
        ) from None


def parse_tiles(names: str) -> list[Tile]:
    return list(map(parse_tile, names.split()))


def total_pips(tiles: Iterable[Tile]) -> int:
    return sum(high + low for high, low in tiles)


def highest(tiles: Iterable[Tile]) -> Tile:
    """The one that a forced lead must be."""
    return max(tiles, key=lambda tile: tile.lead_rank)


def without(hand: Hand, tile: Tile) -> Hand:
    return tuple(held for held in hand if held != tile)
