"""The best move from a player's own seat, and why."""

from typing import NamedTuple

from game.coach.facts import BLOCKS, blocks
from game.coach.reasons import Reason
from game.coach.verdict import judge
from game.engine.errors import IllegalMoveError, gettext_noop
from game.engine.moves import Move, Play, Stuck
from game.engine.position import Position

STUCK = {
    Stuck.DRAW: gettext_noop("Nothing in your hand fits, so you draw."),
    Stuck.PASS: gettext_noop("Nothing in your hand fits, so you pass."),
}
GOES_OUT = gettext_noop("It is your last tile, so it wins the round.")
ONLY_TILE = gettext_noop("It is the only tile you can play.")
ALL_THE_SAME = gettext_noop("Every play that you have comes to the same.")


class Hint(NamedTuple):
    move: Move
    reasons: tuple[Reason, ...]


def hint(position: Position) -> Hint:
    if not position.legal:
        raise IllegalMoveError(gettext_noop("it is not your turn"))
    first = position.legal[0]
    if not isinstance(first, Play):
        return Hint(first, (Reason(STUCK[first], {}),))
    verdict = judge(position)
    if verdict.reasons:
        return Hint(verdict.best.play, verdict.reasons)
    tiles = {move.tile for move in position.legal if isinstance(move, Play)}
    why = GOES_OUT if len(position.hand) == 1 else ONLY_TILE if len(tiles) == 1 else ALL_THE_SAME
    play = verdict.best.play
    blocking = [Reason(BLOCKS, {"play": str(play)})] if blocks(position, play) else []
    return Hint(play, (Reason(why, {}), *blocking))
