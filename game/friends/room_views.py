"""An invitation: its link, its seats, and the room in which people wait for the start."""

from contextlib import suppress
from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from game.computer.levels import Level
from game.friends.forms import RoomForm
from game.live.presence import note_presence
from game.models import ClosedMatch, Match, Seat
from game.play import invitations, naming
from game.play.errors import RefusedError, StaleError
from game.table.access import home_if_closed, redirect_when_missing, seated
from game.table.objections import hide_reported
from game.table.rendering import render_page_or_part
from game.table.words import refusal
from game.web.limits import EVERY_METHOD, rate_limit
from game.web.requests import HtmxRequest, go_to, whole_number
from stats.players import enrol_player, find_player, name_guest, recognise_guest


@rate_limit("matches")
@never_cache
@require_http_methods(EVERY_METHOD)
def join(request: HtmxRequest, match_id: str) -> HttpResponse:
    """Only a POST takes a seat, so a chat app's preview of the link cannot."""
    match, notice, status = _invitation(match_id), "", HTTPStatus.OK
    if match:
        recognise_guest(request, [seat.player_id for seat in match.all_seats if seat.player_id])
    if match and request.method == "POST":
        status, notice = _sit_down(request, match)
        if status == HTTPStatus.OK:
            return redirect(match)
        match = _invitation(match_id)
    if match is None:
        return _gone(request, match_id)
    own = match.seat_of(find_player(request.user, request.session))
    if own and not (notice and match.invited):
        return redirect(match)
    if not match.invited:
        begun = _("Every seat is taken, and the match has begun.")
        return _closed(request, begun, status, public=match.policy.public, started=match)
    return _room(request, match, own, notice, status)


def _sit_down(request: HtmxRequest, match: Match) -> tuple[HTTPStatus, str]:
    form = RoomForm(match, request.POST)
    if not form.is_valid():
        return HTTPStatus.BAD_REQUEST, form.complaint
    if not match.invited:
        return HTTPStatus.CONFLICT, ""
    player = enrol_player(request)
    if "nickname" in request.POST:
        _rename(match, player, form.cleaned_data["nickname"])
    try:
        invitations.join(match.pk, player, form.cleaned_data["seat"])
    except RefusedError as error:
        return HTTPStatus.CONFLICT, refusal(error)
    return HTTPStatus.OK, ""


@never_cache
@require_http_methods(["GET", "POST"])
def seats(request: HtmxRequest, match_id: str) -> HttpResponse:
    """Change the seats, or show them. Once the match starts or the seat is lost, redirect."""
    player, notice = find_player(request.user, request.session), ""
    match = Match.load(match_id)
    if match and player and match.seat_of(player) and request.method == "POST":
        notice = _change_seats(request, match, player)
        match = Match.load(match_id)
    if match is None:
        return home_if_closed(request, match_id) or go_to(request, reverse("join", args=[match_id]))
    own, shown = match.seat_of(player), request.POST or request.GET
    if own:
        note_presence(own)
    elif request.method == "POST":
        return _to_what_became_of_the_seat(match_id)
    was_seated = "seated" in shown
    if request.htmx and match.invited and bool(own) == was_seated:
        unchanged = whole_number(request.GET.get("seq")) == match.seq
        return HttpResponse(status=204) if unchanged else _room(request, match, own, notice)
    if player and was_seated and not own:
        notice = _("You no longer have a seat at this table.")
    messages.warning(request, notice)
    return go_to(request, reverse("table" if own else "join", args=[match_id]))


def _change_seats(request: HtmxRequest, match: Match, player: int) -> str:
    """Why it could not be done, or nothing."""
    form = RoomForm(match, request.POST)
    if not form.is_valid():
        return form.complaint
    asked, seen = form.cleaned_data, whole_number(request.POST.get("seq"))
    try:
        if "nickname" in request.POST:
            _rename(match, player, asked["nickname"])
        elif asked["seat"] is not None:
            invitations.join(match.pk, player, asked["seat"])
        elif asked["free"] is not None:
            invitations.free_seat(match.pk, player, asked["free"], seen)
        elif asked["swap"] is not None:
            invitations.swap_seats(match.pk, player, asked["swap"], seen)
        elif "computer" in request.POST and match.invited:
            level = Level(asked["level"] or Level.NORMAL)
            invitations.seat_computers(match.pk, player, level, asked["computer"])
    except RefusedError as error:
        return refusal(error)
    return ""


def _rename(match: Match, player: int, nickname: str) -> None:
    name_guest(player, nickname)
    with suppress(StaleError):
        naming.rename(match.pk, player)


@require_POST
@redirect_when_missing
def cancel(request: HtmxRequest, match_id: str) -> HttpResponse:
    """The host cancels, and anyone else gives up their seat. A second tap gets the same answer."""
    player = find_player(request.user, request.session)
    if player is None:
        raise Http404
    try:
        invitations.stand_up(match_id, player)
    except RefusedError as error:
        started = seated(request, match_id).match
        messages.warning(request, refusal(error))
        return redirect(started)
    return _to_what_became_of_the_seat(match_id)


def _to_what_became_of_the_seat(match_id: str) -> HttpResponse:
    return redirect(reverse("seats", args=[match_id], query={"seated": ""}))


def _room(
    request: HtmxRequest,
    match: Match,
    own: Seat | None,
    notice: str,
    status: HTTPStatus = HTTPStatus.OK,
) -> HttpResponse:
    hide_reported(request, match)
    context = {"match": match, "seat": own, "notice": notice}
    return render_page_or_part(request, "friends/room.html", "friends/seats.html", context, status)


def _invitation(match_id: str) -> Match | None:
    match = Match.load(match_id)
    return match if match and match.policy.invitation else None


def _gone(request: HtmxRequest, match_id: str) -> HttpResponse:
    reasons = [ClosedMatch.Reason.EMPTIED, ClosedMatch.Reason.NO_SHOW]
    if ClosedMatch.objects.filter(pk=match_id, reason__in=reasons).exists():
        status = HTTPStatus.CONFLICT if request.method == "POST" else HTTPStatus.NOT_FOUND
        return _closed(request, _("Its players have gone."), status, public=True)
    return _closed(request, _("It was cancelled, or it has expired."), HTTPStatus.NOT_FOUND)


def _closed(
    request: HtmxRequest,
    message: str,
    status: HTTPStatus,
    *,
    public: bool = False,
    started: Match | None = None,
) -> HttpResponse:
    context = {"title": _("This invitation is closed"), "message": message, "started": started}
    page = "public/too_late.html" if public and settings.PUBLIC_TABLES else "site/error.html"
    return render(request, page, context, status=status)
