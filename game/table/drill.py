"""One position to choose a play in, on the real table: a puzzle, or a mistake tried again."""

from dataclasses import dataclass, replace
from typing import Any, Self

from django.http import HttpResponse
from django.utils.functional import cached_property

from game.engine.errors import IllegalMoveError, gettext_noop
from game.engine.moves import Play, parse_move
from game.engine.position import Position
from game.engine.tiles import without
from game.table.drawing import DrawnLine, draw
from game.table.judged_play import JudgedPlay
from game.table.narrator import Narrator
from game.table.preferences import Preferences
from game.table.rendering import render_table
from game.table.table_view import TableView
from game.web.requests import HtmxRequest


def chosen_play(position: Position, text: str) -> Play:
    """Refuses what the table would, in the same words."""
    move = parse_move(text)
    position.board.after(move, position.hand)
    if not isinstance(move, Play):
        raise IllegalMoveError(gettext_noop("there is no tile to play here"))
    return move


@dataclass(frozen=True)
class DrillView(TableView):
    """Built from a position alone, so it holds no tile that the player could not see."""

    judged: JudgedPlay | None = None

    @classmethod
    def asking(cls, position: Position, narrator: Narrator, number: int = 1) -> Self:
        return cls(position.board, narrator, position, number, seen=len(position.board.events))

    def answered(self, judged: JudgedPlay, *, just_now: bool = True) -> Self:
        before, play = judged.position, judged.verdict.played.play
        board, hand = before.board.after(play), without(before.hand, play.tile)
        after = replace(before, board=board, hand=hand, legal=())
        seen = len(board.events) - just_now
        return replace(self, board=board, position=after, judged=judged, seen=seen)

    @cached_property
    def line(self) -> DrawnLine:
        judged = self.judged
        return judged.line if judged and judged.verdict.reply else draw(self.board.line)


def render_drill(
    request: HtmxRequest, table: DrillView, part: str, page: str, url: str, **context: Any
) -> HttpResponse:
    """What the player knows is shown whatever their settings."""
    preferences = replace(Preferences.of(request), counting=True)
    context |= {"table_url": url, "action": url, "judged": table.judged, "preferences": preferences}
    return render_table(request, table, part, page, **context)
