"""The four levels, and the one function that chooses a move for any of them."""

import math
from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from importlib import import_module
from random import Random
from typing import Any

from game.computer.knowledge import Knowledge
from game.computer.settings import BOUNDS, Settings
from game.computer.traits import Traits, traits
from game.engine.moves import Move, Play
from game.engine.position import Position

__all__ = ["DEFAULTS", "Level", "Settings", "choose", "tuned", "warm_up"]


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"


_NORMAL = Settings(pips=1, doubles=6, points=3)
_HARD = Settings(pips=1, doubles=8, points=3, blocking=30, variety=4, follow_up=3, caution=3)

DEFAULTS = {
    Level.EASY: replace(_NORMAL, casual=0.85),
    Level.NORMAL: _NORMAL,
    Level.HARD: _HARD,
    Level.EXPERT: replace(_HARD, playouts=2000, inference=0.9),
}


def tuned(level: Level, overrides: Mapping[str, object]) -> Settings:
    """A level's defaults with whatever is usable in `overrides`, which any release may have stored."""
    changes: dict[str, Any] = {}
    for name, (least, most) in BOUNDS.items():
        value = overrides.get(name)
        if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
            changes[name] = Settings.__annotations__[name](min(max(value, least), most))
    return replace(DEFAULTS[level], **changes)


def choose(position: Position, settings: Settings, rng: Random) -> Move:
    if len(position.legal) == 1:
        return position.legal[0]
    plays = position.line.plays(position.hand)
    if rng.random() < settings.casual:
        return rng.choice(plays)
    return _weightiest(position, plays, settings, rng)


def warm_up() -> None:
    """Load the compiled search now, so that no player waits for it."""
    import_module("numba")


def _weightiest(
    position: Position, plays: tuple[Play, ...], settings: Settings, rng: Random
) -> Play:
    knowledge = Knowledge.of(position)
    weights = [getattr(settings, name) for name in Traits._fields]
    needed = position.rules.target - position.scores[position.seat]

    def merit(play: Play) -> tuple[bool, float, float]:
        found = traits(position, knowledge, play)
        weight = sum(trait * weight for trait, weight in zip(found, weights, strict=True))
        return found.points >= needed, weight, rng.random()

    return max(plays, key=merit)
