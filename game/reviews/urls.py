from django.urls import include, path

from game.reviews import views

match_patterns = [
    path("report/", views.report, name="report"),
    path("review/", views.last_review, name="last_review"),
    path("rounds/<int:number>/review/", views.review, name="review"),
    path("rounds/<int:number>/retry/<int:moves>/", views.retry, name="retry"),
]

urlpatterns = [path("play/<slug:match_id>/", include(match_patterns))]
