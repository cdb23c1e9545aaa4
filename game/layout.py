"""Where each tile of a line lies, measured in short sides from the centre of the lead.

The right arm snakes downward in rows that run back and forth; the left arm is the same walk
turned half a circle. A tile's place depends only on the tiles before it, so none ever moves.
"""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from game.engine.line import Line
from game.engine.moves import End

# How far a row runs from the centre before it turns, on an upright and on a sideways screen.
NARROW_REACH = 5
WIDE_REACH = 11


class Facing(IntEnum):
    """Where a tile's outer half points, in clockwise quarter turns from downward."""

    DOWN = 0
    LEFT = 1
    UP = 2
    RIGHT = 3


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Point(NamedTuple):
    x: float
    y: float

    @property
    def box(self) -> Box:
        return Box(self.x - 0.5, self.y - 0.5, self.x + 0.5, self.y + 0.5)


class Place(NamedTuple):
    """A tile's centre, and the way it faces."""

    x: float
    y: float
    facing: Facing

    @property
    def box(self) -> Box:
        across, down = (1, 0.5) if self.facing % 2 else (0.5, 1)
        return Box(self.x - across, self.y - down, self.x + across, self.y + down)

    def opposite(self) -> "Place":
        return Place(-self.x, -self.y, Facing((self.facing + 2) % 4))


class Layout(NamedTuple):
    places: tuple[Place, ...]
    """In the order played."""
    ends: tuple[Point, ...]
    """The free square beside each open end, left and right."""
    bounds: Box
    earlier_bounds: Box
    """The bounds before the last tile was laid."""


class _Tip(Enum):
    IN_ROW = auto()
    ACROSS_ROW = auto()
    DROPPED = auto()


class _Arm:
    """Walks the right arm. `x` and `y` are the centre of the square that the next tile joins."""

    def __init__(self, reach: int, lead_is_double: bool) -> None:
        self.reach = reach
        self.x, self.y = (0.0 if lead_is_double else 0.5), 0.0
        self.heading = 1
        self.tip = _Tip.ACROSS_ROW if lead_is_double else _Tip.IN_ROW

    @property
    def must_turn(self) -> bool:
        return self.heading * self.x + 2.5 > self.reach

    @property
    def next_square(self) -> Point:
        if not self.must_turn:
            return Point(self.x + self.heading, self.y)
        return Point(self.x, self.y + (1.5 if self.tip == _Tip.ACROSS_ROW else 1))

    def lay_plain(self) -> Place:
        x, y = self.next_square
        if self.must_turn:
            self.y, self.heading, self.tip = y + 1, -self.heading, _Tip.DROPPED
            return Place(x, y + 0.5, Facing.DOWN)
        self.x, self.tip = x + self.heading, _Tip.IN_ROW
        return Place(x + self.heading / 2, y, Facing.RIGHT if self.heading > 0 else Facing.LEFT)

    def lay_double(self) -> Place:
        """A double never starts a turn, and may overhang the reach."""
        if self.tip == _Tip.DROPPED:
            place = Place(self.x, self.y + 1, Facing.RIGHT)
            self.x, self.y, self.tip = self.x + self.heading / 2, place.y, _Tip.IN_ROW
            return place
        self.x, self.tip = self.x + self.heading, _Tip.ACROSS_ROW
        return Place(self.x, self.y, Facing.DOWN)


def lay_out(line: Line, reach: int) -> Layout:
    bare = Box(-1, -1, 1, 1)
    if not line.laid:
        return Layout((), (), bare, bare)
    lead, *rest = line.laid
    left, right = _Arm(reach, lead.tile.is_double), _Arm(reach, lead.tile.is_double)
    places = [Place(0, 0, Facing.DOWN if lead.tile.is_double else Facing.RIGHT)]
    earlier = bare
    for laid in rest:
        if laid is rest[-1]:
            earlier = _bounds([*places, *_ends(left, right)])
        arm = left if laid.arm == End.LEFT else right
        place = arm.lay_double() if laid.tile.is_double else arm.lay_plain()
        places.append(place.opposite() if arm is left else place)
    ends = _ends(left, right)
    return Layout(tuple(places), ends, _bounds([*places, *ends]), earlier)


def _ends(left: _Arm, right: _Arm) -> tuple[Point, Point]:
    x, y = left.next_square
    return Point(-x, -y), right.next_square


def _bounds(parts: list[Place | Point]) -> Box:
    lefts, tops, rights, bottoms = zip(*(part.box for part in parts), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))
