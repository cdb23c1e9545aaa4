from django.contrib import messages
from django.contrib.auth import get_user_model
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from game.history.download import all_data_lines, record_lines, recorded_matches
from game.history.listing import Entry, Filters, unfinished_first
from game.history.sending import send_lines
from game.models import Match, RatingChange
from game.table.objections import hide_reported
from stats.models import Player
from stats.players import find_player

PAGE_SIZE = 20


@never_cache
def history(request: HttpRequest) -> HttpResponse:
    player = find_player(request.user, request.session)
    filters = Filters(request.GET, label_suffix="")
    matches = unfinished_first(filters.narrow(Match.of(player)))
    pages = Paginator(matches.prefetch_related("seats"), PAGE_SIZE)
    page = pages.get_page(request.GET.get("page"))
    hide_reported(request, *page)
    entries = [Entry(match, seat) for match in page if (seat := match.seat_of(player))]
    rated = [match.pk for match in page if match.rated]
    changes = RatingChange.objects.filter(player=player, match_id__in=rated)
    context = {
        "filters": filters,
        "page": page,
        "entries": entries,
        "changes": {change.match_id: change for change in changes},
    }
    return render(request, "history/history.html", context)


@never_cache
def records(request: HttpRequest) -> HttpResponseBase:
    player = find_player(request.user, request.session)
    if not recorded_matches(player).exists():
        return _nothing_to_download(request)
    return send_lines(request, player, record_lines(player), "dominoes.jsonl")


@never_cache
def everything(request: HttpRequest) -> HttpResponseBase:
    player = find_player(request.user, request.session)
    account = get_user_model().objects.filter(pk=request.user.pk or 0)
    owner = account if request.user.is_authenticated else Player.objects.filter(pk=player or 0)
    if not owner.exists():
        return _nothing_to_download(request)
    return send_lines(request, player, all_data_lines(owner, player), "dominoes-everything.jsonl")


def _nothing_to_download(request: HttpRequest) -> HttpResponse:
    messages.info(request, _("There is nothing to download until you have played a match."))
    return redirect("history")
