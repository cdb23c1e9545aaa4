from django.urls import include, path
from django.views.generic import TemplateView

page = TemplateView.as_view(template_name="site/base.html")
urlpatterns = [
    path("", page, name="home"),
    path("help/", page, name="help"),
    path("manifest.webmanifest", page, name="manifest"),
    path("play/<slug:match_id>/", page, name="table"),
    path("play/<slug:match_id>/record.json", page, name="record"),
    path("", include("game.history.urls")),
]
