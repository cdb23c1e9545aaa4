"""How a round ends, who wins it, and what that is worth."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum, StrEnum
from typing import NamedTuple

from game.engine.board import Board
from game.engine.rules import Award, Block, Rules, Scores
from game.engine.tiles import Hand, total_pips


class Ending(StrEnum):
    OUT = "out"
    BLOCKED = "blocked"
    TARGET = "target"


class Finish(IntEnum):
    """The kind of last tile, by its worth where the award is `finish`."""

    PLAIN = 1
    DOUBLE = 2
    CAPICUA = 3
    DOUBLE_ON_BOTH = 4


class Outcome(NamedTuple):
    ending: Ending
    winner: int | None
    """A seat."""
    award: int = 0
    pips: int = 0
    """The pips that the award counts, before any rounding."""
    bonus: int = 0
    """The part of the award that is for a capicúa."""
    finish: Finish = Finish.PLAIN
    wiped: bool = False
    """Six-love: the winners had nothing, so both scores go back to 0."""

    def scores(self, board: Board) -> Scores:
        if self.wiped:
            return (0,) * board.rules.sides
        return board.rules.with_points(board.scores, self.winner or 0, self.award)


def outcome_of(board: Board, hands: Sequence[Hand]) -> Outcome | None:
    rules, seat = board.rules, board.last_player
    if seat is None:
        return None
    if board.scores[rules.side_of(seat)] >= rules.target:
        return Outcome(Ending.TARGET, seat)
    if hands[seat] and (board.can_draw or any(map(board.line.fits, hands))):
        return None
    pips = [total_pips(hand) for hand in hands]
    if not hands[seat]:
        return _won(board, pips, Ending.OUT, seat, _finish(board))
    winner = _block_winner(rules, pips, seat)
    if winner is None:
        return Outcome(Ending.BLOCKED, None)
    return _won(board, pips, Ending.BLOCKED, winner, Finish.PLAIN)


def block_weights(rules: Rules, pips: Sequence[int], blocker: int) -> dict[int, int]:
    """The pips that a block compares, by side."""
    weights = Counter[int]()
    for seat in compared_seats(rules, pips, blocker):
        weights[rules.side_of(seat)] += pips[seat]
    return weights


def compared_seats(rules: Rules, pips: Sequence[int], blocker: int) -> list[int]:
    """The hands whose pips settle a block."""
    if rules.block == Block.BLOCKER:
        return list(rules.turn_order(blocker)[:2])
    if rules.block == Block.SIDE:
        return list(range(rules.players))
    return [min(rules.seats_of(side), key=pips.__getitem__) for side in range(rules.sides)]


def counted_seats(rules: Rules, winner: int) -> list[int]:
    """The seats whose pips go into the award."""
    own = () if rules.award == Award.ALL else rules.seats_of(rules.side_of(winner))
    return [seat for seat in range(rules.players) if rules.awards_pips and seat not in own]


def _block_winner(rules: Rules, pips: Sequence[int], blocker: int) -> int | None:
    seats = rules.turn_order(blocker)
    if rules.block == Block.BLOCKER:
        return min(seats[:2], key=pips.__getitem__)
    weights = block_weights(rules, pips, blocker)
    side, *tied = (side for side, weight in weights.items() if weight == min(weights.values()))
    if tied:
        return None
    return min((seat for seat in seats if rules.side_of(seat) == side), key=pips.__getitem__)


def _finish(board: Board) -> Finish:
    tile = board.line.laid[-1].tile
    on_both = sorted(tile) == sorted(board.events[-1].ends)
    if tile.is_double:
        return Finish.DOUBLE_ON_BOTH if on_both else Finish.DOUBLE
    return Finish.CAPICUA if on_both else Finish.PLAIN


def _won(board: Board, pips: Sequence[int], ending: Ending, winner: int, finish: Finish) -> Outcome:
    rules = board.rules
    if rules.love and any(board.scores) and not board.scores[rules.side_of(winner)]:
        return Outcome(ending, winner, finish=finish, wiped=True)
    if not rules.awards_pips:
        award = finish.value if rules.award == Award.FINISH else 1
        return Outcome(ending, winner, award, finish=finish)
    counted = sum(pips[seat] for seat in counted_seats(rules, winner))
    bonus = rules.capicua if finish == Finish.CAPICUA else 0
    return Outcome(ending, winner, rules.rounded(counted) + bonus, counted, bonus, finish)
