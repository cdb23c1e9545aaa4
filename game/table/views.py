"""Playing at the table."""

from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.engine.errors import DominoesError
from game.live import presence
from game.live.news import news_of
from game.models import Match, Seat
from game.play import moves
from game.play.absence import come_back
from game.play.errors import StaleError
from game.play.hints import give_hint
from game.table import words
from game.table.access import admitted, redirect_when_missing, seated
from game.table.match_page import render_match
from game.table.objections import hide_reported
from game.table.replay import render_replay
from game.table.stale import Stale, harmless
from game.web.limits import rate_limit
from game.web.requests import HtmxRequest, whole_number
from stats.players import find_player


@require_safe
@redirect_when_missing
def show(request: HtmxRequest, match_id: str) -> HttpResponse:
    """With `seq`, htmx gets 204 while nothing has changed, unless it asks for the table `again`."""
    match, seat = admitted(request, match_id)
    if seat is None:
        hide_reported(request, match)
        return render_replay(request, match.round, None, len(match.round.events))
    presence.note_presence(seat)
    # A table that refreshes itself does not show that anyone is there. Opening it does.
    opened = not (request.htmx or "refreshed" in request.GET)
    try:
        match = moves.catch_up(come_back(seat) if seat.is_away and opened else match)
    except StaleError:
        raise Http404 from None
    if seat.is_away and "tile" in request.GET:
        return redirect(match)  # That tap was for taking the seat back.
    since = whole_number(request.GET.get("seq")) if request.htmx else None
    if since == match.seq and "again" not in request.GET:
        return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
    return render_match(request, match.all_seats[seat.number], since)


@never_cache
@require_safe
def news(request: HttpRequest, match_id: str) -> HttpResponse:
    player, latest = find_player(request.user, request.session), news_of([match_id])[match_id]
    if player is None or player not in latest.seat_ids:
        raise Http404
    presence.seen.add(latest.seat_ids[player])
    return JsonResponse(latest.message)


@require_POST
def move(request: HtmxRequest, match_id: str) -> HttpResponse:
    return act(request, match_id, lambda seat: moves.move(seat, request.POST.get("move", "")))


@rate_limit("hints")
@require_POST
def hint(request: HtmxRequest, match_id: str) -> HttpResponse:
    return act(request, match_id, give_hint)


@redirect_when_missing
def act(
    request: HtmxRequest,
    match_id: str,
    action: Callable[[Seat], Match | None],
    *,
    check_seq: bool = True,
) -> HttpResponse:
    """Do what a seated player asks, and answer with the table as it then stands.

    An action that reads the match afresh returns it.
    """
    seat = seated(request, match_id)
    presence.note_presence(seat)
    since, notice, stale = whole_number(request.POST.get("seq")), "", None
    try:
        if check_seq and since != seat.match.seq:
            raise StaleError
        seat = moves.catch_up(action(seat) or seat.match).all_seats[seat.number]
    except DominoesError as error:
        seat = seated(request, match_id)
        if isinstance(error, StaleError) and "X-Stale-Retry" in request.headers:
            stale = harmless(seat, request.POST.get("move", ""), since or 0)
        notice = "" if stale else words.refusal(error)
    if seat.match.finished:
        # The cookie lasts a year from the last match, however long that match took.
        request.session.modified = True
    if not request.htmx:
        messages.warning(request, notice)
        return redirect(seat.match)
    response = render_match(request, seat, since, notice)
    if stale == Stale.RETRY:
        response["X-Stale"] = stale
    return response
