from collections.abc import Iterable
from contextlib import nullcontext
from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.forms import AdminPasswordChangeForm, UserChangeForm
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from dominoes_site.accounts.belongings import (
    DELETED,
    LAST_SUPERUSER,
    SUPERUSER_RIGHTS,
    erase_account,
    leaves_no_superuser,
)
from dominoes_site.accounts.models import User
from dominoes_site.accounts.names import fold


class AccountForm(UserChangeForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        # The admin checks and saves a form in one transaction, so the answer holds.
        super().clean()
        has_rights = all(self.cleaned_data.get(right) for right in SUPERUSER_RIGHTS)
        if not has_rights and leaves_no_superuser([self.instance]):
            raise ValidationError(LAST_SUPERUSER)


class AccountPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        if self.user.is_superuser and not self.cleaned_data["set_usable_password"]:
            raise ValidationError(_("A superuser needs a password to sign in with."))


@admin.register(User)
class UserAdmin(auth.UserAdmin):  # type: ignore[type-arg]
    """Deleting an account here does just what its holder's own deleting does."""

    form = AccountForm
    change_password_form = AccountPasswordForm
    list_display = ["username", "email", "date_joined", "last_login", "is_staff"]
    search_fields = ["folded_name", "email"]
    readonly_fields = ["date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "date_joined", "last_login"]}),
        (
            _("Permissions"),
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.exclude(username=DELETED).order_by("username")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        return super().get_search_results(request, queryset, fold(search_term))

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        fieldsets = super().get_fieldsets(request, obj)
        if obj is None or self.has_change_permission(request, obj):
            return fieldsets
        # The password's field holds its hash and a link for changing it.
        return [(None, {"fields": ["username", "email", *self.readonly_fields]}), *fieldsets[1:]]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        # Django runs actions in no transaction, and the check for a last superuser needs one.
        with transaction.atomic() if request.method == "POST" else nullcontext():
            return super().changelist_view(request, extra_context)

    def get_deleted_objects(
        self, objs: Iterable[User], request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        # Django would list every result, and refuse because results cannot be deleted alone.
        wording = _("%(name)s, with their results and matches")
        doomed = [wording % {"name": user} for user in objs]
        protected = [str(LAST_SUPERUSER)] if leaves_no_superuser(objs) else []
        return doomed, {str(User._meta.verbose_name_plural): len(doomed)}, set(), protected

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        erase_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[User]) -> None:
        for user in queryset:
            erase_account(user)
