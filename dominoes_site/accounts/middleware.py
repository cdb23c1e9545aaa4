"""Keeping one request from undoing, or denying, what another did to the browser's session."""

import logging
from http import HTTPStatus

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
from stats.sessions import COOKIE_GRACE, SessionStore, cookie_key, just_replaced

logger = logging.getLogger(__name__)

# Briefly holds a copy of a new key, since a late answer can still renew the old cookie over it.
SPARE_COOKIE = "new_session"


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        spare = request.COOKIES.get(SPARE_COOKIE)
        if spare and spare != cookie_key(request) and just_replaced(request):
            request.session = SessionStore(spare)
            request.session.modified = True

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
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
        if isinstance(error, Http404) and just_replaced(request):
            return _ask_again_shortly(request)
        return None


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
