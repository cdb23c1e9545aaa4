from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from game.admin import events, levels, matches, ratings, reports

__all__ = ["events", "levels", "matches", "ratings", "reports"]

admin.site.site_header = admin.site.site_title = _("Dominoes admin")
admin.site.enable_nav_sidebar = False
admin.site.index_title = _("Overview")
admin.site.index_template = "admin/overview.html"
