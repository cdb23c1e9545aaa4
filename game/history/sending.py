"""Sending a file of any length to someone who may never read it."""

from collections.abc import Iterator
from http import HTTPStatus
from itertools import chain
from threading import Lock

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from game.web.requests import has_sockets

# A file of up to this many characters is no more trouble than a page, and is sent as one is.
SHORT = 2**16

# How many longer ones a process sends at once. Under WSGI each holds a thread until it is read.
# Under ASGI the event loop does the waiting, and each holds only the memory for one part.
AT_ONCE_UNDER_WSGI = 3
AT_ONCE_UNDER_ASGI = 200
AT_ONCE_EACH = 2

_under_way: list[int | None] = []
_counting = Lock()


class BusyError(Exception):
    """No more downloads can start until one ends."""


def send_lines(
    request: HttpRequest, player: int | None, parts: Iterator[str], filename: str
) -> HttpResponseBase:
    headers = {
        "Content-Type": "application/jsonl",
        "Content-Disposition": content_disposition_header(True, filename),
    }
    opening = _opening(parts)
    if len(opening) <= SHORT:
        return HttpResponse(opening, headers=headers)
    at_once = AT_ONCE_UNDER_ASGI if has_sockets(request) else AT_ONCE_UNDER_WSGI
    stream = _in_turn(chain([opening], parts), player, at_once)
    try:
        # Once begun, a generator gives its turn back however it ends: read, closed or dropped.
        next(stream)
    except BusyError:
        return _busy(request)
    return StreamingHttpResponse(stream, headers=headers)


def _opening(parts: Iterator[str]) -> str:
    """The whole of a short file, or enough of a long one to show that it is long."""
    opening = ""
    while len(opening) <= SHORT and (part := next(parts, None)) is not None:
        opening += part
    return opening


def _in_turn(parts: Iterator[str], player: int | None, at_once: int) -> Iterator[str]:
    with _counting:
        if len(_under_way) >= at_once or _under_way.count(player) >= AT_ONCE_EACH:
            raise BusyError
        _under_way.append(player)
    try:
        yield ""
        yield from parts
    finally:
        _under_way.remove(player)


def _busy(request: HttpRequest) -> HttpResponse:
    message = _("Too many downloads are under way. Try again in a minute.")
    context = {"title": _("Not so fast"), "message": message}
    refusal = render(request, "site/error.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
    refusal["Retry-After"] = 60
    return refusal
