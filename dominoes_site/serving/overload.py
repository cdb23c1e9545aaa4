"""The answer to a request that the site has no time for. It takes no thread and no query."""

from collections.abc import Iterable
from http import HTTPStatus
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from csp.middleware import CSPMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse
from django.urls import set_script_prefix
from django.utils.translation import gettext as _

from dominoes_site.languages.middleware import LanguageMiddleware
from dominoes_site.serving.entrance import for_pages
from dominoes_site.serving.errors import error_response

RETRY_SECONDS = 5


def _too_busy(request: HttpRequest) -> HttpResponse:
    title = _("Back in a moment")
    message = _("The site is very busy just now. Nothing is lost: try again in a moment.")
    response = error_response(request, HTTPStatus.SERVICE_UNAVAILABLE, title, message)
    response["Retry-After"] = RETRY_SECONDS
    response["Content-Length"] = len(response.content)
    return response


@for_pages
def refusal(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    set_script_prefix(settings.FORCE_SCRIPT_NAME or "/")
    response: Any = CSPMiddleware(LanguageMiddleware(_too_busy))(WSGIRequest(environ))
    start_response(f"{response.status_code} {response.reason_phrase}", list(response.items()))
    return [response.content]
