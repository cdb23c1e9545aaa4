"""The puzzles that `scripts/mine_puzzles.py` found, and which one belongs to which day."""

import json
from collections.abc import Collection
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from random import Random
from typing import NamedTuple, cast

from game.computer.levels import DEFAULTS, Level, search
from game.engine.games import NAMED
from game.engine.moves import Play, parse_move
from game.engine.position import Position
from game.engine.protocol import read_position, read_rules

FILE = Path(__file__).with_name("puzzles.jsonl")
FIRST_DAY = date(2026, 12, 1)
DAILY = 1100
"""The days go through this many lines, and then start again. Later lines are only for practice."""
CLOSED_DAYS = 300
"""For this long before its day, a puzzle cannot be opened."""
SPARED_DAYS = 365
"""For this long it is not offered, so that none closes while someone is thinking."""


class Puzzle(NamedTuple):
    number: int
    """Its line in the file, from 1."""
    position: Position
    answer: Play

    def solved_by(self, play: Play) -> bool:
        """The answer's tile on another end that is just like the answer's will do as well."""
        return play not in search(self.position, DEFAULTS[Level.EXPERT], 0).rivals(self.answer)


@cache
def _lines() -> list[str]:
    return FILE.read_text().splitlines()


def numbers() -> range:
    return range(1, len(_lines()) + 1)


@lru_cache(64)
def puzzle(number: int) -> Puzzle:
    data = json.loads(_lines()[number - 1])
    return Puzzle(number, read_position(data), cast(Play, parse_move(data["answer"])))


def number_for(day: date) -> int:
    return (day - FIRST_DAY).days % DAILY + 1


def is_due(number: int, today: date, days: int = CLOSED_DAYS) -> bool:
    return number <= DAILY and (number - number_for(today)) % DAILY <= days


def numbers_in(mode: str) -> list[int]:
    return [number for number, game in enumerate(_games(), 1) if game == mode]


@cache
def _games() -> list[str]:
    return [NAMED[read_rules(json.loads(line))].mode for line in _lines()]


def another(today: date, tried: Collection[int], rng: Random, mode: str = "") -> int:
    """One that is not due soon, and that is new to the player while any is."""
    among = numbers_in(mode) if mode else numbers()
    spare = [number for number in among if not is_due(number, today, SPARED_DAYS)]
    return rng.choice([number for number in spare if number not in tried] or spare)
