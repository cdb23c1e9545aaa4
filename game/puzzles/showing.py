"""A puzzle as its player sees it: on the table, in the calendar, and as a result to share."""

from calendar import Calendar
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from django.utils.formats import date_format, get_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.coach.grading import considered
from game.coach.lessons import lesson_of
from game.coach.verdict import Verdict, verdict_from
from game.engine.games import NAMED
from game.engine.moves import Play
from game.puzzles import bank
from game.puzzles.bank import Puzzle
from game.table import words
from game.table.drill import DrillView
from game.table.judged_play import JudgedPlay
from game.table.narrator import Narrator
from game.table.seating import imagined_seats
from game.table.table_view import Advice
from game.web.coach_turns import turn
from stats.choices import GameMode
from stats.models import PuzzleTry


def game_of(puzzle: Puzzle) -> str:
    return str(GameMode(NAMED[puzzle.position.rules].mode).label)


def puzzle_table(puzzle: Puzzle, play: Play | None = None, *, just_now: bool = False) -> DrillView:
    position = puzzle.position
    rules, seat = position.rules, position.seat
    narrator = Narrator(
        rules, imagined_seats(rules, seat, anticlockwise=NAMED[rules].anticlockwise), seat
    )
    table = DrillView.asking(position, narrator)
    if play is None:
        return table
    judged = JudgedPlay(position, verdict_on(puzzle.number, play), narrator)
    return table.answered(judged, just_now=just_now)


def nudged_table(puzzle: Puzzle, missed: Play) -> DrillView:
    """The puzzle again, with the habit that would solve it, and no tile of the answer's named."""
    values = {
        "play": words.placed(missed, puzzle.position.line),
        "lesson": _(lesson_of(verdict_on(puzzle.number, missed))),
    }
    return replace(
        puzzle_table(puzzle), advice=Advice(_("Not %(play)s. %(lesson)s Try once more.") % values)
    )


@lru_cache(256)
def verdict_on(number: int, play: Play) -> Verdict:
    """Remembered, because everyone tries the same few plays on the same day."""
    with turn():
        # A puzzle asks for the play that wins most, whatever a partner might expect.
        return verdict_from(considered(bank.puzzle(number).position).without_customs(), play)


def shared_result(puzzle: Puzzle, first: PuzzleTry, streak: int) -> list[str]:
    """Lines that name no tile."""
    values = {"game": game_of(puzzle), "number": puzzle.number}
    if first.day:
        title = _("Dominoes puzzle for %(day)s: %(game)s") % {
            **values,
            "day": date_format(first.day),
        }
    else:
        title = _("Dominoes puzzle %(number)s: %(game)s") % values
    lines = [title, _("🟩 Solved at the first try") if first.solved else _("🟥 This one beat me")]
    if first.on_the_day and streak > 1:
        run = ngettext("🔥 %(days)s day in a row", "🔥 %(days)s days in a row", streak)
        lines.append(run % {"days": streak})
    return lines


class Day(NamedTuple):
    date: date
    is_open: bool
    solved: bool | None
    """None if it has not been tried."""


def weeks(month: date, today: date, solved: Mapping[date | None, bool]) -> list[list[Day]]:
    # Django counts weekdays from Sunday, and Python from Monday.
    calendar = Calendar((get_format("FIRST_DAY_OF_WEEK") - 1) % 7)
    return [
        [Day(day, bank.FIRST_DAY <= day <= today, solved.get(day)) for day in week]
        for week in calendar.monthdatescalendar(month.year, month.month)
    ]
