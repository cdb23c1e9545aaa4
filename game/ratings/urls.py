from django.urls import path

from game.ratings import views

urlpatterns = [
    path("ratings/privacy/", views.set_privacy, name="rating_privacy"),
    path("ratings/<slug:mode>/", views.leaderboard, name="leaderboard"),
    path("players/<int:player_id>/", views.player_page, name="player"),
]
