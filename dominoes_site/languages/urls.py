from django.urls import path

from dominoes_site.languages.views import carrying_on
from game.choosing import home

# The pages that a search engine should find in each language, named as they are without a prefix.
app_name = "in_language"
urlpatterns = [
    path("", carrying_on(home.home), name="home"),
    path("help/", carrying_on(home.guide), name="help"),
]
