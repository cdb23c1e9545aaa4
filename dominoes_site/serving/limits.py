"""Refusing a request that is too large (413), or one of too many (429)."""

import logging
from collections.abc import Callable
from http import HTTPStatus
from ipaddress import ip_address, ip_network
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from dominoes_site.serving.counter import count_in, counter
from dominoes_site.serving.errors import error_response
from dominoes_site.serving.proxies import client_address
from game.web.limits import rate_of

logger = logging.getLogger(__name__)

WINDOW_SECONDS = 60
# How long a shared cache that failed is left alone, so that requests do not each wait for it.
AWAY_SECONDS = 5

TOO_MANY = {
    "matches": gettext_lazy("Too many new matches from your network. Try again in a minute."),
    "events": gettext_lazy("Too many new events from your network. Try again in a minute."),
    "signups": gettext_lazy("Too many sign-ups from your network. Try again in a minute."),
    "signins": gettext_lazy("Too many sign-ins from your network. Try again in a minute."),
    "resets": gettext_lazy("Too many password resets from your network. Try again in a minute."),
    "hints": gettext_lazy("Too many hints from your network. Try again in a minute."),
    "reviews": gettext_lazy(
        "Too many reviews and puzzles from your network. Try again in a minute."
    ),
}

# Taken once: under ASGI, `caches` would open a new connection to Redis for each request.
shared_counts, counts = caches["default"], caches["local"]


class LimitsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and float(length) > settings.LIMITS.request_bytes:
            status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            return error_response(request, status, _("That is too large"), too_large())
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Any, *route: Any) -> HttpResponse | None:
        rate = rate_of(view, request.method)
        if rate is None or _asked(rate, request) <= getattr(settings.LIMITS, rate):
            return None
        title, message = _("Not so fast"), str(TOO_MANY[rate])
        response = error_response(request, HTTPStatus.TOO_MANY_REQUESTS, title, message)
        response["Retry-After"] = WINDOW_SECONDS
        return response


def too_large() -> str:
    message = _("The request is too large: this site takes at most %(limit)s bytes.")
    return message % {"limit": settings.LIMITS.request_bytes}


def _asked(rate: str, request: HttpRequest) -> int:
    """How many of these the client has asked for in its current minute, this one included."""
    address = ip_address(client_address(request))
    # One IPv6 subscriber has a whole /64 to pick addresses from.
    network = ip_network((address, 32 if address.version == 4 else 64), strict=False)
    return count(f"{rate}:{network}", WINDOW_SECONDS)


def count(key: str, seconds: int) -> int:
    """Count one more, in a window that opens with the first: in Redis, or else on this server."""
    if settings.REDIS_URL and not counts.get("away"):
        try:
            return count_in(shared_counts, key, seconds)
        except Exception as error:  # Redis's own errors cannot be imported without it
            logger.warning("Limits are counted on this server alone for now: %r", error)
            counts.set("away", True, AWAY_SECONDS)
    return counter.count(key, seconds)
