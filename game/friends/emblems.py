"""The shape and colour by which other people know a player."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.play.naming import set_emblem
from game.table.faces import Face
from game.web.fields import WordField
from game.web.limits import EVERY_METHOD, rate_limit
from stats.choices import Colour, Shape
from stats.models import Player
from stats.players import enrol_player, find_player


class EmblemForm(forms.Form):
    shape = WordField(choices=Shape.choices)
    colour = WordField(choices=Colour.choices)


@rate_limit("matches")
@never_cache
@require_http_methods(EVERY_METHOD)
def emblem(request: HttpRequest) -> HttpResponse:
    form, back = EmblemForm(request.POST), request.GET.get("next", "")
    if form.is_valid():
        set_emblem(enrol_player(request), "{shape} {colour}".format(**form.cleaned_data))
        messages.success(request, _("Your emblem is saved."))
        return redirect(back if _is_ours(back) else "stats")
    own = Player.objects.filter(pk=find_player(request.user, request.session) or 0)
    face = Face.emblem(own.values_list("emblem", flat=True).first() or "star blue")
    refused = request.method == "POST"
    context = {"form": form, "face": face, "refused": refused}
    return render(request, "friends/emblem.html", context, status=400 if refused else 200)


def _is_ours(address: str) -> bool:
    return address.startswith("/") and url_has_allowed_host_and_scheme(address, allowed_hosts=None)
