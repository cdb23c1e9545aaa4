"""Django's user, with a name that is the same name in any letter case."""

import unicodedata
from typing import Any

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

NAME_TAKEN = _("Someone already has that name. Try another.")


def fold(name: str) -> str:
    # Done here because SQLite's own comparison knows the case of ASCII letters only.
    return unicodedata.normalize("NFKC", name).strip().casefold()


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name that django-axes counts a wrong password against."""
    return fold((credentials or request.POST).get("username") or "")


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=fold(username or ""))


class User(auth.AbstractUser):
    folded_name = models.TextField(unique=True, editable=False)
    signed_up_from = models.CharField(
        max_length=64,
        blank=True,
        editable=False,
        help_text=_("Recognises the sign-up form if it arrives twice."),
    )

    objects = UserManager()  # type: ignore[misc]

    class Meta:
        verbose_name = _("account")
        verbose_name_plural = _("accounts")

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.username)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        # A form that has already refused the name leaves None in its place.
        namesakes = User.objects.filter(folded_name=fold(self.username or ""))
        if namesakes.exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})
