"""Every game, one tap past the home page: the list, and a page to set each one up."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.choosing.catalogue import CATALOGUE, Listing
from game.choosing.habits import address_of, carried_picks, set_up_data, set_up_picks
from game.choosing.set_up import SetUpForm
from game.choosing.starting import sit_down
from game.models import Match
from game.web.limits import EVERY_METHOD, rate_limit
from stats.players import find_player


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    return render(request, "choosing/games.html", {"listings": list(CATALOGUE.values())})


@rate_limit("matches")
@never_cache
@require_http_methods(EVERY_METHOD)
def set_up(request: HttpRequest, mode: str) -> HttpResponse:
    listing, posted = _listing(mode), request.method == "POST"
    own = Match.of(find_player(request.user, request.session))
    form = SetUpForm(mode, request.POST if posted else set_up_data(own, mode, request.GET))
    sound = posted and form.is_valid()
    if sound and (match := sit_down(request, form)):
        return redirect(match)
    status = 409 if sound else 400 if posted else 200
    context = {
        "listing": listing,
        "form": form,
        "carried": urlencode(carried_picks(request.POST or request.GET)),
        "address": address_of(request.path, set_up_picks(request.POST)) if status == 400 else "",
    }
    return render(request, "choosing/set_up.html", context, status=status)


@require_safe
def check(request: HttpRequest, mode: str) -> HttpResponse:
    """The parts of a game's page that follow its form: any refusal, and the rules in words."""
    context = {"listing": _listing(mode), "form": SetUpForm(mode, request.GET)}
    return render(request, "choosing/check.html", context)


def _listing(mode: str) -> Listing:
    if mode not in CATALOGUE:
        raise Http404
    return CATALOGUE[mode]
