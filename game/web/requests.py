from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import SafeString
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    htmx: HtmxDetails


def whole_number(text: str | None) -> int | None:
    try:
        return int(text or "")
    except ValueError:
        return None


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    """Send the whole page there, even when only a part of it was asked for."""
    htmx = "HX-Request" in request.headers
    return HttpResponseClientRedirect(address) if htmx else redirect(address)


def shareable(request: HttpRequest, path: str) -> str:
    """An address that works from someone else's device."""
    here = request.build_absolute_uri(path)
    on_loopback = urlsplit(here).hostname in {"localhost", "127.0.0.1", "::1"}
    origin: str = settings.PUBLIC_URL or (settings.NETWORK_URL if on_loopback else "")
    return origin.rstrip("/") + path if origin else here


def has_sockets(request: HttpRequest) -> bool:
    return "asgi.scope" in request.META


def qr_code(link: str) -> SafeString:
    return SafeString(
        segno.make(link, micro=False).svg_inline(omitsize=True, border=3, light="#fff")
    )
