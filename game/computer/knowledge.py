"""What a seat can deduce about the other hand from the lead, the draws and the passes."""

from dataclasses import dataclass
from typing import Self

from game.computer.tileset import BIT, EVERY_TILE, TileSet, fitting, tile_set
from game.engine.errors import IllegalMoveError
from game.engine.moves import Play, Stuck
from game.engine.position import Position
from game.engine.tiles import HAND_SIZE, TILES, Tile

DEALT = -1


@dataclass(frozen=True, slots=True)
class Knowledge:
    """Kept per hidden tile, because a later draw can bring back a number that was missing."""

    could_be: tuple[TileSet, ...]
    """For each tile in the other hand, oldest first. Each set contains the one before it."""
    arrived: tuple[int, ...]
    """For each of those, the index of the event that drew it, or `DEALT`."""
    laid: tuple[tuple[Tile, int], ...]
    """The tiles that the other seat has played, each with the earliest it can have arrived."""

    @classmethod
    def of(cls, position: Position) -> Self:
        could_be = [_dealable(position)] * HAND_SIZE
        arrived = [DEALT] * HAND_SIZE
        laid = []
        for index, (seat, move, ends, _, _) in enumerate(position.events):
            if seat == position.seat:
                continue
            if isinstance(move, Play):
                # Striking the oldest keeps the loosest sets, so the true hand is never ruled out.
                oldest = next((n for n, tiles in enumerate(could_be) if tiles & BIT[move.tile]), -1)
                if oldest < 0:
                    raise IllegalMoveError(
                        "the other seat cannot have held %(tile)s", tile=move.tile
                    )
                del could_be[oldest]
                laid.append((move.tile, arrived.pop(oldest)))
                continue
            misses = ~fitting(ends)
            could_be = [tiles & misses for tiles in could_be]
            if move == Stuck.DRAW:
                could_be.append(EVERY_TILE)
                arrived.append(index)
        unseen = tile_set(position.unseen)
        could_be = [tiles & unseen for tiles in could_be]
        if any(tiles.bit_count() <= older for older, tiles in enumerate(could_be)):
            raise IllegalMoveError("no hand fits the other seat's draws and passes")
        return cls(tuple(could_be), tuple(arrived), tuple(laid))

    def chance_of_none(self, wanted: TileSet) -> float:
        """The chance that the other hand has none of these tiles: exactly 1 only if it cannot."""
        chance = 1.0
        for older, tiles in enumerate(self.could_be):
            chance *= max((tiles & ~wanted).bit_count() - older, 0) / (tiles.bit_count() - older)
        return chance


def _dealable(position: Position) -> TileSet:
    """A forced lead says that nobody was dealt a higher tile."""
    if not (position.forced_lead and position.line.laid):
        return EVERY_TILE
    rank = position.line.laid[0].tile.lead_rank
    return tile_set(tile for tile in TILES if tile.lead_rank <= rank)
