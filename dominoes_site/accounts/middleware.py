"""Keeping one request from undoing, or denying, what another did to the browser's session.

Signing in replaces the session's key. A request is late if it left the browser before the new
cookie arrived. Views take it for a stranger's, so here it is asked to come again.
"""

import logging
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.sessions import middleware
from django.contrib.sessions.exceptions import SessionInterrupted
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.log import log_response
from django.utils.translation import gettext as _

from dominoes_site.serving.errors import DATABASE_TROUBLE, error_response
from stats.players import PlayerGoneError
from stats.sessions import COOKIE_GRACE, SessionStore, cookie_key

logger = logging.getLogger(__name__)

# Briefly holds a copy of a new key, since a late answer can still renew the old cookie over it.
SPARE_COOKIE = "new_session"


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        spare = request.COOKIES.get(SPARE_COOKIE)
        if spare and spare != cookie_key(request) and _is_late(request):
            request.session = SessionStore(spare)
            request.session.modified = True

    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponse], *arguments: Any
    ) -> HttpResponse | None:
        """A late post must not play as a new guest, though it may well sign in a second time."""
        playing = request.method == "POST" and view.__module__.startswith("game.")
        if playing and request.user.is_anonymous and request.session.is_empty():
            return _answer_if_late(request)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.method == "GET" and ("Location" in response or "HX-Redirect" in response):
            # Where a stranger is sent, and why, may not be true of this visitor.
            response = _answer_if_late(request) or response
        try:
            super().process_response(request, response)
        except SessionInterrupted:
            pass  # Another request ended the session. What this one did still stands.
        except DATABASE_TROUBLE:
            if request.session.session_key != cookie_key(request):
                raise
            logger.exception("A session could not be renewed")
        if request.session.is_empty():
            # Django would clear the cookie, which by then may be a newer one. A dead key can stay.
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        elif cookie_key(request) not in {"", request.session.session_key}:
            response.set_cookie(
                SPARE_COOKIE,
                request.session.session_key or "",
                max_age=COOKIE_GRACE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, PlayerGoneError):
            return _back_to_try_again(request)
        return _answer_if_late(request) if isinstance(error, Http404) else None


def _is_late(request: HttpRequest) -> bool:
    key = cookie_key(request)
    has_new_key = request.session.session_key not in {None, key}
    return not has_new_key and SessionStore.was_just_replaced(key)


def _answer_if_late(request: HttpRequest) -> HttpResponse | None:
    if not _is_late(request):
        return None
    # A page that reloads itself would not send its form again.
    plain_form = request.method == "POST" and "HX-Request" not in request.headers
    return _back_to_try_again(request) if plain_form else _ask_again_shortly(request)


def _back_to_try_again(request: HttpRequest) -> HttpResponse:
    messages.warning(request, _("You were signing in or out just then. Please try again."))
    back = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(back, request.get_host())
    return HttpResponseRedirect(back if ours else reverse("home"))


def _ask_again_shortly(request: HttpRequest) -> HttpResponse:
    """A table retries after a 503, and a page reloads itself, by then with the new cookie."""
    status = (
        HTTPStatus.SERVICE_UNAVAILABLE if "HX-Request" in request.headers else HTTPStatus.NOT_FOUND
    )
    response = error_response(request, status, _("One moment"), _("You are being signed in."))
    response["Refresh"] = 2
    # Django would otherwise go by the status, and log this as a fault.
    log_response("Signing in: %s", request.path, response=response, request=request, level="info")
    return response
