"""Who may see a match. To everyone else it does not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from game.models import ClosedMatch, Match, Seat
from game.web.requests import go_to
from stats.players import find_player


def readable(request: HttpRequest, match_id: str) -> tuple[Match, Seat | None]:
    """The match and the visitor's seat, which is None only if the match is finished."""
    match = Match.load(match_id)
    if match is None:
        raise Http404
    seat = match.seat_of(find_player(request.user, request.session))
    if seat is None and not match.finished:
        raise Http404
    return match, seat


def seated(request: HttpRequest, match_id: str) -> Seat:
    _match, seat = readable(request, match_id)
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
    if ClosedMatch.objects.filter(pk=match_id).exists():
        return go_to(request, reverse("home", query={"closed": match_id}))
    return None
