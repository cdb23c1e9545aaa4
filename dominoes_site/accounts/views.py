"""Signing in, the account's own page, and leaving for good."""

from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views import csrf
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from dominoes_site.accounts.belongings import (
    LAST_SUPERUSER,
    erase_account,
    erase_player,
    leaves_no_superuser,
)
from dominoes_site.accounts.forms import ConfirmForm, EmailForm, SignInForm
from dominoes_site.accounts.models import User
from dominoes_site.accounts.names import fold_as_new
from dominoes_site.accounts.passwords import password_set_by, say_changed
from game.web.limits import rate_limit
from stats.players import PlayerGoneError, find_player, hold_session, lock_account


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(can_send_email=settings.CAN_SEND_EMAIL, **kwargs)

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        """Atomic, so that the guest's session ends only if their play has moved."""
        if not lock_account(form.get_user()):
            form.add_error(None, form.get_invalid_login_error())
            return self.form_invalid(form)
        return super().form_valid(form)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in changes the CSRF cookie, so a second tap on the form that did it ends up here."""
    route = request.resolver_match.url_name if request.resolver_match else ""
    if request.user.is_authenticated:
        name = fold_as_new(request.POST.get("username", ""))
        if route in {"login", "signup"} and name == fold_as_new(request.user.username):
            return redirect(SignIn(request=request).get_success_url())
        if route == "password_reset_confirm" and password_set_by(request) == request.user:
            return say_changed(request)
    return csrf.csrf_failure(request, reason)


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html", {"can_send_email": settings.CAN_SEND_EMAIL})


@rate_limit("signins")
@never_cache
@login_required
@sensitive_post_parameters()
def change_email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = EmailForm(request, data=request.POST or None, initial={"email": user.email})
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    user.email = form.cleaned_data["email"]
    user.save(update_fields=["email"])
    messages.success(request, _("Saved."))
    return redirect("account")


@rate_limit("signins")
@never_cache
@sensitive_post_parameters()
def delete_everything(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = ConfirmForm(request, data=data) if request.user.is_authenticated else forms.Form(data)
    if form.is_valid():
        if _erase_visitor(request):
            messages.success(request, _("Everything we held of you is deleted."))
            return redirect("home")
        form.add_error(None, LAST_SUPERUSER)
    return render(request, "accounts/delete.html", {"form": form})


@transaction.atomic
def _erase_visitor(request: HttpRequest) -> bool:
    user, player = request.user, find_player(request.user, request.session)
    if user.is_authenticated:
        if leaves_no_superuser([user]):
            return False
        lock_account(user)
        logout(request)
        erase_account(user)
    elif player is None:
        raise PlayerGoneError
    else:
        hold_session(request.session)
        logout(request)
        erase_player(player)
    return True
