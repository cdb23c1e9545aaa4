"""A round written out as a score sheet, with the sum behind every point."""

from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from game.engine.line import Line
from game.engine.moves import Play
from game.engine.position import Scores, with_points
from game.engine.round import Ending
from game.engine.round import Round as RoundState
from game.engine.rules import Mode
from game.engine.tiles import Tile, total_pips


class Row(NamedTuple):
    seat: int
    move: str
    ends: str
    points: int
    scores: Scores


class Hand(NamedTuple):
    size: int
    tiles: tuple[Tile, ...] | None = None
    pips: int | None = None


@dataclass(frozen=True)
class Sheet:
    line: Line
    hands: list[Hand]
    rows: list[Row]
    start_scores: Scores
    scores: Scores
    ending: str

    @classmethod
    def of(cls, state: RoundState, match_over: bool) -> Self:
        """An operator may be a player too, so a round under way keeps its tiles face down."""
        face_up = match_over or state.outcome is not None
        hands = [
            Hand(len(hand), hand, total_pips(hand)) if face_up else Hand(len(hand))
            for hand in state.hands
        ]
        rows, scores = [], state.start_scores
        for after in islice(state.history(), 1, None):
            seat, move, _faced, points, drawn = after.events[-1]
            scores = with_points(scores, seat, points)
            text = f"{move} {drawn}" if drawn and face_up else str(move)
            ends = _ends_of(after) if isinstance(move, Play) else ""
            rows.append(Row(seat, text, ends, points, scores))
        if state.outcome and state.outcome.winner is not None and state.outcome.award:
            rows.append(
                Row(state.outcome.winner, _("award"), "", state.outcome.award, state.scores)
            )
        ending = _ending(state) if face_up else _("Under way. The hands show once it is over.")
        return cls(state.line, hands, rows, state.start_scores, state.scores, ending)


def _ends_of(state: RoundState) -> str:
    line = state.line
    if state.rules.mode != Mode.FIVES:
        return "{}, {}".format(*line.ends)
    if len(line.laid) == 1:
        return "{} + {} = {}".format(*line.ends, line.count)
    ends = zip(line.ends, line.end_pips, strict=True)
    parts = [str(number) if pips == number else f"2×{number}" for number, pips in ends]
    return "{} + {} = {}".format(*parts, line.count)


def _ending(state: RoundState) -> str:
    if state.outcome is None:
        return _("Resigned before the round was over.")
    how, winner, award = state.outcome
    if winner is None:
        return _("Blocked with equal hands, so nobody scores.")
    wording = {
        Ending.OUT: _(
            "Seat %(seat)s went out and scores %(award)s for the other hand’s %(pips)s pips."
        ),
        Ending.BLOCKED: _(
            "Blocked. Seat %(seat)s, with fewer pips, scores %(award)s for the other’s %(pips)s."
        ),
        Ending.TARGET: _("Seat %(seat)s reached the target in play, so the hands are not counted."),
    }[how]
    return wording % {"seat": winner, "award": award, "pips": total_pips(state.hands[1 - winner])}
