from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from dominoes_site.accounts.belongings import erase_account
from dominoes_site.accounts.models import User


@admin.register(User)
class UserAdmin(auth.UserAdmin):  # type: ignore[type-arg]
    """Deleting an account here does just what its holder's own deleting does."""

    list_display = ["username", "email", "date_joined", "last_login", "is_staff"]
    search_fields = ["username", "folded_name", "email"]
    readonly_fields = ["date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "date_joined", "last_login"]}),
        (
            _("Permissions"),
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
    ]

    def get_deleted_objects(
        self, objs: Iterable[User], request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        # Django would list every result, and refuse because results cannot be deleted alone.
        wording = _("%(name)s, with their results and matches")
        doomed = [wording % {"name": user} for user in objs]
        return doomed, {str(User._meta.verbose_name_plural): len(doomed)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        erase_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[User]) -> None:
        for user in queryset:
            erase_account(user)
