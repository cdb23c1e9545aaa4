"""The rules of a match, as data. Code asks what they do, and never which game they are."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any

from game.engine.errors import UnreadableError, gettext_noop, quoted
from game.engine.tiles import TILES

Scores = tuple[int, ...]
"""By side."""


class Lead(StrEnum):
    """Who leads after the first round."""

    WINNER = "winner"
    ROTATE = "rotate"


class Block(StrEnum):
    """What is compared when a round is blocked."""

    SIDE = "side"
    HAND = "hand"
    BLOCKER = "blocker"


class Award(StrEnum):
    """What winning a round is worth."""

    OPPONENTS = "opponents"
    ALL = "all"
    POINT = "point"
    FINISH = "finish"


RANGES = {
    "players": range(2, 5),
    "hand": range(5, 10),
    "capicua": range(101),
    "all_pass": range(101),
    "opening_pass": range(101),
    "target": range(1, 501),
}
LONGEST_LOVE = 6


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """Matches and records store these names and rely on these defaults, so neither may change."""

    players: int = 2
    partners: bool = False
    hand: int = 7
    draw: bool = False
    spinner: bool = False
    fives: bool = False
    lead: Lead = Lead.WINNER
    block: Block = Block.SIDE
    award: Award = Award.OPPONENTS
    capicua: int = 0
    all_pass: int = 0
    opening_pass: int = 0
    love: bool = False
    target: int

    def __post_init__(self) -> None:
        for key, allowed in RANGES.items():
            if getattr(self, key) not in allowed:
                raise _out_of_range(key, getattr(self, key))
        for clashes, cause in self._clashes():
            if clashes:
                raise UnreadableError(cause)

    def _clashes(self) -> Iterator[tuple[object, str]]:
        yield self.partners and self.players != 4, gettext_noop("partners need four players")
        yield (
            self.players * self.hand > len(TILES),
            gettext_noop("those hands need more than the 28 tiles in the set"),
        )
        yield (
            self.fives and not self.awards_pips,
            gettext_noop("scoring fives needs an award counted in pips"),
        )
        yield (
            (self.capicua or self.all_pass) and not self.awards_pips,
            gettext_noop("a capicúa or all-pass bonus needs an award counted in pips"),
        )
        yield (
            self.spinner and (self.capicua or self.award == Award.FINISH),
            gettext_noop("a spinner makes four ends, so going out on both ends cannot earn more"),
        )
        yield (
            self.block == Block.BLOCKER and self.sides > 2,
            gettext_noop("the blocker’s rule needs two players, or partners"),
        )
        if self.opening_pass:
            yield not self.partners, gettext_noop("an opening-pass bonus needs partners")
            yield self.draw, gettext_noop("an opening-pass bonus needs a game without drawing")
            yield (
                not self.awards_pips,
                gettext_noop("an opening-pass bonus needs an award counted in pips"),
            )
        if self.love:
            yield self.sides > 2, gettext_noop("six-love needs two players, or partners")
            yield self.award != Award.POINT, gettext_noop("six-love needs one point a round")
            yield self.lead != Lead.WINNER, gettext_noop("six-love needs the winner to lead")
            yield self.target > LONGEST_LOVE, gettext_noop("six-love needs a target of 6 at most")

    @property
    def sides(self) -> int:
        return 2 if self.partners else self.players

    @property
    def awards_pips(self) -> bool:
        return self.award in {Award.OPPONENTS, Award.ALL}

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def seats_of(self, side: int) -> range:
        return range(side, self.players, self.sides)

    def partner_of(self, seat: int) -> int | None:
        return self.seat_after(seat, 2) if self.partners else None

    def seat_after(self, seat: int, turns: int = 1) -> int:
        return (seat + turns) % self.players

    def turn_order(self, first: int) -> list[int]:
        """Every seat once, starting with `first`."""
        return [self.seat_after(first, turns) for turns in range(self.players)]

    def points(self, count: int) -> int:
        """What a play earns by making the open ends add up to `count`."""
        return count if self.fives and count % 5 == 0 else 0

    def rounded(self, pips: int) -> int:
        """What the pips counted at a round's end are worth."""
        return (pips + 2) // 5 * 5 if self.fives else pips

    def with_points(self, scores: Scores, seat: int, points: int) -> Scores:
        side = self.side_of(seat)
        return (*scores[:side], scores[side] + points, *scores[side + 1 :])


KINDS: dict[str, Any] = {field.name: field.type for field in fields(Rules)}
"""Each rule's type, by its key."""


def kind_of(key: str) -> Any:
    if key not in KINDS:
        raise UnreadableError(
            gettext_noop("unknown rule %(key)s; choose from %(keys)s"),
            key=quoted(key),
            keys=", ".join(KINDS),
        )
    return KINDS[key]


def parse_rule(key: str, text: str) -> Any:
    """A rule's value as a person types it, in a form or on a command line."""
    kind, word = kind_of(key), text.strip().lower()
    if kind is int:
        try:
            return int(word)
        except ValueError:
            raise _out_of_range(key, text) from None
    values: Mapping[str, object] = (
        {"true": True, "false": False} if kind is bool else {each.value: each for each in kind}
    )
    if word not in values:
        raise UnreadableError(
            gettext_noop("unknown %(key)s %(text)s; choose from %(values)s"),
            key=key,
            text=quoted(text),
            values=", ".join(values),
        )
    return values[word]


def _out_of_range(key: str, value: object) -> UnreadableError:
    return UnreadableError(
        gettext_noop("%(key)s must be a number from %(least)s to %(most)s, not %(value)s"),
        key=key,
        least=RANGES[key][0],
        most=RANGES[key][-1],
        value=quoted(value),
    )
