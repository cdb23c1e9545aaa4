"""What only a table of friends needs: talk, waiting for the quiet, rematches and notices."""

from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.friends import talk
from game.friends.notices import Notices
from game.models import Match, Reaction, Seat
from game.play import absence, timeouts
from game.play import rematch as rematches
from game.play.errors import RefusedError
from game.table.access import seated
from game.table.views import act
from game.table.words import refusal
from game.web.limits import rate_limit
from game.web.requests import HtmxRequest, whole_number


@never_cache
@require_safe
def notice(request: HttpRequest) -> HttpResponse:
    notices = Notices(request, request.GET.get("besides", ""))
    return render(request, "friends/notice.html", {"notice": notices.first})


@require_POST
def react(request: HtmxRequest, match_id: str) -> HttpResponse:
    """The table is not drawn again, since its player may be half way through a move."""
    seat, said = seated(request, match_id), request.POST.get("reaction", "").strip().lower()
    status, complaint = HTTPStatus.NO_CONTENT, ""
    if said not in Reaction.Phrase.values or not seat.match.policy.company:
        status, complaint = HTTPStatus.BAD_REQUEST, _("That cannot be said at this table.")
    else:
        try:
            talk.react(seat, Reaction.Phrase(said))
        except RefusedError as error:
            status, complaint = HTTPStatus.TOO_MANY_REQUESTS, refusal(error)
    if request.htmx:
        return HttpResponse(complaint, "text/plain; charset=utf-8", status)
    messages.warning(request, complaint)
    return redirect(seat.match)


@require_POST
def time_out(request: HtmxRequest, match_id: str, action: timeouts.TimeoutAction) -> HttpResponse:
    def use(seat: Seat) -> None:
        timeouts.time_out(seat, action)
        if action == timeouts.TimeoutAction.CALL_OFF:
            raise Http404  # There is no table now, and that leads home.

    return act(request, match_id, use)


@require_POST
def come_back(request: HtmxRequest, match_id: str) -> HttpResponse:
    return act(request, match_id, absence.come_back, check_seq=False)


@rate_limit("matches")
@require_POST
def rematch(request: HtmxRequest, match_id: str) -> HttpResponse:
    def answer(seat: Seat) -> Match:
        if "decline" in request.POST:
            return rematches.decline(seat)
        if "start" in request.POST:
            return rematches.start_without_the_rest(seat)
        return rematches.ask(seat, whole_number(request.POST.get("partner")))

    return act(request, match_id, answer, check_seq=False)
