"""Django's user, with a name that is the same name in any letter case."""

from collections.abc import Collection
from typing import Any

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from dominoes_site.accounts.names import NAME_TAKEN, fold, fold_as_new, validate_name


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name that django-axes counts a wrong password against."""
    return User.objects.name_meant((credentials or request.POST).get("username") or "")


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=self.name_meant(username or ""))

    def name_meant(self, typed: str) -> str:
        """Folded, and without its blank letters unless an older account is spelt with them."""
        exact, bare = fold(typed), fold_as_new(typed)
        return exact if exact != bare and self.filter(folded_name=exact).exists() else bare

    def called(self, text: str, *, partly: bool = False) -> models.QuerySet["User"]:
        name, address = fold(text), text.strip()
        if partly:
            return self.filter(Q(folded_name__contains=name) | Q(email__icontains=address))
        return self.filter(Q(folded_name=name) | Q(email__iexact=address))


class User(auth.AbstractUser):
    username = models.CharField(
        _("name"),
        max_length=150,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    folded_name = models.TextField(unique=True, editable=False)
    signed_up_from = models.CharField(
        max_length=64,
        blank=True,
        editable=False,
        help_text=_("Recognises the sign-up form if it arrives twice."),
    )
    password_form = models.CharField(
        max_length=64,
        blank=True,
        editable=False,
        db_index=True,
        help_text=_("Recognises the form that set the password if it arrives twice."),
    )

    objects = UserManager()  # type: ignore[misc]

    class Meta:
        verbose_name = _("account")
        verbose_name_plural = _("accounts")

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.username)
        super().save(*args, **kwargs)

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        # An account keeps a name that could not be chosen today.
        if User.objects.filter(pk=self.pk, username=self.username).exists():
            exclude = {*(exclude or ()), "username"}
        super().clean_fields(exclude)

    def clean(self) -> None:
        super().clean()
        # A form that has already refused the name leaves None in its place.
        namesakes = User.objects.filter(folded_name=fold(self.username or ""))
        if namesakes.exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})
