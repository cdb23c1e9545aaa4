"""Any table as a whole page, or alone for htmx."""

from dataclasses import asdict
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from game.table.preferences import Preferences, PreferencesForm
from game.table.table_view import TableView
from game.web.requests import HtmxRequest


def render_table(
    request: HtmxRequest, table: TableView, part: str, page: str, **context: Any
) -> HttpResponse:
    """`part` extends table/table.html, and `page` extends table/page.html.

    They need `table_url`, which shows this table again, and `action`, where moves are posted.
    Without JavaScript, a tile that has no single move is tapped by getting `table_url` with `tile`.
    """
    tapped = request.GET.get("tile")
    chosen = next((held for held in table.held if str(held.tile) == tapped), None)
    context = {"table": table, "title": table.title, "chosen": chosen, **context}
    if not request.htmx:
        form = PreferencesForm(initial=asdict(Preferences.of(request)))
        context |= {"table_template": part, "settings_form": form}
    return render_page_or_part(request, page, part, context)


def render_page_or_part(
    request: HtmxRequest,
    page: str,
    part: str,
    context: dict[str, Any],
    status: HTTPStatus = HTTPStatus.OK,
) -> HttpResponse:
    """A whole page has any waiting messages as its `notice`."""
    if not (request.htmx or context.get("notice")):
        context["notice"] = " ".join(dict.fromkeys(map(str, messages.get_messages(request))))
    response = render(request, part if request.htmx else page, context, status=status)
    response["Cache-Control"] = "no-store"
    patch_vary_headers(response, ["HX-Request"])
    return response
