"""What has happened since a table was last sent, as steps for its script to play out in turn."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from game.engine.board import Board
from game.engine.moves import Play, Stuck
from game.engine.tiles import Tile
from game.table import words
from game.table.drawing import draw
from game.table.narrator import Narrator, runs

Json = dict[str, Any]

BIG_COUNT = 15


def steps_since(
    board: Board, drawn: Sequence[Tile | None], narrator: Narrator, seen: int | None
) -> Json:
    """From `seen` moves into the round, or with None from its deal.

    Each step is a play, a pass or a run of draws. It has the `frame` that it leaves behind, and
    `start` is the frame before the first. `drawn` has any tile that the viewer drew, by event.
    """
    boards, done = board.history(), seen or 0
    start, steps = boards[done], []
    for run in runs(board.events[done:]):
        (seat, move, _ends, points, bonus, _part), done = run[0], done + len(run)
        tiles = [move.tile] if isinstance(move, Play) else drawn[done - len(run) : done]
        step = {
            "seat": seat,
            "kind": "play" if isinstance(move, Play) else move,
            # Another seat's draws are there as nulls.
            "tiles": [tile and str(tile) for tile in tiles],
            "said": narrator.last_turn(board.events[:done]),
            "heard": narrator.logged(board.events[:done]),
            "frame": _frame(boards[done]),
        }
        if points:
            step["points"] = f"+{points}"
        if bonus or points >= BIG_COUNT:
            called = _(words.BONUSES[bonus].banner) if bonus else _("Big count! +%(points)s")
            step["banner"] = called % {"points": points}
        steps.append(step)
    script = {"dealt": seen is None, "start": _frame(start), "steps": steps}
    if board.line.spinner and not start.line.spinner:
        script["spinner"] = _before_spinner(boards)
    return script


def passers(board: Board) -> list[int]:
    """The seats whose last turn was a pass."""
    last = {event.seat: event.move for event in board.events}
    return [seat for seat, move in last.items() if move == Stuck.PASS]


def _frame(board: Board) -> Json:
    return {
        "turn": board.turn,
        "scores": board.scores,
        "hands": board.hand_sizes,
        "passed": passers(board),
        "boneyard": board.boneyard_size,
        "count": words.count(board.line) if board.rules.fives else "",
        "view": draw(board.line).style,
    }


def _before_spinner(boards: list[Board]) -> dict[str, str]:
    """Where the tiles lay until the spinner came and the line was laid out again round it."""
    line = next(board.line for board in reversed(boards) if not board.line.spinner)
    return {str(drawn.laid.tile): drawn.style for drawn in draw(line).tiles}
