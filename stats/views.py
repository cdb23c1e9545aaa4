from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from stats.chart import FormChart
from stats.ladder import RUNGS
from stats.models import Result
from stats.players import find_player
from stats.records import PLAIN, Career, beyond_grid, grid


@never_cache
def stats(request: HttpRequest) -> HttpResponse:
    career = Career.of(find_player(request.user, request.session))
    context = {
        "career": career,
        "modes": PLAIN,
        "rungs": RUNGS,
        "grid": grid(career.records),
        "others": beyond_grid(career.records),
        "chart": FormChart.of([result.won for result in career.recent]),
    }
    return render(request, "stats/stats.html", context)


@never_cache
def reset(request: HttpRequest) -> HttpResponse:
    results = Result.objects.filter(player=find_player(request.user, request.session))
    if request.method != "POST":
        context = {"matches": results.count(), "charted": results.filter(choices__gt=0).exists()}
        return render(request, "stats/reset.html", context)
    results.delete()
    messages.success(request, _("Your wins and losses start again from nothing."))
    return redirect("stats")
