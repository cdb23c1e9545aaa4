"""A first round on the real table. The address says how far it has got, and nothing is stored."""

from dataclasses import replace

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.engine.moves import Play
from game.lesson.script import MOMENTS
from game.table.narrator import Narrator
from game.table.rendering import render_table
from game.table.seating import imagined_seats
from game.table.table_view import Advice, TableView
from game.web.limits import EVERY_METHOD
from game.web.requests import HtmxRequest, whole_number
from stats.choices import Opponent


@require_http_methods(EVERY_METHOD)
def learn(request: HtmxRequest, step: int = 1) -> HttpResponse:
    # A table that has been offline asks for itself again by its `seq`, which here is the step.
    step = whole_number(request.GET.get("seq")) or step
    if not 1 <= step <= len(MOMENTS):
        raise Http404
    state, _sentence, move = MOMENTS[step - 1]
    seen = len(state.board.events)
    if request.method != "POST":
        return _show(request, step, None if step == 1 and not request.GET else seen)
    if step == len(MOMENTS) or request.POST.get("move") != str(move or "next"):
        return _show(request, step, seen, again=True)
    if not request.htmx:
        return redirect("learn", step + 1)
    return _show(request, step + 1, seen if move else None)


def _show(request: HtmxRequest, step: int, seen: int | None, again: bool = False) -> HttpResponse:
    state, sentence, move = MOMENTS[step - 1]
    text = _("Try the marked move. %(advice)s") % {"advice": sentence} if again else str(sentence)
    advice = Advice(text, move if isinstance(move, Play) else None)
    narrator = Narrator(state.rules, imagined_seats(state.rules, level=Opponent.EASY), you=0)
    url = reverse("learn", args=[step])
    return render_table(
        request,
        replace(TableView.of(state, narrator, seen=seen), advice=advice),
        "lesson/table.html",
        "lesson/page.html",
        title=_("Learn in two minutes"),
        table_url=url,
        action=url,
        address=url,
        step=step,
        steps=len(MOMENTS),
    )
