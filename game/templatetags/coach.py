"""The coach's corners of the home and stats pages, and the way its sentences show tiles."""

import re
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from game.coach import puzzles
from game.table.progress import progress
from game.table.puzzles import game_of
from stats.days import today_for
from stats.players import find_player
from stats.puzzles import PuzzleRecord, first_try

register = template.Library()


@register.filter
def with_tiles(sentence: str) -> SafeString:
    """Sets each tile's name apart from the figures around it."""
    return mark_safe(re.sub(r"\b[0-6]-[0-6]\b", r"<b>\g<0></b>", escape(sentence)))  # noqa: S308


@register.inclusion_tag("game/coach/home_card.html")
def puzzle_card(request: HttpRequest) -> dict[str, Any]:
    player, today = find_player(request.user, request.session), today_for(request)
    puzzle = puzzles.puzzle(puzzles.number_for(today))
    return {
        "game": game_of(puzzle),
        "tiles": sorted(puzzle.position.hand)[:3],
        "first": first_try(player, puzzle.number, today),
        "record": PuzzleRecord.of(player, today),
        "today": today,
    }


@register.inclusion_tag("game/coach/stats.html")
def coach_stats(request: HttpRequest) -> dict[str, Any]:
    player, today = find_player(request.user, request.session), today_for(request)
    return {"plots": progress(player), "record": PuzzleRecord.of(player, today), "today": today}
