from django.urls import path

from game.watching import views

urlpatterns = [
    path("play/<slug:match_id>/watch/", views.watch, name="watch"),
    path("play/<slug:match_id>/watch/scores/", views.scores),
]
