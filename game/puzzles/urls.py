from django.urls import path, register_converter

from game.puzzles import views

register_converter(views.DayConverter, "day")

urlpatterns = [
    path("puzzle/", views.daily, name="puzzle"),
    path("puzzle/<day:day>/", views.daily, name="puzzle"),
    path("puzzle/<int:number>/", views.practice, name="practice"),
    path("puzzle/another/", views.another, name="another_puzzle"),
    path("puzzle/days/", views.days, name="puzzle_days"),
    path("puzzle/days/<day:day>/", views.days, name="puzzle_days"),
]
