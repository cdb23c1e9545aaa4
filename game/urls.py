from django.urls import include, path

urlpatterns = [
    path("", include("game.table.urls")),
    path("", include("game.choosing.urls")),
    path("", include("game.events.urls")),
    path("", include("game.friends.urls")),
    path("", include("game.history.urls")),
    path("", include("game.lesson.urls")),
    path("", include("game.public.urls")),
    path("", include("game.puzzles.urls")),
    path("", include("game.ratings.urls")),
    path("", include("game.reviews.urls")),
    path("", include("game.watching.urls")),
]
