"""A stored match's table as one of its players sees it."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse

from game.models import Seat
from game.table.hints import hint_for
from game.table.objections import hide_reported
from game.table.rendering import render_page_or_part, render_table
from game.table.stored import table_of
from game.table.turn_clock import TurnClock
from game.web.requests import HtmxRequest
from stats.choices import Opponent
from stats.ladder import rung_taken
from stats.records import record_of

NEXT_LEVEL: dict[str, Opponent] = {
    Opponent.EASY: Opponent.NORMAL,
    Opponent.NORMAL: Opponent.HARD,
    Opponent.HARD: Opponent.EXPERT,
}


def render_match(
    request: HtmxRequest, seat: Seat, since: int | None = None, notice: str = ""
) -> HttpResponse:
    """`since` is the `seq` that the player's table last showed, if they have one open."""
    match = seat.match
    hide_reported(request, match)
    context: dict[str, Any] = {"match": match, "seat": seat, "notice": notice}
    if match.invited:
        return render_page_or_part(request, "friends/room.html", "friends/seats.html", context)
    url, table = match.get_absolute_url(), table_of(match.round, seat, _seen(request, seat, since))
    # A hint is for one turn, so a table that has moved on has none yet.
    if since in {None, match.seq} and (advice := hint_for(seat, table)):
        table = replace(table, advice=advice)
    context |= {
        "clock": TurnClock.of(match),
        "seal": match.round.seal,
        "table_url": url,
        "action": f"{url}move/",
        "follows": since is not None and table.seen is not None,
    }
    if match.finished:
        record = record_of(seat.player_id, match.counted_mode, match.opponent, match.seating)
        context |= {"record": record, "hints": seat.hints.count()}
        if seat.won:
            context["ladder"] = rung_taken(seat.player_id, match.pk, match.counted_mode)
        if seat.won and not match.policy.company:
            context["next_level"] = NEXT_LEVEL.get(match.opponent)
    return render_table(request, table, "table/match.html", "table/match_page.html", **context)


def _seen(request: HtmxRequest, seat: Seat, since: int | None) -> int | None:
    """A page that opens on a match that the player has yet to move in starts with the deal."""
    current = seat.match.round
    if since is not None:
        return current.moves_seen_at(since)
    opening = not (request.htmx or request.GET or seat.has_moved or seat.match.finished)
    return None if opening else len(current.events)
