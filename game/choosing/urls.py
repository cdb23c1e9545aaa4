from django.urls import path

from game.choosing import games, home

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", home.start, name="start"),
    path("games/", games.games, name="games"),
    path("games/<slug:mode>/", games.set_up, name="set_up"),
    path("games/<slug:mode>/check/", games.check, name="check_rules"),
    path("help/", home.guide, name="help"),
    path("manifest.webmanifest", home.manifest, name="manifest"),
]
