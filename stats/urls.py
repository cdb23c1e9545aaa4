from django.urls import path

from stats import views

urlpatterns = [
    path("", views.stats, name="stats"),
    path("reset/", views.reset, name="reset_stats"),
]
