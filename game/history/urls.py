from django.urls import path

from game.history import views

urlpatterns = [
    path("history/", views.history, name="history"),
    path("history/records.jsonl", views.records, name="all_records"),
    path("history/everything.jsonl", views.everything, name="all_data"),
]
