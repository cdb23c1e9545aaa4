"""Moves, their notation, and the events they leave behind."""

import re
from enum import StrEnum
from typing import NamedTuple

from game.engine.errors import UnreadableError, gettext_noop, quoted
from game.engine.tiles import Tile, parse_tile


class End(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"

    @property
    def order(self) -> int:
        """Its place in a tuple of ends."""
        return ENDS.index(self)


ENDS = tuple(End)


class Play(NamedTuple):
    """A tile laid on an end; the lead has no end."""

    tile: Tile
    end: End | None = None

    def __str__(self) -> str:
        return f"{self.tile} {self.end}" if self.end else str(self.tile)


class Stuck(StrEnum):
    """What a player does when no tile fits."""

    DRAW = "draw"
    PASS = "pass"  # noqa: S105


Move = Play | Stuck


class Bonus(StrEnum):
    """What a play can be rewarded for, apart from its count. No play earns two."""

    ALL_PASS = "all-pass"  # noqa: S105
    OPENING_PASS = "opening pass"  # noqa: S105


class Event(NamedTuple):
    """A move as everyone saw it, so a draw does not name its tile."""

    seat: int
    move: Move
    ends: tuple[int, ...]
    """The open numbers that the player faced; empty for the lead."""
    points: int = 0
    bonus: Bonus | None = None
    bonus_points: int = 0
    """The part of `points` that is for the bonus."""

    @property
    def all_pass(self) -> int:
        return self.bonus_points if self.bonus == Bonus.ALL_PASS else 0


_PLAY = re.compile(r"(\d+-\d+)(left|right|up|down)?")


def parse_move(text: str) -> Move:
    bare = "".join(text.lower().split())
    if bare in {Stuck.DRAW, Stuck.PASS}:
        return Stuck(bare)
    if play := _PLAY.fullmatch(bare):
        return Play(parse_tile(play[1]), End(play[2]) if play[2] else None)
    raise UnreadableError(
        gettext_noop("%(text)s is not a move; write 6-4, 6-4 left, 6-4 right, draw or pass"),
        text=quoted(text),
    )
