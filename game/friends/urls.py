from django.urls import include, path

from game.friends import emblems, room_views, views
from game.play.timeouts import TimeoutAction

match_patterns = [
    path("seats/", room_views.seats, name="seats"),
    path("cancel/", room_views.cancel, name="cancel"),
    path("react/", views.react, name="react"),
    *(path(f"{action}/", views.time_out, {"action": action}) for action in TimeoutAction),
    path("back/", views.come_back),
    path("rematch/", views.rematch, name="rematch"),
]

urlpatterns = [
    path("play/<slug:match_id>/", include(match_patterns)),
    path("join/<slug:match_id>/", room_views.join, name="join"),
    path("emblem/", emblems.emblem, name="emblem"),
    path("waiting/", views.notice, name="notice"),
]
