"""Featuring an event, and replacing a name at one."""

from typing import Any

from django.contrib import admin
from django.db.models import F
from django.http import HttpRequest

from game.models import Event, Member, Seat


class MemberInline(admin.TabularInline):  # type: ignore[type-arg]
    model = Member
    fields = ["entrant", "name", "player", "withdrawn"]
    readonly_fields = ["entrant", "player", "withdrawn"]
    can_delete = False
    extra = max_num = 0


@admin.register(Event)
class EventAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    fields = ["name", "featured", "starts_at", "mode", "pairing", "tiles", "stage", "stage_count"]
    readonly_fields = ["mode", "pairing", "tiles", "stage", "stage_count"]
    inlines = [MemberInline]
    list_display = ["name", "mode", "tiles", "created_at", "stage", "stage_count", "featured"]
    list_filter = ["featured", "tiles"]
    ordering = ["-created_at"]
    search_fields = ["name", "id"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Event | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Event, form: Any, change: bool) -> None:
        """Only what was changed, since the organiser may be running it meanwhile."""
        changes = {name: form.cleaned_data[name] for name in form.changed_data}
        Event.objects.filter(pk=obj.pk).update(**changes, seq=F("seq") + 1)

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        before = {each.instance.pk: each.initial["name"] for each in formset.forms}
        matches = form.instance.tables.values("match_id")
        for member in formset.save(commit=False):
            member.save(update_fields=["name"])
            Seat.objects.filter(match__in=matches, name=before[member.pk]).update(name=member.name)
