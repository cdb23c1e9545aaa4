from django.urls import path

from game.lesson import views

urlpatterns = [
    path("learn/", views.learn, name="learn"),
    path("learn/<int:step>/", views.learn, name="learn"),
]
