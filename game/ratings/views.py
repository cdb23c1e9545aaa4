"""Neither page reads more rows when there are more players."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.arena.ratings import levels_in
from game.engine.games import GAMES
from game.models import Match, MatchKind, Rating
from game.play.naming import name_of
from game.play.rating import relist
from game.table.faces import Face
from game.table.objections import hide_reported, reported_by
from stats.characters import CAST
from stats.choices import GameMode
from stats.models import Player
from stats.players import enrol_player, find_player

ACTIVE_WITHIN = timedelta(days=30)
MOST_LISTED = 100
RECENT_MATCHES = 10


class Row(NamedTuple):
    name: str
    face: Face
    value: int
    place: int = 0
    """A level has none."""
    rating: Rating | None = None


@never_cache
@require_safe
def leaderboard(request: HttpRequest, mode: str) -> HttpResponse:
    if mode not in GAMES or not settings.PUBLIC_TABLES:
        raise Http404
    reader, since = find_player(request.user, request.session), timezone.now() - ACTIVE_WITHIN
    listed = Rating.objects.filter(mode=mode, listed=True, played_at__gt=since).order_by("-value")
    top = Rating.objects.filter(pk__in=list(listed.values_list("pk", flat=True)[:MOST_LISTED]))
    ratings = top.select_related("player__user", "player__sanction").order_by("-value")
    hidden = reported_by(reader)
    rows = [
        Row(_name(each.player, hidden), Face.emblem(each.player.emblem), round(each.value), n, each)
        for n, each in enumerate(ratings, 1)
    ]
    for level, strength in levels_in(mode).items():
        character = CAST[level][0]
        name = _("Computer (%(level)s)") % {"level": character.level.label}
        rows.append(Row(name, Face.portrait(character), round(strength.value)))
    context = {
        "game": GameMode(mode),
        "games": list(map(GameMode, GAMES)),
        "rows": sorted(rows, key=lambda row: -row.value),
        "reader": reader,
        "own": Rating.objects.filter(player=reader or 0, mode=mode).first(),
    }
    return render(request, "ratings/leaderboard.html", context)


@never_cache
@require_safe
def player_page(request: HttpRequest, player_id: int) -> HttpResponse:
    if not settings.PUBLIC_TABLES:
        raise Http404
    accounts = Player.objects.filter(user__is_active=True).exclude(private=True)
    player = get_object_or_404(accounts.select_related("user", "sanction"), pk=player_id)
    public = Match.of(player.pk).filter(kind=MatchKind.PUBLIC, state=Match.State.FINISHED)
    recent = Match.with_seats_each(public.order_by("-moved_at")[:RECENT_MATCHES])[::-1]
    ratings = list(player.ratings.order_by("-matches"))
    # Someone who has only played in private has shown their name to nobody.
    if not (recent or ratings or player.user_id == request.user.pk):
        raise Http404
    hide_reported(request, *recent)
    context = {
        "name": _name(player, reported_by(find_player(request.user, request.session))),
        "face": Face.emblem(player.emblem),
        "ratings": ratings,
        "seats": [match.seat_of(player.pk) for match in recent],
    }
    return render(request, "ratings/player.html", context)


@login_required
@require_POST
def set_privacy(request: HttpRequest) -> HttpResponse:
    private = request.POST.get("private") == "true"
    with transaction.atomic():
        player = enrol_player(request)
        Player.objects.filter(pk=player).update(private=private)
        relist(player)
    if private:
        messages.success(request, _("You have no public page now, and are on no leaderboard."))
    else:
        messages.success(request, _("Your page is public again, and leaderboards may list you."))
    return redirect("account")


def _name(player: Player, hidden: set[int]) -> str:
    return _("Hidden name") if player.pk in hidden else name_of(player)[0]
