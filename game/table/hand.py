"""The viewer's own tiles, each with the moves that it has."""

from collections.abc import Hashable
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine.moves import ENDS, End, Play
from game.engine.position import Position
from game.engine.tiles import Tile


class HeldTile(NamedTuple):
    tile: Tile
    label: str
    """What a screen reader says."""
    plays: dict[Play, int]
    """Each with what it would score."""
    either: bool
    """It fits several ends, and the choice makes no difference."""
    drawn: bool

    def play_on(self, end: End) -> Play | None:
        return next((play for play in self.plays if play.end == end), None)


def held_tiles(position: Position) -> list[HeldTile]:
    plays: dict[Tile, dict[Play, int]] = {tile: {} for tile in sorted(position.hand)}
    for move in position.legal:
        if isinstance(move, Play):
            plays[move.tile][move] = position.board.points(move)
    drawn = _just_drawn(position)
    return [
        HeldTile(
            tile=tile,
            label=_label(tile, playable=bool(own), drawn=tile in drawn),
            plays=own,
            either=len(own) > 1 and len({_effect(position, play) for play in own}) == 1,
            drawn=tile in drawn,
        )
        for tile, own in plays.items()
    ]


def _label(tile: Tile, *, playable: bool, drawn: bool) -> str:
    if playable and drawn:
        return _("%(tile)s, playable, just drawn") % {"tile": tile}
    if playable:
        return _("%(tile)s, playable") % {"tile": tile}
    return _("%(tile)s, just drawn") % {"tile": tile} if drawn else str(tile)


def _just_drawn(position: Position) -> list[Tile]:
    """The tiles that the seat has drawn since it last played or passed."""
    drawn: list[Tile] = []
    for event, tile in position.events_with_draws():
        if event.seat == position.seat:
            drawn = [*drawn, tile] if tile else []
    return drawn


def _effect(position: Position, play: Play) -> Hashable:
    """All that a play's end can change. After a last tile, that is only what it scores."""
    if len(position.hand) == 1:
        return position.board.points(play)
    line = position.line.after(play)
    counted = line.end_pips if position.rules.fives else line.ends
    bare = (end in line.bare for end in ENDS)
    return tuple(sorted(zip(line.ends, counted, bare, strict=False)))
