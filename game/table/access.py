"""Who may see a match. To everyone else it does not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from game.models import ClosedMatch, Match, Seat
from game.play.invitations import tables_awaiting
from game.table.objections import hide_reported
from game.web.requests import go_to
from stats.players import find_player


def readable(request: HttpRequest, match_id: str) -> tuple[Match, Seat | None]:
    """For a page about a match: it, and the visitor's seat, which is None only once it is over."""
    match, seat = admitted(request, match_id)
    hide_reported(request, match)
    return match, seat


def admitted(request: HttpRequest, match_id: str) -> tuple[Match, Seat | None]:
    match = Match.load(match_id)
    if match is None:
        raise Http404
    seat = match.seat_of(find_player(request.user, request.session))
    if seat is None and not match.finished:
        raise Http404
    return match, seat


def seated(request: HttpRequest, match_id: str) -> Seat:
    _match, seat = admitted(request, match_id)
    if seat is None:
        raise Http404
    return seat


def redirect_when_missing(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """In place of a 404, an open table leads to its invitation, and a dropped one leads home."""

    @wraps(view)
    def redirecting(request: HttpRequest, match_id: str, *more: Any, **named: Any) -> HttpResponse:
        try:
            return view(request, match_id, *more, **named)
        except Http404:
            invited = Match.objects.filter(pk=match_id, state=Match.State.INVITED).exists()
            if invited and request.method != "POST":
                return go_to(request, reverse("join", args=[match_id]))
            if home := home_if_closed(request, match_id):
                return home
            raise

    return redirecting


def home_if_closed(request: HttpRequest, match_id: str) -> HttpResponse | None:
    """The address says why, since a cookie would tell only one of several tabs."""
    closed = ClosedMatch.objects.filter(pk=match_id).first()
    if closed is None:
        return None
    if closed.reason == ClosedMatch.Reason.NO_SHOW:
        player = find_player(request.user, request.session)
        again = tables_awaiting(player)
        if again and player != closed.closed_by_id:
            messages.info(request, _("A player did not start, so you have a new table."))
            return go_to(request, again[0].get_absolute_url())
    return go_to(request, reverse("home", query={"closed": match_id}))
