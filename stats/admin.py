import re
from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.contrib.auth import get_user_model
from django.core.exceptions import ObjectDoesNotExist
from django.core.paginator import Page, Paginator
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from stats.choices import GameMode
from stats.models import Player
from stats.records import Career, grid

GUEST_NUMBER = re.compile(r"(?:\w+\s+)?(\d{1,18})")


def players_called(name: str) -> QuerySet[Player]:
    """By an account's name, or by a number as in "Guest 12"."""
    found = Q(pk__in=[])
    if number := GUEST_NUMBER.fullmatch(name.strip()):
        found |= Q(pk=int(number[1]))
    with suppress(ObjectDoesNotExist):
        found |= Q(user=get_user_model().objects.get_by_natural_key(name))
    return Player.objects.filter(found)


class KeysFirstPaginator(Paginator):  # type: ignore[type-arg]
    """Finds a page's keys in an index, so that the rows before it are never read or joined."""

    def page(self, number: int | str) -> "Page[Any]":
        page = super().page(number)
        rows: Any = self.object_list
        page.object_list = rows.filter(pk__in=page.object_list)
        return page


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """For large tables that only playing may change."""

    list_per_page = 50
    paginator = KeysFirstPaginator
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "created_at"]
    list_select_related = ["user"]
    search_fields = ["id"]
    search_help_text = _("An account’s name, or a guest such as “Guest 12”.")
    fields = ["user"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return queryset & players_called(search_term) if search_term.strip() else queryset, False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        records = Career.of(context["original"].pk).records
        context |= {"modes": list(GameMode), "grid": grid(records)}
        return super().render_change_form(request, context, *args, **kwargs)
