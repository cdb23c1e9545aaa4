"""A player's settings for the table. They live in cookies, so that choosing them writes no row.

Each setting has a cookie to itself, so a change in one tab cannot undo a change in another. The
table's script writes the same cookies, so a change made with no connection is kept too.
"""

from dataclasses import dataclass, fields
from functools import partial
from typing import Any, Self

from django import forms
from django.conf import settings
from django.db import models
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

COOKIE_PREFIX = "table-"
COMBINED_COOKIE = "table"
"""The first release's: the speed, the felt, and the switches that are on, joined by dots."""


class Speed(models.TextChoices):
    SLOW = "slow", _("Relaxed")
    NORMAL = "normal", _("Normal")
    FAST = "fast", _("Fast")


class Felt(models.TextChoices):
    GREEN = "green", _("Green")
    BLUE = "blue", _("Blue")
    RED = "red", _("Red")
    SLATE = "slate", _("Slate")


class Tiles(models.TextChoices):
    IVORY = "ivory", _("Ivory")
    BOLD = "bold", _("Bold")
    BLACK = "black", _("Black")


@dataclass(frozen=True)
class Preferences:
    speed: str = Speed.NORMAL
    felt: str = Felt.GREEN
    tiles: str = Tiles.IVORY
    sound: bool = True
    still_faces: bool = False
    large_text: bool = False
    coloured_pips: bool = False
    auto_stuck: bool = False
    auto_end: bool = False
    counting: bool = False
    unseen: bool = False
    letter_keys: bool = True

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        chosen = dict(vars(cls._combined(request.COOKIES.get(COMBINED_COOKIE, ""))))
        for name, values in VALUES.items():
            chosen[name] = values.get(request.COOKIES.get(COOKIE_PREFIX + name, ""), chosen[name])
        return cls(**chosen)

    @classmethod
    def _combined(cls, cookie: str) -> Self:
        speed, felt, *on = [*cookie.split("."), ""]
        if speed not in Speed.values or felt not in Felt.values:
            return cls()
        return cls(speed, felt, Tiles.IVORY, **{name: name in on for name in SWITCHES})

    @property
    def switched_on(self) -> list[str]:
        return [name for name in SWITCHES if getattr(self, name)]


SWITCHES = [field.name for field in fields(Preferences) if field.type is bool]
VALUES: dict[str, dict[str, Any]] = {
    "speed": {speed: speed for speed in Speed.values},
    "felt": {felt: felt for felt in Felt.values},
    "tiles": {tiles: tiles for tiles in Tiles.values},
    **{name: {"true": True, "false": False} for name in SWITCHES},
}
"""What each setting's cookie may hold, and what that means."""

_switch = partial(forms.BooleanField, required=False, show_hidden_initial=True)
_choice = partial(forms.ChoiceField, show_hidden_initial=True)


class PreferencesForm(forms.Form):
    sound = _switch(label=_("Sound and vibration"))
    still_faces = _switch(label=_("Mute the computers’ faces"))
    large_text = _switch(label=_("Large text"))
    coloured_pips = _switch(label=_("Coloured pips"))
    auto_stuck = _switch(label=_("Draw and pass for me"))
    auto_end = _switch(label=_("Don’t ask which end when it makes no difference"))
    counting = _switch(label=_("Count the numbers for me"))
    unseen = _switch(label=_("List the tiles not yet seen"))
    letter_keys = _switch(label=_("Letter keys as shortcuts"))
    speed = _choice(label=_("Speed"), choices=Speed.choices)
    felt = _choice(label=_("Felt"), choices=Felt.choices)
    tiles = _choice(label=_("Tiles"), choices=Tiles.choices, required=False)

    def cookies(self) -> dict[str, str]:
        """For the setting that the script names, or else for those changed on this page."""
        named = self.data.get("only")
        changed = [named] if named in self.fields else self.changed_data
        return {COOKIE_PREFIX + name: str(self.cleaned_data[name]).lower() for name in changed}


@require_POST
def save(request: HttpRequest) -> HttpResponse:
    """The script calls this too, because Safari keeps a cookie that a script wrote for a week."""
    form = PreferencesForm(request.POST)
    if not form.is_valid():
        context = {"title": _("Settings not saved"), "message": _("Unknown speed, felt or tiles.")}
        return render(request, "site/error.html", context, status=400)
    back = request.POST.get("next")
    ours = back and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    response = HttpResponseRedirect(back) if back and ours else HttpResponse(status=204)
    for name, value in form.cookies().items():
        response.set_cookie(
            name,
            value,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            samesite="Lax",
        )
    return response
