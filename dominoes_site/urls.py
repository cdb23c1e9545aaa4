from django.conf.urls.i18n import i18n_patterns
from django.contrib import admin
from django.urls import include, path

from dominoes_site.languages.views import switch
from game.web.limits import rate_limit

urlpatterns = [
    path("", include("game.urls")),
    path("", include("dominoes_site.accounts.urls")),
    path("stats/", include("stats.urls")),
    path("admin/login/", rate_limit("signins")(admin.site.login)),
    path("admin/", admin.site.urls),
    path("language/<slug:language>/", switch, name="language"),
    *i18n_patterns(path("", include("dominoes_site.languages.urls"))),
]

handler500 = "dominoes_site.serving.errors.server_error"
