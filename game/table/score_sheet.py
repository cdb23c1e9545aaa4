"""A match's scores, round by round."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.round import RoundState
from game.table.endings import round_heading
from game.table.narrator import Narrator


class Row(NamedTuple):
    number: int
    heading: str
    """Empty for a round that has not ended."""
    scores: list[tuple[int, int]]
    """Each side's score after the round, and how much the round changed it."""


class ScoreSheet(NamedTuple):
    names: list[str]
    rows: list[Row]


def score_sheet(narrator: Narrator, rounds: Sequence[RoundState]) -> ScoreSheet:
    sides = narrator.sides
    rows = [
        Row(
            number,
            round_heading(narrator, played.board, played.outcome) if played.outcome else "",
            [(played.scores[n], played.scores[n] - played.board.start_scores[n]) for n in sides],
        )
        for number, played in enumerate(rounds, 1)
    ]
    return ScoreSheet([narrator.side_name(side) for side in sides], rows)
