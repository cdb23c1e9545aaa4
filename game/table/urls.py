from django.urls import include, path

from game.table import preferences, replay, study, views

match_patterns = [
    path("", views.show, name="table"),
    path("move/", views.move, name="move"),
    path("hint/", views.hint, name="hint"),
    path("news/", views.news, name="news"),
    path("record.json", study.record, name="record"),
    path("scores/", study.scores, name="scores"),
    path("replay/", replay.replay, name="replay"),
    path("rounds/<int:number>/deal/", study.deal, name="deal"),
]

urlpatterns = [
    path("play/<slug:match_id>/", include(match_patterns)),
    path("settings/", preferences.save, name="preferences"),
]
