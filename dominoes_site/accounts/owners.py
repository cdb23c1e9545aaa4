"""Deleting, resetting and downloading only what belongs to the person a page was shown to.

A page names that person in `for`. By the time of the tap the browser may be someone else, or
nobody: the password was changed elsewhere, or another tab signed in or out.
"""

import re
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from dominoes_site.accounts.models import User
from stats.players import GUEST
from stats.sessions import cookie_key

# Each guarded route, and the page from which to try it again.
GUARDED = {
    "delete_everything": "delete_everything",
    "reset_stats": "reset_stats",
    "all_records": "history",
    "all_data": "history",
}
ACCOUNT = re.compile(r"account-([0-9]{1,18})")


def owner_of(request: HttpRequest) -> str:
    if request.user.is_authenticated:
        return f"account-{request.user.pk}"
    return f"guest-{request.session[GUEST]}" if GUEST in request.session else ""


class OwnerMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        if route not in GUARDED:
            return None
        owner = owner_of(request)
        meant = request.POST.get("for", request.GET.get("for", owner))
        just_looking = request.method != "POST" and not cookie_key(request)
        if meant == owner and (owner or just_looking):
            return None
        return _turn_back(request, meant, again=reverse(GUARDED[route]))


def _turn_back(request: HttpRequest, meant: str, again: str) -> HttpResponse:
    account = ACCOUNT.fullmatch(meant)
    if account and not User.objects.filter(pk=account[1]).exists():
        messages.info(request, _("That account has been deleted."))
        return redirect("home")
    if account:
        notice = _(
            "You are no longer signed in to that account, so nothing was done. Sign in again."
        )
    elif owner_of(request):
        messages.warning(request, _("That page was for someone else, so nothing was done."))
        return redirect(again)
    else:
        notice = _("This browser holds no matches or stats now. Sign in to reach an account’s.")
    messages.warning(request, notice)
    return redirect_to_login(again)
