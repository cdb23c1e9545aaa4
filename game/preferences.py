"""A player's settings for the table. They live in a cookie, so that choosing them writes no row."""

from dataclasses import dataclass, fields
from functools import partial
from typing import Any, Self

from django.db import models
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy as _

COOKIE = "table"


class Speed(models.TextChoices):
    SLOW = "slow", _("Relaxed")
    NORMAL = "normal", _("Normal")
    FAST = "fast", _("Fast")


class Felt(models.TextChoices):
    GREEN = "green", _("Green")
    BLUE = "blue", _("Blue")
    RED = "red", _("Red")
    SLATE = "slate", _("Slate")


@dataclass(frozen=True)
class Preferences:
    speed: str = Speed.NORMAL
    felt: str = Felt.GREEN
    sound: bool = True
    coloured_pips: bool = False
    auto_stuck: bool = False
    auto_end: bool = False
    unseen: bool = False
    letter_keys: bool = True

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        """The cookie is the speed, the felt, and the switches that are on, joined by dots."""
        speed, felt, *on = [*request.COOKIES.get(COOKIE, "").split("."), ""]
        if speed not in Speed.values or felt not in Felt.values:
            return cls()
        return cls(speed, felt, **{name: name in on for name in SWITCHES})

    @property
    def cookie(self) -> str:
        return ".".join([self.speed, self.felt, *self.switched_on])

    @property
    def switched_on(self) -> list[str]:
        return [name for name in SWITCHES if getattr(self, name)]


SWITCHES = [field.name for field in fields(Preferences) if field.type is bool]


def context(request: HttpRequest) -> dict[str, Any]:
    return {"preferences": SimpleLazyObject(partial(Preferences.of, request))}
