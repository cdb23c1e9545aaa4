"""An imagined round with every tile known, as a NumPy record that moves change in place."""

from typing import Any, TypeAlias

import numpy as np

from game.computer.compiled.jit import inlined
from game.engine.rules import KINDS

NOBODY = -1
UNDER_WAY, OUT, BLOCKED, TARGET = range(4)
NO_MOVE, PASS = -1, -2

TALLY = np.dtype(
    [
        ("scores", np.int16, 4),  # by side
        ("ending", np.int16),
        ("winner", np.int16),  # a seat, or NOBODY
        # The rest are by seat, and count from the position that is being searched.
        ("drawn", np.int16, 4),
        ("passes", np.int16, 4),
        ("next_move", np.int16, 4),  # a play, PASS or NO_MOVE
        ("next_points", np.int16, 4),
    ],
    align=True,
)
"""What has come of the round."""

NUMERIC_RULES = tuple(key for key, kind in KINDS.items() if kind in {int, bool})
"""A table has these as `Rules` does. The rules that are words become the flags below."""
FLAGS = ("block_by_side", "block_by_blocker", "awards_pips", "awards_own_pips", "awards_finish")

TABLE = np.dtype(
    [
        *((rule, np.int64) for rule in NUMERIC_RULES + FLAGS),
        # What everyone can see.
        ("line", np.int64),
        ("unplayed", np.int64),
        ("mover", np.int64),
        ("last_player", np.int64),
        ("boneyard_size", np.int64),
        ("hand_sizes", np.int64, 4),
        ("could_hold", np.int64, 4),  # the tiles that a seat's draws and passes leave possible
        ("shown", np.int8, (4, 8)),  # how often a seat has left each number open
        ("tally", TALLY),
        # What is hidden.
        ("hands", np.int64, 4),
        ("boneyard", np.int8, 28),  # drawn from the back
        ("styles", np.int8, 4),
        ("luck", np.int64),  # fixes a casual player's choices
        # Room for `list_plays` to write in.
        ("plays", np.int8, 28),
    ],
    align=True,
)
Table: TypeAlias = Any
"""A record of `TABLE`."""


@inlined
def side_of(table: Table, seat: int) -> int:
    return seat & 1 if table.partners else seat


@inlined
def seat_after(table: Table, seat: int) -> int:
    return seat + 1 if seat + 1 < table.players else 0
