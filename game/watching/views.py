"""Watchers poll, each at a moment of their own, so that they never crowd in on a player's move."""

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.live.audience import note_watcher
from game.models import Match
from game.table.access import home_if_closed
from game.table.objections import hide_reported
from game.table.rendering import render_table
from game.table.stored import table_of
from game.table.study import render_scores
from game.table.turn_clock import TurnClock
from game.web.requests import HtmxRequest, go_to, whole_number
from stats.players import browser_mark


@never_cache
@require_safe
def watch(request: HtmxRequest, match_id: str) -> HttpResponse:
    """Someone who was watching when the match ended is shown how it did."""
    since = whole_number(request.GET.get("seq")) if request.htmx else None
    stored = Match.objects.filter(pk=match_id).values_list("seq", "watchers").first()
    if stored is None and (home := home_if_closed(request, match_id)):
        return home
    seq, watchers = stored or (None, None)
    # With no cookie, every request would look like another browser's.
    if watchers is not None and settings.CSRF_COOKIE_NAME in request.COOKIES:
        note_watcher(match_id, browser_mark(request))
    if watchers is not None and since == seq and "again" not in request.GET:
        return HttpResponse(status=204, headers={"X-Watchers": watchers})
    match = _watched(request, match_id)
    if match.invited:
        return go_to(request, reverse("join", args=[match_id]))
    if match.finished and since is None:
        return redirect("replay", match_id)
    seen = len(match.round.events) if since is None else match.round.moves_seen_at(since)
    return render_table(
        request,
        table_of(match.round, None, seen),
        "watching/table.html",
        "watching/page.html",
        match=match,
        clock=TurnClock.of(match),
        table_url=request.path,
        title=_("Watching"),
        follows=since is not None and seen is not None,
    )


@never_cache
@require_safe
def scores(request: HtmxRequest, match_id: str) -> HttpResponse:
    return render_scores(request, _watched(request, match_id), None)


def _watched(request: HtmxRequest, match_id: str) -> Match:
    match = Match.load(match_id)
    if match is None or not (match.finished or _is_open(match)):
        raise Http404
    hide_reported(request, match)
    return match


def _is_open(match: Match) -> bool:
    return match.watchable and (settings.PUBLIC_TABLES or not match.policy.public)
