"""Playing at the table."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from game import play
from game.engine.errors import DominoesError
from game.friends.crossing import crossing
from game.models import Round, Seat
from game.play import waiting
from game.table import words
from game.views.access import readable, seated, whole_number, with_directions
from game.views.match import render_match
from game.views.rendering import HtmxRequest
from game.views.replay import render_replay


@require_safe
@with_directions
def show(request: HtmxRequest, match_id: str) -> HttpResponse:
    """With `seq`, htmx gets 204 while nothing has changed, unless it asks for the table `again`."""
    current, seat = readable(request, match_id)
    if seat is None:
        return render_replay(request, current, None, len(current.events))
    waiting.keep_in_touch(current.match)
    # A table that refreshes itself does not show that anyone is there. Opening it does.
    if seat.absence == Seat.Absence.AWAY and not request.htmx:
        waiting.come_back(seat)
        if "tile" in request.GET:
            return redirect(current.match)
        current, seat = seated(request, match_id)
    since = whole_number(request.GET.get("seq")) if request.htmx else None
    if since == current.match.seq and "again" not in request.GET:
        return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
    return render_match(request, current, seat, since)


@require_POST
def move(request: HtmxRequest, match_id: str) -> HttpResponse:
    text = request.POST.get("move", "")
    return act(request, match_id, lambda current, seat: play.move(current, seat, text))


@require_POST
def hint(request: HtmxRequest, match_id: str) -> HttpResponse:
    return act(request, match_id, play.hint)


@with_directions
def act(
    request: HtmxRequest,
    match_id: str,
    action: Callable[[Round, Seat], Round | None],
    *,
    check_seq: bool = True,
) -> HttpResponse:
    """Do what a seated player asks, and answer with the table as it then stands."""
    current, seat = seated(request, match_id)
    since, notice, crossed = whole_number(request.POST.get("seq")), "", None
    try:
        if check_seq and since != current.match.seq:
            raise play.StaleError
        current = action(current, seat) or current
    except DominoesError as error:
        current, seat = seated(request, match_id)
        if isinstance(error, play.StaleError) and "X-Stale-Retry" in request.headers:
            crossed = crossing(current, seat, request.POST.get("move", ""), since or 0)
        notice = "" if crossed else words.refusal(error)
    if current.match.finished:
        # The cookie lasts a year from the last match, however long that match took.
        request.session.modified = True
    if not request.htmx:
        messages.warning(request, notice)
        return redirect(current.match)
    response = render_match(request, current, current.match.all_seats[seat.number], since, notice)
    if crossed == "again":
        response["X-Stale"] = "retry"
    return response
