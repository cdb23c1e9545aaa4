from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game.models import Match
from game.web.fields import NicknameField, WordField
from stats.choices import LEVELS


class SeatField(forms.IntegerField):
    def __init__(self, match: Match) -> None:
        unknown = _("There is no such seat at this table.")
        super().__init__(
            required=False,
            min_value=0,
            max_value=match.rules.players - 1,
            error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], unknown),
        )


class RoomForm(forms.Form):
    """All that can be sent from an invitation. Each of its buttons names one field."""

    nickname = NicknameField()
    level = WordField(
        required=False,
        choices=LEVELS,
        error_messages={"invalid_choice": _("Unknown level: choose Easy, Normal, Hard or Expert.")},
    )

    def __init__(self, match: Match, data: Any) -> None:
        super().__init__(data)
        self.fields |= {name: SeatField(match) for name in ("seat", "computer", "free", "swap")}

    @property
    def complaint(self) -> str:
        return " ".join(str(message) for field in self.errors.values() for message in field)
