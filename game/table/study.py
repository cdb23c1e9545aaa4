"""Looking back: the record, the score sheet, and a round's sealed deal."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.engine.deal import dealt_boneyard, dealt_hands, sealed_text
from game.models import Match, Round
from game.table.access import readable
from game.table.narrator import Narrator
from game.table.score_sheet import score_sheet
from game.table.seating import seats_at
from game.web.requests import HtmxRequest


@never_cache
@require_safe
def record(request: HttpRequest, match_id: str) -> HttpResponse:
    match, _seat = readable(request, match_id)
    name = content_disposition_header(False, f"dominoes-{match.pk}.json")
    return JsonResponse(match.record(), headers={"Content-Disposition": name})


@never_cache
@require_safe
def scores(request: HtmxRequest, match_id: str) -> HttpResponse:
    match, seat = readable(request, match_id)
    return render_scores(request, match, seat.number if seat else None)


def render_scores(request: HtmxRequest, match: Match, viewer: int | None) -> HttpResponse:
    narrator = Narrator(match.rules, seats_at(match, viewer), viewer)
    played = [stored.state for stored in match.rounds.all()]
    watching = viewer is None and not match.finished
    context = {"match": match, "sheet": score_sheet(narrator, played), "watching": watching}
    page = "table/score_sheet.html" if request.htmx else "table/scores.html"
    return render(request, page, context)


@never_cache
@require_safe
def deal(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    stored, seat, context = about_round(request, match_id, number)
    context["seal"] = stored.seal
    if stored.over or stored.match.finished:
        order, rules = stored.state.deal, stored.match.rules
        names = [each.name for each in seats_at(stored.match, seat)]
        context |= {
            "salt": stored.salt,
            "command": f"printf %s '{sealed_text(stored.salt, order)}' | shasum -a 256",
            "hands": list(zip(names, dealt_hands(rules, order), strict=True)),
            "boneyard": dealt_boneyard(rules, order),
        }
    return render(request, "table/deal.html", context)


def about_round(
    request: HttpRequest, match_id: str, number: int
) -> tuple[Round, int | None, dict[str, Any]]:
    """A round, the visitor's seat, and what every page about a round shows."""
    match, seat = readable(request, match_id)
    stored = get_object_or_404(match.rounds, number=number)
    past = match.round_number if match.round.over or match.finished else match.round_number - 1
    context = {"match": match, "number": number, "past_rounds": range(1, past + 1)}
    return stored, seat.number if seat else None, context
