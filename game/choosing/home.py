"""The front door: choosing a match, and the guide."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.choosing.catalogue import BASICS, CATALOGUE
from game.choosing.forms import MatchForm
from game.choosing.front import as_meant, offered
from game.choosing.habits import address_of, home_picks, plain_picks
from game.choosing.starting import sit_down
from game.engine.games import PLAIN, PLAIN_MODES, PLAIN_TARGETS
from game.models import Match
from game.web.limits import rate_limit
from stats.ladder import RUNGS
from stats.players import find_player


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    picks = plain_picks(request.GET)
    complete = "level" in picks and picks.get("mode") in PLAIN_MODES
    # The address of a refused form shows the refusal again.
    return _home_page(request, MatchForm(request.GET if complete else None))


@rate_limit("matches")
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    form = MatchForm(as_meant(request.POST))
    if not form.is_valid():
        address = address_of(reverse("home"), plain_picks(request.POST))
        return _home_page(request, form, address, status=400)
    match = sit_down(request, form)
    return redirect(match) if match else _home_page(request, form, status=409)


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    return render(
        request, "choosing/help.html", {"basics": BASICS, "listings": list(CATALOGUE.values())}
    )


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"site/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    app = {
        "name": _("Dominoes"),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#14603f",
        "theme_color": "#2b1a10",
        "icons": [*icons, {**icons[-1], "purpose": "maskable"}],
    }
    return JsonResponse(app, content_type="application/manifest+json")


def _home_page(
    request: HttpRequest, form: MatchForm, address: str = "", status: int = 200
) -> HttpResponse:
    player = find_player(request.user, request.session)
    newest = Match.of(player).order_by("created_at").last()
    picks = home_picks(newest, request.POST or request.GET)
    context = {
        "form": form,
        "games": offered(player, newest, str(picks["mode"])),
        "targets": [(str(target), target) for target in PLAIN_TARGETS],
        "picks": picks,
        "rungs": RUNGS,
        "address": address,
        "again": newest if newest and _offered_again(newest) else None,
        "under_way": Match.to_continue(player).order_by("moved_at").last(),
    }
    return render(request, "choosing/home.html", context, status=status)


def _offered_again(match: Match) -> bool:
    """If the form cannot say it. A public table's button would have to say that names are shown."""
    if not match.finished or match.policy.public:
        return False
    mixed = len({seat.level for seat in match.other_seats}) > 1
    return mixed or (match.mode in PLAIN_MODES and match.rules not in PLAIN)
