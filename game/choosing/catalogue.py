"""The named games as players meet them: a line, a paragraph and a picture for each."""

from dataclasses import dataclass
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple, Self

from django.utils.translation import gettext_lazy as _

from game.engine.games import GAMES, Game
from game.engine.line import Line
from game.engine.moves import Play, parse_move
from game.engine.tiles import Tile, parse_tiles
from stats.choices import GameMode

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def line_of(plays: str, spinner: bool = False) -> Line:
    moves = map(parse_move, plays.split(","))
    return reduce(Line.after, [move for move in moves if isinstance(move, Play)], Line(spinner))


class Picture(NamedTuple):
    line: Line
    hand: list[Tile]
    caption: "StrOrPromise"

    @classmethod
    def of(cls, plays: str, hand: str, caption: "StrOrPromise", spinner: bool = False) -> Self:
        return cls(line_of(plays, spinner), parse_tiles(hand), caption)


@dataclass(frozen=True)
class Listing:
    mode: GameMode
    in_a_line: "StrOrPromise"
    about: "StrOrPromise"
    picture: Picture
    left_out: "StrOrPromise" = ""
    """For a regional game: the customs that our form of it does without."""

    @property
    def game(self) -> Game:
        return GAMES[self.mode]


BASICS = Picture.of(
    "5-5, 5-3 left, 6-5 right, 6-2 right",
    "4-2 6-1 3-0",
    _("The ends show 3 and 2. From this hand the 3-0 and the 4-2 fit, and the 6-1 does not."),
)

_LISTINGS = [
    Listing(
        GameMode.DRAW,
        _("The family game. When nothing fits, you draw."),
        _(
            "A player who is stuck takes tiles from the boneyard until one fits, so hands swell "
            "and shrink. The round’s winner scores the pips left in the other hands."
        ),
        Picture.of(
            "4-4, 4-2 left, 4-1 right, 6-1 right",
            "3-0 5-3 5-5",
            _("Nothing in this hand fits a 2 or a 6, so its player draws."),
        ),
    ),
    Listing(
        GameMode.BLOCK,
        _("No drawing. When nothing fits, you pass."),
        _(
            "You have only the hand that you were dealt. Rounds are short, and every pass tells "
            "the table which numbers that player lacks."
        ),
        Picture.of(
            "1-0, 2-1 left, 2-0 left, 0-0 right, 3-0 right, 4-3 right, 4-0 right, 5-0 right,"
            "6-5 right, 6-0 right",
            "",
            _("Both ends are blank and all seven blanks are down, so the round is blocked."),
        ),
    ),
    Listing(
        GameMode.FIVES,
        _("Score whenever the ends add up to 5, 10, 15 or 20."),
        _(
            "You score during the round as well as at its end, where the pips are rounded to the "
            "nearest five. A stuck player passes, unless you choose “Draw when stuck”."
        ),
        Picture.of(
            "6-4, 4-4 right, 6-3 left, 3-2 left",
            "",
            _("A double at an end counts both halves: 2 + 4 + 4 scores 10."),
        ),
    ),
    Listing(
        GameMode.AMERICAN,
        _("The American game: fives, with four ends to play on."),
        _(
            "All Fives with drawing and a spinner. The first double of the round is the spinner: "
            "once both its long sides are covered, its other two sides open too."
        ),
        Picture.of(
            "6-6, 6-3 right, 6-2 left, 6-5 up",
            "",
            _("2 + 3 + 5 scores 10. The fourth arm does not count until a tile lies on it."),
            spinner=True,
        ),
    ),
    Listing(
        GameMode.LATIN,
        _("The classic for two pairs, with the whole set dealt."),
        _(
            "When either partner goes out, the pair scores the pips in both opponents’ hands. "
            "A block goes to the pair with fewer pips, and the lead moves round the table."
        ),
        Picture.of(
            "6-6, 6-3 left, 6-1 right, 4-1 right",
            "2-2 5-0 5-2",
            _("If your partner goes out and the opponents are left with these, you score 16."),
        ),
        _(
            "This is one common form of the game. Some tables count the winners’ pips too, "
            "or play with a double-nine set."
        ),
    ),
    Listing(
        GameMode.DOMINICAN,
        _("To 200, with bonuses for a capicúa and for making everyone pass."),
        _(
            "The winners score every pip left at the table, and 25 for a capicúa. Making the "
            "other three pass earns 25 too. A block is settled between the player who made it "
            "and the next."
        ),
        Picture.of(
            "3-3, 5-3 left, 6-3 right, 6-2 right",
            "5-2",
            _("A capicúa: the last tile, 5-2, fits both ends."),
        ),
        _(
            "This is one common form of the game. Many tables also give a bonus for a pass on the "
            "opening tile, which you can tick."
        ),
    ),
    Listing(
        GameMode.JAMAICAN,
        _("A point a round, and first to six. Or hold out for six-love."),
        _(
            "Pips matter only in a block, which goes to the pair with the single lightest hand. "
            "In six-love you must win six rounds before the others win one, and that takes long."
        ),
        Picture.of(
            "6-1, 2-1 right, 6-2 right, 6-6 left, 6-3 left, 4-3 left, 6-4 left, 6-5 left,"
            "5-0 left, 6-0 left",
            "1-0",
            _("Blocked on sixes. If this is the lightest hand, it wins, whatever its partner has."),
        ),
        _(
            "This is one common form of the game. It leaves out the winners choosing which of "
            "them leads, “one all, play two”, and cut-throat."
        ),
    ),
    Listing(
        GameMode.BRAZILIAN,
        _("First to six. A finer last tile scores more."),
        _(
            "Each player gets six tiles, and four stay face down. Going out scores 1, or 2 with "
            "a double, 3 with a tile that fits both ends, and 4 with a double that fits both."
        ),
        Picture.of(
            "5-5, 5-3 left, 5-1 right, 3-1 right",
            "3-3",
            _("Going out with a double that fits both ends scores 4."),
        ),
        _(
            "This is one common form of the game. It leaves out a tie raising the next round’s "
            "worth, and the new deal for a hand of five doubles."
        ),
    ),
]
CATALOGUE: dict[str, Listing] = {listing.mode: listing for listing in _LISTINGS}
