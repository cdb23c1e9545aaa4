"""The yardstick for a move: a view that loads the session and updates one row.

This module is the site's own URLs plus that view, and `bare_settings` points Django at it.
"""

from django.http import HttpResponse
from django.urls import path
from django.utils import timezone

from dominoes_site import urls
from stats.models import Player
from stats.players import GUEST


def bare(request):
    updated = Player.objects.filter(pk=request.session[GUEST]).update(created_at=timezone.now())
    return HttpResponse(str(updated))


urlpatterns = [*urls.urlpatterns, path("bare/", bare)]
