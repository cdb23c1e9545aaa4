"""Stepping through a finished match."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.models import Round, Seat
from game.play.coach_turns import CoachBusyError
from game.table.reviews import marks
from game.table.seating import sitters_at
from game.table.stored import end_of
from game.table.view import TableView
from game.views.access import readable, whole_number
from game.views.rendering import HtmxRequest, render_table, shareable


@require_safe
def replay(request: HtmxRequest, match_id: str) -> HttpResponse:
    current, seat = readable(request, match_id)
    match = current.match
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
    rounds = match.rounds.count()
    round_ended = moves == len(states) - 1
    start = reverse("replay", args=[match.pk])

    def step(number: int, moves: int) -> str:
        return f"{start}?round={number}&move={moves}" if 1 <= number <= rounds else ""

    controls = {
        "here": step(number, moves),
        "round_start": step(number, 0) if moves else step(number - 1, 0),
        "back": step(number, moves - 1) if moves else step(number - 1, -1),
        "forward": step(number + 1, 0) if round_ended else step(number, moves + 1),
        "round_end": step(number + 1, -1) if round_ended else step(number, -1),
        "link": shareable(request, start),
    }
    viewer = seat.number if seat else None
    end = end_of(match) if round_ended and number == rounds else None
    table = TableView.of(
        states[moves],
        viewer,
        sitters_at(match, viewer),
        number=number,
        seen=max(moves - 1, 0) if request.htmx else moves,
        face_up=True,
        match_end=end and end._replace(absent=bool(seat and seat.absence)),
    )
    try:
        mistakes = marks(shown, moves, viewer)
    except CoachBusyError:
        mistakes = None
    return render_table(
        request,
        table,
        "game/table/replay.html",
        "game/table/replay_page.html",
        match=match,
        seal=shown.seal,
        url=match.get_absolute_url(),
        title=_("Replay"),
        replay=controls,
        marks=mistakes,
    )
