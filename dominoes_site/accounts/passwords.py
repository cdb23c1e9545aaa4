"""Changing a password, and resetting one by email where the site can send it."""

from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth import views as auth
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views import View
from django.views.generic import FormView

from dominoes_site.accounts.forms import ChangePasswordForm, NewPasswordForm
from dominoes_site.accounts.guesses import is_password_of
from dominoes_site.accounts.mail import mail_reset_links
from dominoes_site.accounts.models import User
from dominoes_site.serving import limits
from stats.players import browser_mark

MAILS_AN_HOUR = 3


class SavedOnce(FormView):  # type: ignore[type-arg]
    """The first copy of a form sets the password, and every copy signs its browser in.

    After a double tap the browser shows only the second answer, by when the first has used up the
    link or the old password, and ended the session.
    """

    saved = False

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.signed_in_as = request.user.pk
        response = super().dispatch(request, *args, **kwargs)
        if not self.saved and (user := password_set_by(request)):
            return self.confirm(user)
        return response

    def form_valid(self, form: Any) -> HttpResponse:
        unchanged = User.objects.filter(pk=form.user.pk, password=form.user.password)
        # Hashing the password is slow, so it comes before the transaction.
        user = form.save(commit=False)
        with transaction.atomic():
            if unchanged.update(password=user.password, password_form=_form_mark(self.request)):
                self.saved = True
                return self.confirm(user)
        form.add_error(
            None, _("The password was changed elsewhere just now, so this was not saved.")
        )
        return self.form_invalid(form)

    def confirm(self, user: User) -> HttpResponse:
        if self.signed_in_as == user.pk:
            update_session_auth_hash(self.request, user)
        else:
            login(self.request, user, "django.contrib.auth.backends.ModelBackend")
        return say_changed(self.request)


def password_set_by(request: HttpRequest) -> User | None:
    """The account whose password an earlier copy of this very form has set."""
    password = request.POST.get("new_password1", "")
    user = User.objects.filter(password_form=_form_mark(request)).first() if password else None
    return user if user and is_password_of(user, password, request) else None


def say_changed(request: HttpRequest) -> HttpResponse:
    notice = _("Your password is changed. You are signed in here, and signed out everywhere else.")
    list(messages.get_messages(request))  # drops the first tap's notice, if it is still unread
    messages.success(request, notice)
    return redirect("account")


def _form_mark(request: HttpRequest) -> str:
    # Each showing of a form has a token of its own, which only that browser can send.
    token = request.POST.get("csrfmiddlewaretoken") or browser_mark(request)
    return salted_hmac("form", token, algorithm="sha256").hexdigest()


class ChangePassword(SavedOnce, auth.PasswordChangeView):
    form_class = ChangePasswordForm
    template_name = "accounts/password_change.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "request": self.request}


class NeedsEmail(View):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.CAN_SEND_EMAIL:
            raise Http404
        return super().dispatch(request, *args, **kwargs)


class AskForReset(NeedsEmail, auth.PasswordResetView):
    template_name = "accounts/password_reset.html"

    def form_valid(self, form: Any) -> HttpResponse:
        address = form.cleaned_data["email"]
        # Counted whether or not an account has the address, so that the refusal tells nothing.
        key = salted_hmac("mails", address.casefold(), algorithm="sha256").hexdigest()
        if limits.count(f"mails:{key}", 60 * 60) > MAILS_AN_HOUR:
            form.add_error("email", _("Too many resets for that address. Try again in an hour."))
            context = self.get_context_data(form=form)
            return self.render_to_response(context, status=HTTPStatus.TOO_MANY_REQUESTS)
        mail_reset_links(list(form.get_users(address)))
        notice = _(
            "If an account has that address, we will try to send it a link. "
            "If none comes in a few minutes, look in your spam folder or ask again."
        )
        messages.info(self.request, notice)
        return redirect("login")


class ResetPassword(NeedsEmail, SavedOnce, auth.PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "accounts/password_reset_confirm.html"
