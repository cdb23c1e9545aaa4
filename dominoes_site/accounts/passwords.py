"""Changing a password, and resetting one by email where the site can send it."""

from typing import Any

from django.conf import settings
from django.contrib.auth import views as auth
from django.contrib.messages.views import SuccessMessageMixin
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views import View

from dominoes_site.accounts.forms import ChangePasswordForm, NewPasswordForm


class ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):  # type: ignore[type-arg]
    form_class = ChangePasswordForm
    template_name = "accounts/password_change.html"
    success_url = reverse_lazy("account")
    success_message = _("Your password is changed, and your other devices are signed out.")


class NeedsEmail(View):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.CAN_SEND_EMAIL:
            raise Http404
        return super().dispatch(request, *args, **kwargs)


class AskForReset(NeedsEmail, SuccessMessageMixin, auth.PasswordResetView):  # type: ignore[type-arg]
    template_name = "accounts/password_reset.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_email.txt"
    success_url = reverse_lazy("login")
    success_message = _("If an account has that address, a link is on its way to it.")

    def form_valid(self, form: Any) -> HttpResponse:
        # The operator's address, never the one that the request claims to have come to.
        self.extra_email_context = {"site_url": settings.PUBLIC_URL}
        return super().form_valid(form)


class ResetPassword(NeedsEmail, SuccessMessageMixin, auth.PasswordResetConfirmView):  # type: ignore[type-arg]
    form_class = NewPasswordForm
    template_name = "accounts/password_reset_confirm.html"
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"
    success_url = reverse_lazy("account")
    success_message = _("Your password is changed, and you are signed in.")
