"""The list of tables, and what a player may do while waiting at one."""

from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.models import Match
from game.play import invitations, pairing
from game.play.errors import RefusedError
from game.public.listing import Tables
from game.table.access import redirect_when_missing, seated
from game.table.match_page import render_match
from game.table.words import refusal
from game.web.requests import HtmxRequest
from stats.players import find_player


@never_cache
@require_safe
def tables(request: HtmxRequest) -> HttpResponse:
    """A script asks for the lists alone, or with `others` for where else a player could sit."""
    if not settings.PUBLIC_TABLES:
        raise Http404
    part = "public/others.html" if "others" in request.GET else "public/lists.html"
    page = part if request.htmx else "public/tables.html"
    return render(request, page, {"tables": Tables(request)})


@require_POST
@redirect_when_missing
def fill(request: HtmxRequest, match_id: str) -> HttpResponse:
    return _before_the_start(request, match_id, pairing.fill) or redirect("table", match_id)


@require_POST
@redirect_when_missing
def leave(request: HtmxRequest, match_id: str) -> HttpResponse:
    """A second tap, which finds the seat given up, gets the same answer."""
    match, player = Match.load(match_id), find_player(request.user, request.session)
    left_already = match and match.invited and not match.seat_of(player)
    if not left_already and (refused := _before_the_start(request, match_id, invitations.stand_up)):
        return refused
    messages.info(request, _("You have left the table."))
    return redirect("home")


def _before_the_start(
    request: HtmxRequest, match_id: str, change: Callable[[str, int], None]
) -> HttpResponse | None:
    """If it is refused, the table as it stands, with the cause."""
    try:
        change(match_id, seated(request, match_id).player_id or 0)
    except RefusedError as error:
        response = render_match(request, seated(request, match_id), notice=refusal(error))
        response.status_code = HTTPStatus.CONFLICT
        return response
    return None
