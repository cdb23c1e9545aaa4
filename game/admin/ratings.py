from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from game.models import RatingChange
from stats.admin import ReadOnlyAdmin, players_called


@admin.register(RatingChange)
class RatingChangeAdmin(ReadOnlyAdmin):
    list_display = ["made_at", "player", "mode", "rating", "__str__", "cause", "match_id"]
    list_display_links = None
    list_select_related = ["player__user"]
    ordering = ["-pk"]
    search_fields = ["id"]
    search_help_text = "Part of an account’s name or email, or a guest such as “Guest 12”."

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[RatingChange], search_term: str
    ) -> tuple[QuerySet[RatingChange], bool]:
        players = players_called(search_term, partly=True)
        return queryset.filter(player__in=players) if search_term.strip() else queryset, False

    def rating(self, change: RatingChange) -> int:
        return round(change.after)
