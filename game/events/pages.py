"""An event's pages and files, for anyone with its link."""

import csv
from http import HTTPStatus

from django.db.models import F
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.events.access import organises, own_seat
from game.events.board import Board
from game.events.evening import Evening
from game.models import Event
from stats.players import find_player

# What a spreadsheet would take for the start of a formula.
FORMULA_STARTS = ("=", "+", "-", "@")


def render_event(
    request: HttpRequest,
    event_id: str,
    page: str = "events/event.html",
    notice: str = "",
    status: int = HTTPStatus.OK,
) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)
    board = Board(event)
    context = {
        "event": event,
        "board": board,
        "evening": board.evening,
        "member": board.evening.member_for(find_player(request.user, request.session)),
        "seat": own_seat(request, event),
        "organiser": organises(request, event),
        "notice": notice,
    }
    return render(request, page, context, status=status)


@never_cache
@require_safe
def show(request: HttpRequest, event_id: str, page: str) -> HttpResponse:
    return render_event(request, event_id, page)


@never_cache
@require_safe
def news(request: HttpRequest, event_id: str) -> HttpResponse:
    """The board, unless the page has this `version`, and any table that calls the visitor."""
    event = get_object_or_404(Event, pk=event_id)
    board, seat = Board(event), own_seat(request, event)
    called = seat and not (seat.has_moved or seat.absence)
    return JsonResponse(
        {
            "version": board.version,
            "board": None if request.GET.get("version") == board.version else board.html,
            "table": reverse("table", args=[seat.match_id]) if seat and called else None,
        }
    )


@never_cache
@require_safe
def results(request: HttpRequest, event_id: str) -> HttpResponse:
    return JsonResponse(Evening(get_object_or_404(Event, pk=event_id)).results())


@never_cache
@require_safe
def standings(request: HttpRequest, event_id: str) -> HttpResponse:
    evening = Evening(get_object_or_404(Event, pk=event_id))
    attachment = content_disposition_header(True, f"standings-{event_id}.csv")
    response = HttpResponse(
        # A spreadsheet needs the byte-order mark to read accents.
        "\ufeff",
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": attachment},
    )
    sheet = csv.writer(response)
    sheet.writerow([_("Place"), _("Name"), _("Wins"), _("Margin"), _("Points")])
    for place, (number, *figures) in enumerate(evening.standings, 1):
        name = evening.entrants[number].name
        sheet.writerow([place, f"'{name}" if name.startswith(FORMULA_STARTS) else name, *figures])
    return response


def featured_event() -> Event | None:
    """For the home page, while it can still be entered."""
    featured = Event.objects.filter(featured=True, stopped=False, stage__lt=F("stage_count"))
    return featured.order_by("-created_at").first()
