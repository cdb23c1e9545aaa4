"""Refusing what cannot be read, or what a database cannot even be asked about (400)."""

import logging
from collections.abc import Callable
from http import HTTPStatus

from django.db import DataError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from dominoes_site.serving.errors import error_response

logger = logging.getLogger(__name__)


class MalformedMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Dropped, since refusing a cookie would lock its browser out of every page.
        request.COOKIES = {name: text for name, text in request.COOKIES.items() if "\0" not in text}
        if "%00" in request.get_full_path():
            return _refusal(request, _("An address cannot hold a NUL character."))
        if request.content_type == "multipart/form-data" and not _has_readable_names(request):
            return _refusal(request, _("The name of a field in this form is wrongly encoded."))
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """The admin's lists hand filters and chosen ids to the database as they were typed."""
        route = request.resolver_match.view_name if request.resolver_match else ""
        unusable = isinstance(error, DataError | OverflowError | ValueError)
        if unusable and route.endswith("_changelist"):
            logger.warning("A list in the admin could not be made", exc_info=error)
            return _refusal(request, _("A date, number or id is not one the database can hold."))
        return None


def _has_readable_names(request: HttpRequest) -> bool:
    try:
        names = [*request.POST, *request.FILES]
    except TypeError:
        # Python's header parser fails on a name that is given both whole and in numbered pieces.
        return False
    return not any("\N{REPLACEMENT CHARACTER}" in name for name in names)


def _refusal(request: HttpRequest, message: str) -> HttpResponse:
    return error_response(request, HTTPStatus.BAD_REQUEST, _("That cannot be read"), message)
