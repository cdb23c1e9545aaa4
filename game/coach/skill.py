"""Points lost a choice: skill with the luck taken out, named by the level that loses as many."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from game.computer.levels import Level
from game.engine.games import FIVES_DRAW, GAMES, SEATINGS
from game.engine.rules import Rules

FILE = Path(__file__).with_name("levels.json")
"""Written by `scripts/measure_levels.py`."""
ENOUGH_CHOICES = 20

TABLES = {
    **{
        f"{mode} {seating}": game.changed(**SEATINGS[seating])
        for mode, game in GAMES.items()
        for seating in game.seatings
    },
    f"{FIVES_DRAW} two": GAMES["fives"].changed(draw=True),
}
"""Those at which the levels were measured, by mode and seating."""


def scale_of(rules: Rules) -> Rules:
    """The rules less how the match is won. Points lost compare only where these are the same."""
    return replace(rules, target=1, love=False)


def table_of(rules: Rules) -> str:
    """The measured table on the same scale as these rules; "" if there is none."""
    scale = scale_of(rules)
    return next((name for name, measured in TABLES.items() if scale_of(measured) == scale), "")


@cache
def levels_at(table: str) -> dict[Level, float]:
    """What each level loses a choice there, from Easy to Expert."""
    measured = json.loads(FILE.read_text()).get(table, {})
    return {Level(level): lost for level, lost in measured.items()}


def level_like(table: str, points_lost: float, choices: int) -> Level | None:
    """The level nearest to a player who lost this much in all, once there is enough to go by."""
    levels = levels_at(table)
    if choices < ENOUGH_CHOICES or not levels:
        return None
    return min(levels, key=lambda level: abs(levels[level] - points_lost / choices))
