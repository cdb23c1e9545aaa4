"""What differs from one match to another: mode, target and house rules."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from game.engine.errors import UnreadableError, quoted


class Mode(StrEnum):
    DRAW = "draw"
    BLOCK = "block"
    FIVES = "fives"


TARGETS = (50, 100, 150)
FIVES_DRAW = "fives-draw"


@dataclass(frozen=True, slots=True)
class Rules:
    mode: Mode
    target: int
    house_rules: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        if self.target not in TARGETS:
            raise UnreadableError(
                "unknown target %(target)s; choose 50, 100 or 150", target=quoted(self.target)
            )
        if unknown := self.house_rules - {FIVES_DRAW}:
            raise UnreadableError("unknown house rule %(rule)s", rule=quoted(min(unknown)))
        if self.house_rules and self.mode != Mode.FIVES:
            raise UnreadableError("the house rule fives-draw belongs to All Fives only")

    @classmethod
    def parse(cls, mode: str, target: int, house_rules: Iterable[str] = ()) -> Self:
        try:
            known_mode = Mode(mode.strip().lower())
        except ValueError:
            raise UnreadableError(
                "unknown mode %(mode)s; choose draw, block or fives", mode=quoted(mode)
            ) from None
        return cls(known_mode, target, frozenset(rule.strip().lower() for rule in house_rules))

    @property
    def draws(self) -> bool:
        """Whether a stuck player draws from the boneyard."""
        return self.mode == Mode.DRAW or FIVES_DRAW in self.house_rules

    def points(self, count: int) -> int:
        """What a play earns by making the open ends add up to `count`."""
        return count if self.mode == Mode.FIVES and count % 5 == 0 else 0

    def award(self, pips: int) -> int:
        """What a round's winner earns for the other hand's pips."""
        return (pips + 2) // 5 * 5 if self.mode == Mode.FIVES else pips
