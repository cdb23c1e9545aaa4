"""Three set deals under the real rules, one sentence for each move."""

from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from game.engine.games import GAMES, SHORT_HAND
from game.engine.moves import Move, parse_move
from game.engine.round import RoundState
from game.engine.tiles import TILES, parse_tiles

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Moment(NamedTuple):
    state: RoundState
    sentence: "StrOrPromise"
    move: Move | None
    """What the learner is asked to do, unless there is only something to read."""


def _deal(
    mode: str, tiles: str, moves: str, *stops: tuple[int, "StrOrPromise"]
) -> Iterator[Moment]:
    """`tiles` is the learner's hand, the opponent's, and the boneyard's top. The opponent leads.

    Each stop is a number of moves made, and what is said there.
    """
    first = parse_tiles(tiles)
    deal = (*first, *(tile for tile in TILES if tile not in first))
    dealt = RoundState.start(GAMES[mode].changed(hand=SHORT_HAND), deal, leader=1)
    played = list(map(parse_move, moves.split(",")))
    states = list(accumulate(played, RoundState.after, initial=dealt))
    for made, sentence in stops:
        yield Moment(states[made], sentence, played[made] if made < len(played) else None)


MOMENTS = [
    *_deal(
        "draw",
        "5-3 4-4 5-1 5-0 0-0  6-3 5-4 6-2 3-2 6-0  2-1 3-3 2-2 4-3",
        "6-3, 5-3 right, 5-4 right, 4-4 right, 6-2 left, draw, 2-1 left, draw, draw, draw,"
        "4-3 right, 5-1 left, 3-2 right, 5-0 left, 2-2 right, 0-0 left",
        (1, _("The line ends in a 6 and a 3, so play your tile that has a 3.")),
        (3, _("Play your 4-4: a tile with equal halves is a double, and it lies crosswise.")),
        (5, _("You have no 2 and no 4, so draw from the boneyard, the tiles left face down.")),
        (6, _("You drew a tile that fits, and a tile that fits must be played.")),
        (11, _("Rabbit had to draw three tiles, and you can play on the 1.")),
        (13, _("Tiles that fit glow, so play on: the first with an empty hand wins.")),
        (15, _("A blank matches a blank, so lay your last tile and go out.")),
        (16, _("You went out, so you score the other hand’s 12 dots, which are called pips.")),
    ),
    *_deal(
        "block",
        "2-1 3-0 0-0 4-0 3-3  6-6 6-2 5-5 5-4 4-4",
        "6-6, pass, 6-2 right, 2-1 right",
        (1, _("In Block nobody draws. You have no 6, so pass.")),
        (3, _("Now there is a 2 to play on.")),
        (
            4,
            _("Nobody can play: that is a block. The lighter hand wins, and yours is 13 to 27."),
        ),
    ),
    *_deal(
        "fives",
        "6-1 5-3 4-2 2-0 4-4  6-3 5-1 6-4 5-2 1-0",
        "6-3, 6-1 left, 5-1 left, 5-3 right",
        (3, _("In All Fives, ends that add up to 5, 10 or 15 score: play your 5-3 on the 3.")),
        (4, _("5 + 5 scores 10, and now you know enough for a real match.")),
    ),
]
