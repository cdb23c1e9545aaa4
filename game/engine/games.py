"""The named games. Each is a row of rules, with the tables and targets that it offers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from game.engine.errors import UnreadableError, gettext_noop, quoted
from game.engine.rules import Award, Block, Lead, Rules

SHORT_HAND = 5

SEATINGS: dict[str, dict[str, Any]] = {
    "two": {"players": 2, "partners": False},
    "three": {"players": 3, "partners": False},
    "four": {"players": 4, "partners": False},
    "partners": {"players": 4, "partners": True},
}


def seating_of(rules: Rules) -> str:
    own = {"players": rules.players, "partners": rules.partners}
    return next(name for name, seating in SEATINGS.items() if seating == own)


@dataclass(frozen=True)
class Game:
    mode: str
    rules: Rules
    """At its first table, and to its first target."""
    other_targets: tuple[int, ...] = ()
    partners_hand: int = SHORT_HAND
    """The hand that partners get in a game that is also played by two."""
    extras: Mapping[str, Any] = field(default_factory=dict)
    """Rules that some tables add, with their usual values. The game keeps its name."""
    anticlockwise: bool = False
    """The way that turns run on the screen."""

    @property
    def targets(self) -> tuple[int, ...]:
        return self.rules.target, *self.other_targets

    @property
    def seatings(self) -> tuple[str, ...]:
        return ("partners",) if self.rules.partners else tuple(SEATINGS)

    def changed(self, **changes: Any) -> Rules:
        """The rules with some changed. Partners bring four players, and players their hand."""
        partners = changes.get("partners", self.rules.partners)
        players = changes.get("players", 4 if partners else self.rules.players)
        hand = self.rules.hand
        if players > self.rules.players:
            hand = self.partners_hand if partners else SHORT_HAND
        return replace(self.rules, **{"players": players, "hand": hand, **changes})

    def offered(self) -> Iterator[Rules]:
        """Every set of rules that goes by this game's name."""
        for seating in self.seatings:
            for target in self.targets:
                usual = self.changed(**SEATINGS[seating], target=target)
                yield usual
                yield from (replace(usual, **{key: value}) for key, value in self.extras.items())


def _for_partners(
    mode: str, targets: tuple[int, ...], extras: Mapping[str, Any] | None = None, **rules: Any
) -> Game:
    first = Rules(players=4, partners=True, target=targets[0], **rules)
    return Game(mode, first, targets[1:], extras=extras or {}, anticlockwise=True)


_ROWS = [
    Game("draw", Rules(draw=True, target=50), (100, 150)),
    Game("block", Rules(target=50), (100, 150), partners_hand=7),
    Game("fives", Rules(fives=True, target=100), (50, 150)),
    Game("american", Rules(draw=True, spinner=True, fives=True, target=150), (100, 250)),
    _for_partners("latin", (100, 200), lead=Lead.ROTATE),
    _for_partners(
        "dominican",
        (200, 100, 500),
        block=Block.BLOCKER,
        award=Award.ALL,
        capicua=25,
        all_pass=25,
        extras={"opening_pass": 25},
    ),
    _for_partners("jamaican", (6,), block=Block.HAND, award=Award.POINT, extras={"love": True}),
    _for_partners("brazilian", (6,), hand=6, block=Block.HAND, award=Award.FINISH),
]
GAMES = {game.mode: game for game in _ROWS}

PLAIN_MODES = ("draw", "block", "fives")
PLAIN_TARGETS = (50, 100, 150)
FIVES_DRAW = "fives-draw"


def parse_game(mode: str) -> Game:
    try:
        return GAMES[mode.strip().lower()]
    except KeyError:
        raise UnreadableError(
            gettext_noop("unknown mode %(mode)s; choose from %(modes)s"),
            mode=quoted(mode),
            modes=", ".join(GAMES),
        ) from None


PLAIN: dict[Rules, tuple[str, tuple[str, ...]]] = {
    GAMES[mode].changed(target=target, **changes): (mode, house_rules)
    for target in PLAIN_TARGETS
    for mode, house_rules, changes in [
        *((mode, (), {}) for mode in PLAIN_MODES),
        ("fives", (FIVES_DRAW,), {"draw": True}),
    ]
}
"""The plain games for two, each with the mode and house rules that format 1 calls it by."""

NAMED: dict[Rules, Game] = {
    **{rules: game for game in _ROWS for rules in game.offered()},
    **{rules: GAMES[mode] for rules, (mode, _) in PLAIN.items()},
}
"""The game that some rules are. Any others are custom."""
