"""A round's scores as a sum that a child could check."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine.board import Board
from game.engine.outcome import Ending, Finish, Outcome, counted_seats
from game.engine.rules import Award
from game.table import words


class Line(NamedTuple):
    label: str
    points: int


def gain(board: Board, outcome: Outcome, side: int) -> int:
    """How much the side's score has changed since the deal."""
    return outcome.scores(board)[side] - board.start_scores[side]


def lines(board: Board, outcome: Outcome, pips: Sequence[int]) -> list[Line]:
    """What the round's winners scored, which adds up to their `gain`."""
    if outcome.winner is None or outcome.wiped:
        return []
    found = [*_in_play(board, board.rules.side_of(outcome.winner))]
    if outcome.ending != Ending.TARGET:
        found += _award(board, outcome, outcome.winner, pips)
    return found


def _in_play(board: Board, side: int) -> Iterator[Line]:
    own = [event for event in board.events if board.rules.side_of(event.seat) == side]
    if fives := sum(event.points - event.bonus_points for event in own):
        yield Line(_("Fives scored in play"), fives)
    bonuses = Counter((event.bonus, event.bonus_points) for event in own)
    for (bonus, points), times in bonuses.items():
        if bonus:
            name = _(words.BONUSES[bonus].name)
            yield Line(f"{name}: {times} × {points}" if times > 1 else name, times * points)


def _award(board: Board, outcome: Outcome, winner: int, pips: Sequence[int]) -> Iterator[Line]:
    rules = board.rules
    if not rules.awards_pips:
        plain = rules.award == Award.POINT or outcome.finish == Finish.PLAIN
        yield Line(_("Winning the round") if plain else _("The last tile"), outcome.award)
        return
    terms = [str(pips[seat]) for seat in counted_seats(rules, winner) if pips[seat]]
    label = _("Pips left: %(sum)s") % {"sum": " + ".join(terms)} if terms[1:] else _("Pips left")
    yield Line(label, outcome.pips)
    if rounding := outcome.award - outcome.bonus - outcome.pips:
        yield Line(_("To the nearest five"), rounding)
    if outcome.bonus:
        yield Line(_("Capicúa"), outcome.bonus)
