"""Jinja for the site's own pages, and what a template may call."""

import re
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.template.defaultfilters import capfirst, date, floatformat
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.crypto import get_random_string
from django.utils.html import json_script
from django_htmx.jinja import htmx_script
from jinja2 import Environment
from jinja2.ext import Extension

from dominoes_site.accounts.owners import owner_of
from dominoes_site.languages import links
from game.events.pages import featured_event
from game.friends.at_table import Friends
from game.friends.notices import Notices, why_closed
from game.friends.room import Room
from game.public import listing
from game.public.strangers import Strangers
from game.puzzles.standing import PuzzleStanding
from game.ratings.own import change_in, own_ratings
from game.reviews.cards import replay_marks
from game.reviews.progress import progress
from game.table.drawing import draw
from game.table.faces import face_of, faces_of_level
from game.table.names import names_at
from game.table.preferences import Preferences
from game.table.words import unbroken
from game.web.requests import has_sockets, qr_code, shareable

# How one feature has a corner of another's page: that page includes a template which calls these.
FEATURES = [
    *(Friends, Notices, Room, why_closed),
    *(listing.Tables, listing.public_tables, listing.name_shown, listing.last_warning),
    *(listing.seconds_until_fill, Strangers),
    *(PuzzleStanding, replay_marks, progress, own_ratings, change_in, featured_event),
]

# For an error page, which is made without its request.
NO_VISITOR = {"request": None, "user": AnonymousUser(), "preferences": Preferences()}


def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def querystring(request: HttpRequest, **changes: object) -> str:
    """This page's query with some keys changed. None takes one out."""
    query = request.GET.copy()
    for key, value in changes.items():
        query.setlist(key, [] if value is None else [str(value)])
    return f"?{text}" if (text := query.urlencode()) else ""


FILTERS = [capfirst, date, floatformat, json_script, unbroken]
HELPERS = [
    draw,
    face_of,
    faces_of_level,
    get_random_string,
    has_sockets,
    htmx_script,
    links.address_without_language,
    links.language_alternates,
    links.other_languages,
    links.path_without_language,
    names_at,
    owner_of,
    qr_code,
    querystring,
    shareable,
    static,
    translation.get_language,
    url,
]


LONE_TAG = r"(?m)^(\{% (?:(?:end)?(?:if|for|block)|else|elif|set|from)\b[^%\n]*) %\}\n"


class Unindented(Extension):
    """A page is sent without its templates' indentation, or an empty line for each tag."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        # The line's end goes inside the tag, so that an error still names the right line.
        return re.sub(LONE_TAG, r"\1\n%}", re.sub(r"(?m)^ +", "", source))


def environment(**options: Any) -> Environment:
    jinja = Environment(**options, extensions=["jinja2.ext.i18n", Unindented])  # noqa: S701
    jinja.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.globals |= NO_VISITOR | {each.__name__: each for each in [*HELPERS, *FEATURES]}  # type: ignore[attr-defined]
    jinja.filters |= {each.__name__: each for each in FILTERS}
    return jinja


def visitor(request: HttpRequest) -> dict[str, Any]:
    return {"preferences": Preferences.of(request)}
