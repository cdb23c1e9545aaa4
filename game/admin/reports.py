"""Names that players have reported, and what staff decided."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from game.models import Objection, Report, Sanction
from game.play import sanctions
from game.play.rating import relist
from game.web.fields import NicknameField


class DecisionForm(forms.ModelForm):  # type: ignore[type-arg]
    replacement = NicknameField(
        label="Replace the name with", help_text="Leave this empty to let the name stand."
    )
    bar = forms.BooleanField(label="Bar this player from public tables", required=False)


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = DecisionForm
    fields = ["name", "whose", "reporter", "made_at", "replacement", "bar"]
    readonly_fields = ["name", "whose", "reporter", "made_at"]
    list_display = ["name", "whose", "reporter", "made_at", "settled"]
    list_filter = ["settled"]
    list_select_related = ["player__user", "other__user"]
    ordering = ["settled", "made_at"]
    actions = ["let_stand"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return super().get_queryset(request).filter(kind=Objection.Kind.REPORT)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Report | None = None) -> bool:
        """Deleting one would show the name to its reporter again."""
        return False

    def save_model(self, request: HttpRequest, obj: Report, form: Any, change: bool) -> None:
        """One decision settles every report of that player's name."""
        if replacement := form.cleaned_data["replacement"]:
            sanctions.replace_name(obj.other_id, obj.name, replacement)
        if form.cleaned_data["bar"]:
            sanctions.bar(obj.other_id)
        self.get_queryset(request).filter(other=obj.other_id, name=obj.name).update(settled=True)

    @admin.action(description="Let the selected names stand", permissions=["change"])
    def let_stand(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        self.message_user(request, f"Reports settled: {queryset.update(settled=True)}.")

    def whose(self, report: Report) -> str:
        return str(report.other)

    def reporter(self, report: Report) -> str:
        return str(report.player)


@admin.register(Sanction)
class SanctionAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Deleting one lifts it."""

    fields = ["player", "barred", "unlisted", "replaced_names"]
    raw_id_fields = ["player"]
    list_display = ["player", "barred", "unlisted", "replaced_names"]
    list_filter = ["barred", "unlisted"]
    list_select_related = ["player__user"]
    actions = None

    def get_readonly_fields(self, request: HttpRequest, obj: Sanction | None = None) -> list[str]:
        return ["player", "replaced_names"] if obj else ["replaced_names"]

    def save_model(self, request: HttpRequest, obj: Sanction, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj.barred:
            sanctions.bar(obj.player_id)
        relist(obj.player_id)

    def delete_model(self, request: HttpRequest, obj: Sanction) -> None:
        player = obj.player_id
        super().delete_model(request, obj)
        relist(player)
