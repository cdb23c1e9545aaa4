from django.urls import path

from game.public import strangers, views

urlpatterns = [
    path("tables/", views.tables, name="tables"),
    path("play/<slug:match_id>/fill/", views.fill, name="fill"),
    path("play/<slug:match_id>/leave/", views.leave, name="leave"),
    path("play/<slug:match_id>/object/", strangers.object_to, name="object"),
    path("blocked/", strangers.blocked, name="blocked"),
]
