"""Stepping through a finished match."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.models import Round, Seat
from game.table.access import readable
from game.table.rendering import render_table
from game.table.stored import end_at, narrator_of
from game.table.table_view import TableView
from game.web.requests import HtmxRequest, shareable, whole_number


@require_safe
def replay(request: HtmxRequest, match_id: str) -> HttpResponse:
    match, seat = readable(request, match_id)
    if not match.finished:
        return redirect(match)
    shown = get_object_or_404(match.rounds, number=whole_number(request.GET.get("round")) or 1)
    return render_replay(request, shown, seat, whole_number(request.GET.get("move")) or 0)


def render_replay(
    request: HtmxRequest, shown: Round, seat: Seat | None, moves: int
) -> HttpResponse:
    """A finished match, `moves` moves into one of its rounds; a negative count is from the end."""
    match, number = shown.match, shown.number
    states = list(shown.state.history())
    moves = min(moves, len(states) - 1) if moves >= 0 else max(len(states) + moves, 0)
    round_ended = moves == len(states) - 1
    start = reverse("replay", args=[match.pk])

    def step(number: int, moves: int) -> str:
        return f"{start}?round={number}&move={moves}" if 1 <= number <= match.round_number else ""

    controls = {
        "here": step(number, moves),
        "round_start": step(number, 0) if moves else step(number - 1, 0),
        "back": step(number, moves - 1) if moves else step(number - 1, -1),
        "forward": step(number + 1, 0) if round_ended else step(number, moves + 1),
        "round_end": step(number + 1, -1) if round_ended else step(number, -1),
        "link": shareable(request, start),
    }
    table = TableView.of(
        states[moves],
        narrator_of(shown, seat.number if seat else None),
        number=number,
        seen=max(moves - 1, 0) if request.htmx else moves,
        face_up=True,
        match_end=end_at(shown, states[moves]),
    )
    return render_table(
        request,
        table,
        "table/replay.html",
        "table/replay_page.html",
        match=match,
        shown=shown,
        seal=shown.seal,
        table_url=match.get_absolute_url(),
        title=_("Replay"),
        replay=controls,
    )
