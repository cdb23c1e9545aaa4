"""Django's own auth forms, in the site's words."""

from typing import Any, cast

from django import forms
from django.contrib.auth import forms as auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from dominoes_site.accounts.guesses import is_password_of
from dominoes_site.accounts.models import User
from stats.names import without_blanks


def new_password_fields(label: Any, again: Any) -> tuple[forms.Field, forms.Field]:
    first, second = auth.SetPasswordMixin.create_password_fields(label, again)
    first.help_text, second.help_text = _("At least 8 characters, and not a common one."), ""
    return first, second


class NewNameField(auth.UsernameField):
    def to_python(self, value: str | None) -> str | None:
        return super().to_python(without_blanks(value or ""))


class SignUpForm(auth.BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": NewNameField}
        labels = {"username": _("Name"), "email": _("Email (optional)")}
        help_texts = {
            "username": _("Friends you play will see it."),
            "email": _("Used only to reset a forgotten password."),
        }

    field_order = ["username", "password1", "password2", "email"]
    password1, password2 = new_password_fields(_("Password"), _("Password again"))


class SignInForm(auth.AuthenticationForm):
    username = auth.UsernameField(label=_("Name"), widget=forms.TextInput({"autofocus": True}))
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": _("That name and password do not go together."),
    }


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    new_password1, new_password2 = new_password_fields(_("New password"), _("New password again"))


class ChangePasswordForm(NewPasswordForm, auth.PasswordChangeForm):
    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.request = request

    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        if not is_password_of(self.user, password, self.request):
            raise ValidationError(self.error_messages["password_incorrect"])
        return password


class ConfirmForm(forms.Form):
    """For what an open browser is not enough to do."""

    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.request, self.user = request, cast(User, request.user)

    def clean_password(self) -> None:
        if not is_password_of(self.user, self.cleaned_data["password"], self.request):
            raise ValidationError(_("That is not your password."))


class EmailForm(ConfirmForm):
    """Whoever sets the address can reset the password."""

    field_order = ["email", "password"]
    email = forms.EmailField(
        label=_("Email"), max_length=254, required=False, help_text=_("Leave empty to remove it.")
    )
